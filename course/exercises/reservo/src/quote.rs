//! The model decides: `get_quote`.
//!
//! A price changes nothing, and is a tool all the same: only the model knows when it needs one.
//!
//! - It takes the texts `room` and `tier`, and `hours`, a whole number from 1 to 12. Its schema
//!   describes each, and has that range.
//! - Its result is structured, and has `price_cents`: the room's rate for the hours, less the tier's
//!   discount. In the sample venue, Focus for 3 hours at pro is 6000.
//! - An unknown room or tier fails in a way that the model reads, and lists those that there are.
//! - The host may run it without asking the user.

use mcp_tools::{Context, Error, Structured, ToolInfo, Tools, from_fn_with_state};

use crate::venue::Venue;

pub fn tools(venue: &Venue) -> Tools {
    // TODO: `from_fn_with_state(info, venue.clone(), handler)` gives the venue to a handler like
    // `async fn handler(venue: Venue, args: Args, _: Context) -> Result<Output, Error>`.
    Tools::new()
}
