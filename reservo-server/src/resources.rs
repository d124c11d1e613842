//! What the **application** decides to attach.

mod cancellation_policy;
mod membership_tiers;

pub(crate) use self::{cancellation_policy::CancellationPolicy, membership_tiers::MembershipTiers};

pub(crate) const MARKDOWN: &str = "text/markdown";
