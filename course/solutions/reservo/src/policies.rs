//! The application decides: the two policies.

use mcp_resources::{NoArguments, ResourceInfo, Resources, from_fn_with_state};

use crate::venue::Venue;

pub const CANCELLATION_URI: &str = "reservo://policies/cancellation-policy";
const TIERS_URI: &str = "reservo://policies/membership-tiers";

/// The next step needs this text too.
pub fn cancellation_policy(venue: &Venue) -> String {
    let mut text = "# Cancelling\n\n".to_owned();
    for refund in &venue.refunds {
        text += &format!("- {} hours ahead: {}% back\n", refund.notice_hours, refund.percent);
    }
    text
}

fn membership_tiers(venue: &Venue) -> String {
    let mut text = "# Tiers\n\n".to_owned();
    for tier in &venue.tiers {
        text += &format!("- {}: {}% off\n", tier.name, tier.discount_percent);
    }
    text
}

pub fn resources(venue: &Venue) -> Resources {
    let info = ResourceInfo::new(TIERS_URI, "membership-tiers").mime_type("text/markdown");
    let tiers = from_fn_with_state(info, venue.clone(), async |venue, _: NoArguments, _| {
        Ok(membership_tiers(&venue))
    });

    let info = ResourceInfo::new(CANCELLATION_URI, "cancellation").mime_type("text/markdown");
    let cancellation = from_fn_with_state(info, venue.clone(), async |venue, _: NoArguments, _| {
        Ok(cancellation_policy(&venue))
    });

    Resources::new().with(tiers).with(cancellation)
}
