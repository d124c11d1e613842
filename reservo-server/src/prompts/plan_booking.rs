//! The prompt `plan_booking`: the user's way into a booking.
//!
//! It books nothing. It returns messages that tell the model how to go about it.

use async_trait::async_trait;
use mcp_prompts::{
    CompleteParams, Content, Context, Error, Prompt, PromptInfo, PromptMessage, ResourceContents,
};
use reservo_core::Venue;
use reservo_ops::{App, protocol_error};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{fillers, resources::CancellationPolicy};

const STEPS: &str = "Review the cancellation policy below, quote the price with get_quote, \
    and book only once I agree.";

pub(crate) struct PlanBooking {
    pub(crate) app: App,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Args {
    /// The room to book. Leave it out for help in choosing one.
    room: Option<String>,
}

#[async_trait]
impl Prompt for PlanBooking {
    type Args = Args;
    type Output = Vec<PromptMessage>;

    fn info(&self) -> PromptInfo {
        PromptInfo::new(
            "plan_booking",
            "Book a room, knowing its price and the cancellation policy.",
        )
        .title("Plan a booking")
    }

    async fn get(&self, args: Args, _: Context) -> Result<Self::Output, Error> {
        let venue = self.app.venue();
        let opening = match fillers::clean_room(args.room, &venue) {
            Some(typed) => format!("Help me book {}.", room_name(&venue, &typed)?),
            None => "Help me choose a room to book.".to_owned(),
        };
        let policy = ResourceContents::text(CancellationPolicy::URI, venue.cancellation_policy())
            .mime_type("text/markdown");
        Ok(vec![
            PromptMessage::user(format!("{opening} {STEPS}")),
            PromptMessage::user(Content::resource(policy)),
        ])
    }

    async fn complete(&self, params: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        Ok(self.app.venue().complete_room(&params.argument.value))
    }
}

/// The name of the room that the user means by `typed`.
fn room_name(venue: &Venue, typed: &str) -> Result<String, Error> {
    if let Ok(room) = venue.room(typed) {
        return Ok(room.name.clone());
    }
    // Some hosts send only the first word of an argument, with the quote that it began with.
    let first_word = typed.trim_matches(['"', '\'']);
    match venue.room_beginning(first_word) {
        Ok(room) => Ok(room.name.clone()),
        Err(_) if is_placeholder(typed) => Ok(typed.to_owned()),
        Err(unknown) => Err(protocol_error(unknown)),
    }
}

/// Some hosts fetch a prompt once, with `$1`, `$ARGUMENTS` or `{{room}}` for an argument, and fill
/// it in later.
fn is_placeholder(text: &str) -> bool {
    for (open, close) in [("${", "}"), ("{{", "}}"), ("{", "}"), ("$", "")] {
        if let Some(rest) = text.trim().strip_prefix(open)
            && let Some(name) = rest.strip_suffix(close)
        {
            return is_variable_name(name.trim());
        }
    }
    false
}

fn is_variable_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == ':';
    (1..40).contains(&name.len()) && name.chars().all(is_allowed)
}
