//! `plan_booking`: the user's way into a booking. It books nothing; it tells the model how to go about it.

use async_trait::async_trait;
use mcp_prompts::{
    CompleteParams, Content, Context, Error, Prompt, PromptInfo, PromptMessage, ResourceContents,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    app::{App, meaning},
    fillers,
    resources::{CancellationPolicy, MARKDOWN},
};

pub(crate) struct PlanBooking(pub(crate) App);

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
        let venue = self.0.venue();
        let opening = match fillers::room(args.room, &venue) {
            None => "Help me choose a room to book.".to_owned(),
            // Some hosts send only the first word of an argument, with the quote that the user began it with.
            Some(text) => match venue
                .room(&text)
                .or_else(|_| venue.room_beginning(text.trim_matches(['"', '\''])))
            {
                Ok(room) => format!("Help me book {}.", room.name),
                Err(_) if is_placeholder(&text) => format!("Help me book {text}."),
                Err(unknown) => return Err(meaning(unknown)),
            },
        };
        let steps = "Review the cancellation policy below, quote the price with get_quote, and book only once I agree.";
        let policy = ResourceContents::text(CancellationPolicy::URI, venue.cancellation_policy());
        Ok(vec![
            PromptMessage::user(format!("{opening} {steps}")),
            PromptMessage::user(Content::resource(policy.mime_type(MARKDOWN))),
        ])
    }

    async fn complete(&self, typing: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        Ok(self.0.venue().complete_room(&typing.argument.value))
    }
}

/// Some hosts fetch a prompt once, with `$1`, `$ARGUMENTS` or `{{room}}` for an argument, and fill it in later.
fn is_placeholder(text: &str) -> bool {
    let inside = |(open, close): &(&str, &str)| text.trim().strip_prefix(open)?.strip_suffix(close);
    let name =
        [("${", "}"), ("{{", "}}"), ("{", "}"), ("$", "")].iter().find_map(inside).map(str::trim);
    name.is_some_and(|name| {
        (1..40).contains(&name.len())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_:".contains(c))
    })
}
