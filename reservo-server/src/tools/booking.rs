//! A booking as every tool shows it.

use reservo_core::{Booking, Clock};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Shown {
    booking_id: String,
    room: String,
    start: String,
    end: String,
    weekday: String,
    hours: f64,
    title: String,
    status: Status,
    price_cents: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    free_cancellation_until: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Status {
    Confirmed,
    Cancelled,
}

impl Shown {
    pub(super) fn all(bookings: Vec<Booking>, clock: &Clock) -> Vec<Self> {
        bookings.into_iter().map(|booking| Self::new(booking, clock)).collect()
    }

    fn new(booking: Booking, clock: &Clock) -> Self {
        Self {
            start: clock.rfc3339(booking.time.start),
            end: clock.rfc3339(booking.time.end),
            weekday: clock.weekday(booking.time.start),
            hours: booking.time.hours(),
            status: if booking.cancellation.is_some() {
                Status::Cancelled
            } else {
                Status::Confirmed
            },
            price_cents: booking.price.minor(),
            free_cancellation_until: booking.free_cancellation_until().map(|at| clock.rfc3339(at)),
            booking_id: booking.id,
            room: booking.room,
            title: booking.title,
        }
    }
}
