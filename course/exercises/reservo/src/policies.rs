//! The application decides: the two policies.
//!
//! The model should know the rules before it promises anything, without having to think of asking.
//! Write both from the venue's own figures, so that they cannot disagree with the prices.
//!
//! - `reservo://policies/membership-tiers` has a line for each tier, with its name and its discount.
//! - `reservo://policies/cancellation-policy` has a line for each refund, with its hours of notice and
//!   its percent.
//!
//! Both are `text/markdown`. The names and the wording are yours.

use mcp_resources::{NoArguments, ResourceInfo, Resources, from_fn_with_state};

use crate::venue::Venue;

pub const CANCELLATION_URI: &str = "reservo://policies/cancellation-policy";
const TIERS_URI: &str = "reservo://policies/membership-tiers";

/// The next step needs this text too.
pub fn cancellation_policy(venue: &Venue) -> String {
    // TODO: Write it from `venue.refunds`.
    String::new()
}

pub fn resources(venue: &Venue) -> Resources {
    // TODO: Serve both.
    Resources::new()
}
