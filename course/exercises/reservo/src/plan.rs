//! The user decides: `plan_booking`.
//!
//! It starts the conversation in which the other two primitives are used.
//!
//! - It takes an optional `room`. If one is given, the text names it alone. If not, it lists the rooms.
//! - An unknown room is an error, which lists the rooms.
//! - The text tells the model to use `get_quote`, by that name.
//! - A message embeds the cancellation policy, with the URI and the text that the resource has.
//! - `room` completes. With `PromptExt` imported, a prompt has `.with_suggestions(argument, values)`.

use mcp_prompts::{
    Content, Context, Error, PromptExt, PromptInfo, PromptMessage, Prompts, ResourceContents,
    from_fn_with_state,
};

use crate::{
    policies::{CANCELLATION_URI, cancellation_policy},
    venue::Venue,
};

pub fn prompts(venue: &Venue) -> Prompts {
    // TODO: Serve it.
    Prompts::new()
}
