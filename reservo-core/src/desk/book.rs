//! Booking a room.

use super::Desk;
use crate::{
    Booking, Error, ErrorKind, Interval, Money,
    booking::{check_title, new_id},
};

/// What a member asks for, as they wrote it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct BookingRequest {
    /// The room.
    pub room: String,
    /// When: venue time, or an instant with an offset.
    pub start: String,
    /// For how long, in elapsed time.
    pub hours: f64,
    /// What for.
    pub title: Option<String>,
    /// Refuse if it would cost more than this, in minor units.
    pub max_price: Option<i64>,
}

impl BookingRequest {
    /// A request with nothing optional.
    pub fn new(room: impl Into<String>, start: impl Into<String>, hours: f64) -> Self {
        Self { room: room.into(), start: start.into(), hours, ..Self::default() }
    }
}

/// What a request to book came to.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Booked {
    /// The bookings.
    pub bookings: Vec<Booking>,
    /// What they cost together.
    pub total: Money,
    /// Whether they were there already, so that nothing was booked or charged now.
    pub already_booked: bool,
}

impl Desk<'_> {
    /// Books a room at the member's own tier. Asking again returns the first booking.
    pub fn book(&self, request: &BookingRequest) -> Result<Booked, Error> {
        let venue = self.venue;
        let (room, minutes) = (venue.room(&request.room)?, venue.slots.length(request.hours)?);
        let time = Interval::lasting(venue.clock.read_instant("start", &request.start)?, minutes);
        let title = check_title(request.title.as_deref().unwrap_or_default())?;
        let price = room.price(venue.tiers.find(&self.member.tier)?, minutes);

        self.store.write(|ledger| {
            let in_the_way = self.in_the_way(ledger, room, time)?;
            // This comes first, so that a retry works even once its time has begun.
            if let Some(first) = in_the_way.iter().find(|it| it.time == time && it.member == self.member.email) {
                return Ok(Booked { total: first.price, bookings: vec![first.clone()], already_booked: true });
            }
            self.check_time(time)?;
            if !in_the_way.is_empty() {
                return Err(self.clash(ledger, room, time)?);
            }
            if let Some(most) = request.max_price.filter(|most| price.minor() > *most) {
                let message = format!(
                    "It would cost {price} ({} cents), more than `max_price_cents` {most}. Nothing was booked.",
                    price.minor()
                );
                return Err(Error::new(ErrorKind::NotAgreed, message));
            }
            let booking = Booking {
                id: new_id("bk_")?,
                member: self.member.email.clone(),
                room: room.name.clone(),
                time,
                title,
                price,
                terms: venue.terms.clone(),
                cancellation: None,
            };
            ledger.insert(&booking, self.now)?;
            Ok(Booked { total: price, bookings: vec![booking], already_booked: false })
        })
    }
}
