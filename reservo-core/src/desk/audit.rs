//! Whether the database is sound, and whom an edit of the venue has affected.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::SignedDuration;

use super::Desk;
use crate::{
    Booking, Error, Interval, Member, Venue, escape_invisible,
    name::list_some,
    store::{Filter, Transaction},
};

impl Desk<'_> {
    /// Reads the whole database for damage, and returns what an edit of the venue has left stranded.
    pub fn audit(&self) -> Result<Vec<String>, Error> {
        self.ensure_operator("check the database")?;
        let (members, bookings) = self.store.read(|tx| {
            tx.verify()?;
            self.members_and_coming_bookings(tx)
        })?;
        Ok(self.warnings(&members, &bookings))
    }

    /// The warnings of an [audit](Self::audit) that the edit from `before` to this desk's venue has caused.
    pub fn audit_edit(&self, before: &Venue) -> Result<Vec<String>, Error> {
        self.ensure_operator("check the database")?;
        let (members, mut bookings) = self.store.read(|tx| self.members_and_coming_bookings(tx))?;
        for booking in &mut bookings {
            booking.utc_offset.get_or_insert(before.clock.utc_offset(booking.time.start));
        }
        let old_desk = Desk::operator(before, self.store, self.now);
        let known: HashSet<String> = old_desk.warnings(&members, &bookings).into_iter().collect();
        let mut warnings = self.warnings(&members, &bookings);
        warnings.retain(|warning| !known.contains(warning));
        Ok(warnings)
    }

    fn members_and_coming_bookings(
        &self,
        tx: &mut Transaction<'_>,
    ) -> Result<(Vec<Member>, Vec<Booking>), Error> {
        let coming = Filter::confirmed(Interval::since(self.now));
        Ok((tx.members()?, tx.matching(&coming)?))
    }

    fn warnings(&self, members: &[Member], bookings: &[Booking]) -> Vec<String> {
        let mut warnings = Vec::new();
        for member in members {
            warnings.extend(self.tier_of(member).err().map(|error| error.to_string()));
        }
        let mut roomless = BTreeMap::<&str, Vec<&Booking>>::new();
        for booking in bookings {
            if self.venue.get_room(&booking.room).is_none() {
                roomless.entry(&booking.room).or_default().push(booking);
                continue;
            }
            warnings.extend(self.shifted(booking));
            warnings.extend(self.closed_now(booking));
        }
        warnings.extend(roomless.iter().map(|(room, bookings)| room_is_gone(room, bookings)));
        warnings.iter().map(|warning| escape_invisible(warning).into_owned()).collect()
    }

    /// A booking is an instant, so in another time zone it has another time on the clock.
    fn shifted(&self, booking: &Booking) -> Option<String> {
        let clock = &self.venue.clock;
        let start = booking.time.start;
        let offset_then = booking.utc_offset.filter(|offset| *offset != clock.utc_offset(start))?;
        let local_then = start.checked_add(SignedDuration::from_secs(offset_then)).ok()?;
        Some(format!(
            "{} of {} was booked for {}, and is now on {}: the time zone has changed. Move it, or tell them.",
            booking.id,
            booking.member,
            local_then.strftime("%Y-%m-%d %H:%M"),
            clock.show(booking.time)
        ))
    }

    fn closed_now(&self, booking: &Booking) -> Option<String> {
        if !self.venue.is_closed_for(booking, self.now) {
            return None;
        }
        Some(format!(
            "{} of {} has {} on {}, when it is closed now. The booking stands until it is moved or cancelled, which costs no fee.",
            booking.id,
            booking.member,
            booking.room,
            self.venue.clock.show(booking.time)
        ))
    }
}

fn room_is_gone(room: &str, bookings: &[&Booking]) -> String {
    let members: BTreeSet<&str> = bookings.iter().map(|booking| booking.member.as_str()).collect();
    format!(
        "{room} is no longer a room, and has {} booking(s) ahead, of {}. If it was renamed, move them: they do not block the new name.",
        bookings.len(),
        list_some(members)
    )
}
