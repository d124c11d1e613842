//! The policies as Markdown. They are written from the figures that price and refund, so they cannot drift.

use super::{Room, Venue};
use crate::time::hours_in_words;

const MARKDOWN_SYNTAX: [char; 9] = ['\\', '`', '*', '_', '[', ']', '<', '>', '|'];

impl Venue {
    /// What cancelling costs.
    pub fn cancellation_policy(&self) -> String {
        let mut text =
            "# Cancellation policy\n\n| Notice before the start | Refund |\n|---|---|\n".to_owned();
        let mut longer: Option<String> = None;
        for step in self.terms.steps() {
            let notice = hours_in_words(step.notice_minutes);
            let range = match &longer {
                None => format!("{notice} or more"),
                Some(longer) => format!("{notice} or more, but less than {longer}"),
            };
            text += &format!("| {range} | {}% |\n", step.refund_percent);
            longer = Some(notice);
        }
        text += &match self.terms.steps().last() {
            None => "| Any | none |\n".to_owned(),
            Some(step) if step.notice_minutes == 0 => "| After the start | none |\n".to_owned(),
            Some(step) => format!("| Less than {} | none |\n", hours_in_words(step.notice_minutes)),
        };
        text + "\nWhat is not refunded is the fee. A booking keeps the price and the terms under which it was made.\nOnce cancelling would cost something, a change never lowers the price, and notice counts from the earlier start.\n"
    }

    /// One room: what it holds, has and costs.
    pub fn room_page(&self, room: &Room) -> String {
        let mut text = format!("# {}\n\n", plain(&room.name));
        text.extend(
            (!room.description.is_empty()).then(|| format!("{}\n\n", plain(&room.description))),
        );
        text += &format!("- People: {}\n", room.capacity);
        text.extend(
            (!room.amenities.is_empty())
                .then(|| format!("- Amenities: {}\n", plain(&room.amenities.join(", ")))),
        );
        text.extend(
            self.tiers().iter().map(|tier| {
                format!("- An hour on {}: {}\n", plain(&tier.name), room.price(tier, 60))
            }),
        );
        text
    }

    /// What each tier pays.
    pub fn membership_tiers(&self) -> String {
        let mut text = "# Membership tiers\n\n| Tier | Discount |\n|---|---|\n".to_owned();
        for tier in self.tiers() {
            text += &format!("| {} | {}% |\n", plain(&tier.name), tier.discount_percent);
        }
        text += "\nMembers are charged at their own tier. An hour costs:\n\n| Room | People |";
        text.extend(self.tiers().iter().map(|tier| format!(" {} |", plain(&tier.name))));
        text += &format!("\n|---|---|{}\n", "---|".repeat(self.tiers().len()));
        for room in self.rooms() {
            text += &format!("| {} | {} |", plain(&room.name), room.capacity);
            text.extend(self.tiers().iter().map(|tier| format!(" {} |", room.price(tier, 60))));
            text.push('\n');
        }
        text
    }
}

/// A name that stays text in Markdown, and inside its cell.
fn plain(name: &str) -> String {
    name.chars()
        .flat_map(|c| [MARKDOWN_SYNTAX.contains(&c).then_some('\\'), Some(c)])
        .flatten()
        .collect()
}
