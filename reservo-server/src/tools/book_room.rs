//! `book_room`: take a room.

use async_trait::async_trait;
use mcp_tools::{Context, Error, Structured, Tool, ToolInfo};
use reservo_core::{BookingRequest, Money, Repeat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::booking::Shown;
use crate::{app::App, fillers};

pub(crate) struct BookRoom(pub(crate) App);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    room: String,
    /// YYYY-MM-DDTHH:MM, venue time unless it has an offset.
    start: String,
    /// Such as 1.5.
    hours: f64,
    title: Option<String>,
    /// Leave out for one booking.
    repeat: Option<Every>,
    /// Bookings in the series, the first included.
    count: Option<u64>,
    /// Book the rest of a series if some dates are taken.
    skip_conflicts: Option<bool>,
    /// Fail if the total would be more.
    max_price_cents: Option<i64>,
    /// Operators only: the member's e-mail.
    member: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Every {
    Daily,
    Weekdays,
    Weekly,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Booked {
    bookings: Vec<Shown>,
    total_cents: i64,
    currency: &'static str,
    /// It was booked before; nothing more is charged.
    already_booked: bool,
    skipped: Vec<Skipped>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Skipped {
    start: String,
    reason: String,
}

#[async_trait]
impl Tool for BookRoom {
    type Args = Args;
    type Output = Structured<Booked>;

    fn info(&self) -> ToolInfo {
        ToolInfo::new(
            "book_room",
            "Book a room at the caller's own tier, once the user has agreed. Safe to retry.",
        )
        .title("Book a room")
        .destructive(false)
        .idempotent(true)
        .open_world(false)
    }

    fn choices(&self, argument: &str) -> Option<Vec<String>> {
        super::choices(&self.0.venue(), argument)
    }

    async fn call(&self, args: Args, cx: Context) -> Result<Self::Output, Error> {
        let mut request = BookingRequest::new(args.room, args.start, args.hours);
        request.title = fillers::text(args.title);
        request.member = fillers::text(args.member);
        request.max_price =
            args.max_price_cents.map(|it| Money::new(it, self.0.venue().currency()));
        let count = args.count.filter(|count| *count > 0);
        request.count = count.map(|count| count.try_into().unwrap_or(u32::MAX));
        request.skip_conflicts = args.skip_conflicts == Some(true);
        request.repeat = args.repeat.map(|every| match every {
            Every::Daily => Repeat::Daily,
            Every::Weekdays => Repeat::Weekdays,
            Every::Weekly => Repeat::Weekly,
        });
        let turn = self.0.turn(&cx).await?;
        let booked = cx.act(turn.at_desk(move |desk| desk.book(&request))).await?;
        let venue = self.0.venue();
        let skipped = |it: reservo_core::Skipped| Skipped {
            start: venue.clock().rfc3339(it.start),
            reason: it.reason,
        };
        Ok(Structured(Booked {
            bookings: Shown::all(booked.bookings, &venue),
            total_cents: booked.total.minor(),
            currency: booked.total.currency().code(),
            already_booked: booked.already_booked,
            skipped: booked.skipped.into_iter().map(skipped).collect(),
            note: booked.note,
        }))
    }
}
