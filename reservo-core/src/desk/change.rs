//! Changing a booking. It is no way around the cancellation fee.

use super::{Desk, given};
use crate::{
    Booking, Error, Interval, Money, Room, booking::check_title, name::fold, store::Ledger,
};

/// What to change, as the member wrote it. What is left out stays.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ChangeRequest {
    /// The booking.
    pub booking_id: String,
    /// Another room.
    pub room: Option<String>,
    /// Another start.
    pub start: Option<String>,
    /// Another length.
    pub hours: Option<f64>,
    /// Another title. An empty one clears the title only if nothing else is changed: models send blanks for what
    /// they mean to leave.
    pub title: Option<String>,
}

impl ChangeRequest {
    /// A request that changes nothing yet.
    pub fn new(booking_id: impl Into<String>) -> Self {
        Self { booking_id: booking_id.into(), ..Self::default() }
    }
}

/// What a change came to.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Changed {
    /// The booking as it is now.
    pub booking: Booking,
    /// Its new price less its old one.
    pub difference: Money,
    /// Why the price or the notice is not what one might expect.
    pub note: Option<String>,
}

impl Desk<'_> {
    /// Changes a booking, wholly or not at all. Asking again changes nothing more.
    pub fn change(&self, request: &ChangeRequest) -> Result<Changed, Error> {
        let venue = self.venue;
        let start = given(&request.start)
            .map(|start| venue.clock.read_instant("start", start))
            .transpose()?;
        let room = given(&request.room);
        let moves = room.is_some() || start.is_some() || request.hours.is_some();
        let title = request.title.as_deref().map(check_title).transpose()?;
        let title = title.filter(|title| !(moves && title.is_empty()));
        if !moves && title.is_none() {
            return Err(Error::invalid("Say what to change: `room`, `start`, `hours` or `title`."));
        }

        self.store.write(|ledger| {
            let old = self.own_booking(ledger, &request.booking_id)?;
            if old.cancellation.is_some() || old.time.end <= self.now {
                let state = if old.cancellation.is_some() { "cancelled" } else { "over" };
                return Err(Error::invalid(format!(
                    "That booking is {state}, and cannot be changed. Make a new one."
                )));
            }
            // Its own length and room stay good, even if the venue no longer offers them.
            let hours = request.hours.filter(|hours| *hours != old.time.hours());
            let minutes =
                hours.map_or(Ok(old.time.minutes()), |hours| venue.slots.length(hours))?;
            let room = room
                .filter(|room| fold(room) != fold(&old.room))
                .map(|room| venue.room(room))
                .transpose()?;
            let mut new = Booking {
                room: room.map_or_else(|| old.room.clone(), |room| room.name.clone()),
                time: Interval::lasting(start.unwrap_or(old.time.start), minutes),
                title: title.unwrap_or_else(|| old.title.clone()),
                ..old.clone()
            };

            let mut note = None;
            if (&new.room, new.time) != (&old.room, old.time) {
                let room = venue.room(&new.room)?;
                self.check_move(ledger, room, &old, &new)?;
                note = self.reprice(ledger, room, &old, &mut new)?;
            }
            if new != old {
                new.revision += 1;
                ledger.update(&old, &new, &self.member.email, self.now)?;
            }
            Ok(Changed { difference: new.price.minus(old.price), booking: new, note })
        })
    }

    fn check_move(
        &self,
        ledger: &mut Ledger<'_>,
        room: &Room,
        old: &Booking,
        new: &Booking,
    ) -> Result<(), Error> {
        if old.time.start >= self.bookable().start {
            self.check_time(room, new.time)?;
        } else if (&new.room, new.time.start) != (&old.room, old.time.start)
            || new.time.end <= self.now
        {
            return Err(Error::invalid(
                "That booking has begun. Only its title and its length can change, and it must end later than now.",
            ));
        } else if new.time.end > old.time.end {
            self.check_open(room, Interval { start: old.time.end, end: new.time.end })?;
        }
        // Giving time back is always possible, though the buffer may have grown since.
        let only_shrinks = new.room == old.room && old.time.contains(new.time);
        if only_shrinks || self.in_the_way(ledger, room, new.time, Some(&old.id))?.is_empty() {
            return Ok(());
        }
        Err(self.clash(ledger, room, new.time, Some(&old.id))?)
    }

    /// Sets the price and the start that notice counts from, and says why if either was held back.
    fn reprice(
        &self,
        ledger: &mut Ledger<'_>,
        room: &Room,
        old: &Booking,
        new: &mut Booking,
    ) -> Result<Option<String>, Error> {
        if (&new.room, new.time.minutes()) != (&old.room, old.time.minutes()) {
            if old.price.currency() != self.venue.currency {
                return Err(Error::invalid(
                    "That booking was priced in another currency. Only its start and title can change.",
                ));
            }
            new.price = room.price(self.tier_of(&self.owner(ledger, old)?)?, new.time.minutes());
        }
        new.notice_from = new.time.start;
        if old.refund(self.now) == old.price {
            let warning = "It now starts so soon that cancelling costs a fee, even if it is moved again. Tell the user.";
            return Ok((new.refund(self.now) != new.price).then(|| warning.to_owned()));
        }

        let mut held = Vec::new();
        if new.price.minor() < old.price.minor() {
            new.price = old.price;
            held.push(format!("the price stays {}", old.price));
        }
        if old.notice_from < new.notice_from {
            new.notice_from = old.notice_from;
            held.push(format!(
                "notice still counts from {}",
                self.venue.clock.rfc3339(old.notice_from)
            ));
        }
        Ok((!held.is_empty())
            .then(|| format!("Cancelling would already cost a fee, so {}.", held.join(" and "))))
    }
}
