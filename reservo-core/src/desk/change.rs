//! Changing the room, time or title of a booking. `reprice.rs` has what it costs afterwards.

use jiff::Timestamp;

use super::{
    Desk, non_blank,
    rules::{Candidate, Obstacle},
};
use crate::{
    Booking, Error, Interval, Money, booking::check_title, name::fold, store::Transaction,
    venue::Slots,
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
    /// Another title. An empty one clears the title only if nothing else is changed: models send
    /// blanks for what they mean to leave.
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
        let start = self.read_new_start(request)?;
        let title = read_title(request)?;
        self.store.write(|tx| {
            let (old, mut changed) = self.plan_change(tx, request, start)?;
            if let Some(title) = title {
                changed.booking.title = title;
            }
            if changed.booking != old {
                changed.booking.revise(self.now);
                tx.update(&old, &changed.booking, &self.member.email, self.now)?;
            }
            Ok(changed)
        })
    }

    /// The booking as it is, and what its room, time and price would become. Nothing changes.
    pub fn preview_change(&self, request: &ChangeRequest) -> Result<(Booking, Changed), Error> {
        let start = self.read_new_start(request)?;
        read_title(request)?;
        self.store.read(|tx| self.plan_change(tx, request, start))
    }

    fn read_new_start(&self, request: &ChangeRequest) -> Result<Option<Timestamp>, Error> {
        let Some(text) = non_blank(&request.start) else { return Ok(None) };
        let can_move_to =
            |start| self.store.read(|tx| self.plan_change(tx, request, Some(start))).is_ok();
        self.read_start(text, can_move_to).map(Some)
    }

    fn plan_change(
        &self,
        tx: &mut Transaction<'_>,
        request: &ChangeRequest,
        start: Option<Timestamp>,
    ) -> Result<(Booking, Changed), Error> {
        let old = self.own_booking(tx, &request.booking_id)?;
        if old.cancellation.is_some() || old.time.end <= self.now {
            let state = if old.cancellation.is_some() { "cancelled" } else { "over" };
            return Err(Error::invalid(format!(
                "That booking is {state}, and cannot be changed. Make a new one."
            )));
        }
        // Its own room stays good, even if the venue no longer has it.
        let room = match non_blank(&request.room) {
            Some(room) if fold(room) != fold(&old.room) => &self.venue.room(room)?.name,
            _ => &old.room,
        };
        let start = start.unwrap_or(old.time.start);
        let with_length = |minutes| Booking {
            room: room.clone(),
            time: Interval::lasting(start, minutes),
            ..old.clone()
        };

        let hours = request.hours.unwrap_or(old.time.hours());
        let Some(minutes) = self.new_length(&old, hours, with_length) else {
            let fits = |minutes| self.checked_change(tx, &old, with_length(minutes)).is_ok();
            return Err(self.venue.slots.wrong_length(hours, fits));
        };
        let changed = self.checked_change(tx, &old, with_length(minutes))?;
        Ok((old, changed))
    }

    /// `hours` in minutes, if that is its own length, one on offer, or a shorter one that was on
    /// offer then.
    fn new_length(
        &self,
        old: &Booking,
        hours: f64,
        with_length: impl Fn(i64) -> Booking,
    ) -> Option<i64> {
        if hours == old.time.hours() {
            return Some(old.time.minutes());
        }
        let slots_then = Slots {
            minutes: old.slot_minutes,
            shortest: old.shortest_minutes,
            longest: old.time.minutes(),
        };
        let shorter = slots_then.exact_length(hours);
        let shorter = shorter.filter(|minutes| self.only_gives_back(old, &with_length(*minutes)));
        self.venue.slots.exact_length(hours).or(shorter)
    }

    /// The change from `old` to the room and time of `new`, with its price, if it is allowed.
    fn checked_change(
        &self,
        tx: &mut Transaction<'_>,
        old: &Booking,
        mut new: Booking,
    ) -> Result<Changed, Error> {
        let mut note = None;
        if new != *old {
            self.check_move(tx, old, &new)?;
            note = self.reprice(tx, old, &mut new)?;
            new.utc_offset = Some(self.venue.clock.utc_offset(new.time.start));
        }
        Ok(Changed { difference: new.price.minus(old.price), booking: new, note })
    }

    fn check_move(
        &self,
        tx: &mut Transaction<'_>,
        old: &Booking,
        new: &Booking,
    ) -> Result<(), Error> {
        let has_begun = old.has_begun(self.now);
        let keeps_its_place = new.room == old.room && new.time.start == old.time.start;
        // Otherwise the time that it has held so far would be paid for by nobody.
        if has_begun && (!keeps_its_place || new.time.end < self.now) {
            return Err(Error::invalid(
                "That booking has begun, so it keeps its start and room, \
                 and cannot end before now. Only its title and its length can change.",
            ));
        }
        // Giving time back always works, however the venue has changed since.
        if self.only_gives_back(old, new) {
            return Ok(());
        }
        let room = self.venue.room(&new.room)?;
        let candidate = Candidate { room, time: new.time, moving: Some(old) };
        let overlapping = self.overlapping(tx, candidate)?;
        if !has_begun {
            return match self.obstacle(candidate, &overlapping) {
                Some(obstacle) => Err(self.refusal(tx, candidate, &obstacle)?),
                None => Ok(()),
            };
        }
        // It can only grow, so no other time or room is suggested.
        let added_time = Interval { start: old.time.end, end: new.time.end };
        let added = Candidate { time: added_time, ..candidate };
        if !self.is_open(added) {
            return Err(self.reason(added, &Obstacle::Closed));
        }
        if !overlapping.is_empty() {
            let advice = "The booking has begun and cannot move; book another room for the rest.";
            return Err(self.reason(added, &Obstacle::Taken).followed_by(advice));
        }
        Ok(())
    }

    /// Whether `new` is a part of `old` that starts on a slot, as they are now or as they were
    /// then.
    fn only_gives_back(&self, old: &Booking, new: &Booking) -> bool {
        let delay = new.time.start.duration_since(old.time.start);
        let is_whole_slots = delay.subsec_nanos() == 0
            && delay.as_secs().checked_rem(old.slot_minutes * 60) == Some(0);
        new.room == old.room
            && old.time.contains(new.time)
            && (is_whole_slots || self.venue.is_slot_start(new.time.start))
    }
}

/// The new title, if there is one.
fn read_title(request: &ChangeRequest) -> Result<Option<String>, Error> {
    let moves = non_blank(&request.room).is_some()
        || non_blank(&request.start).is_some()
        || request.hours.is_some();
    let title = request.title.as_deref().map(check_title).transpose()?;
    match title {
        None if !moves => {
            Err(Error::invalid("Say what to change: `room`, `start`, `hours` or `title`."))
        }
        Some(title) if moves && title.is_empty() => Ok(None),
        title => Ok(title),
    }
}
