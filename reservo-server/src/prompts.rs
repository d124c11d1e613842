//! What the **user** decides to start with.

mod plan_booking;

pub(crate) use self::plan_booking::PlanBooking;
