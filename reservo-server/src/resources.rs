//! What the **application** decides to attach.

mod booking;
mod cancellation_policy;
mod membership_tiers;
mod room;
mod schedule;

pub(crate) use self::{
    booking::Booking,
    cancellation_policy::CancellationPolicy,
    membership_tiers::MembershipTiers,
    room::{AnyRoom, Room},
    schedule::Schedule,
};

pub(crate) const MARKDOWN: &str = "text/markdown";
