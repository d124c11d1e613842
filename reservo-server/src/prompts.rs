//! Prompts: what the **user** decides to start with.
//!
//! `reservo-ops` adds the venue's own, from the Markdown files beside the venue file.

mod plan_booking;

pub(crate) use self::plan_booking::PlanBooking;
