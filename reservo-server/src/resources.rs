//! Resources: what the **application** decides to attach. `membership_tiers.rs` is the simplest.
//!
//! A resource has a fixed URI, or a template whose variables become its `Args`.

mod booking;
mod cancellation_policy;
mod membership_tiers;
mod room;
mod schedule;

pub(crate) use self::{
    booking::Booking,
    cancellation_policy::CancellationPolicy,
    membership_tiers::MembershipTiers,
    room::{Room, RoomTemplate},
    schedule::Schedule,
};
