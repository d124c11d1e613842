//! A month's statement. It is summed from the very bookings that the month's export lists.

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::{Booking, Currency, Desk, Error, Interval, Money, name::fold};

/// What each member owes for the bookings that start in a month, and how full each room was.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Statement {
    /// By member, and by currency if the venue has changed its own.
    pub accounts: Vec<Account>,
    /// The same for all members together, for each currency.
    pub totals: Vec<Account>,
    /// By room.
    pub rooms: Vec<Occupancy>,
}

/// What someone owes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Account {
    /// The member's address; empty for a total.
    pub member: String,
    /// How many confirmed bookings they have.
    pub bookings: usize,
    /// What those cost.
    pub charges: Money,
    /// What their cancellations cost.
    pub fees: Money,
}

/// How much of a room's open time was booked.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Occupancy {
    /// The room.
    pub room: String,
    /// The length of its confirmed bookings, and the time that cancelled ones had used.
    pub booked_minutes: i64,
    /// How long it was open, by today's hours and closures.
    pub open_minutes: i64,
}

impl Account {
    /// Charges and fees together.
    pub fn owed(&self) -> Money {
        self.charges.plus(self.fees)
    }

    fn empty(member: &str, currency: Currency) -> Self {
        let zero = Money::new(0, currency);
        Self { member: member.to_owned(), bookings: 0, charges: zero, fees: zero }
    }

    fn add(&mut self, booking: &Booking) {
        if booking.cancellation.is_some() {
            self.fees = self.fees.plus(booking.owed());
        } else {
            self.charges = self.charges.plus(booking.owed());
            self.bookings += 1;
        }
    }
}

/// A room's bookings so far, which come in the order of their starts.
struct Tally {
    room: String,
    seconds: i64,
    /// A slot that was given back after it began can be booked again, and must not count twice.
    counted_until: Timestamp,
}

impl Tally {
    fn new(room: &str) -> Self {
        Self { room: room.to_owned(), seconds: 0, counted_until: Timestamp::MIN }
    }

    fn add(&mut self, time: Interval) {
        let counted_already = time.before(self.counted_until);
        self.seconds += time.seconds() - counted_already.seconds();
        self.counted_until = self.counted_until.max(time.end);
    }
}

impl Desk<'_> {
    /// The statement of `month`, written `YYYY-MM`.
    pub fn statement(&self, month: &str) -> Result<Statement, Error> {
        self.ensure_operator("see the statement")?;
        let month = self.venue.clock.read_month(month)?;
        let mut accounts = BTreeMap::new();
        let mut tallies = BTreeMap::new();
        self.each_starting_in(month, |booking| {
            let currency = booking.price.currency();
            // The account with no member is the total.
            for member in [&booking.member, ""] {
                let account = accounts.entry((member.to_owned(), currency.code()));
                account.or_insert_with(|| Account::empty(member, currency)).add(booking);
            }
            for time in self.venue.held_parts(booking) {
                let tally = tallies.entry(fold(&booking.room));
                tally.or_insert_with(|| Tally::new(&booking.room)).add(time);
            }
            Ok(())
        })?;

        let mut rooms = Vec::new();
        for room in self.venue.rooms() {
            let open = self.venue.open_during(&room.name, month);
            let tally = tallies.remove(&fold(&room.name));
            rooms.push(Occupancy {
                room: room.name.clone(),
                booked_minutes: tally.map_or(0, |tally| tally.seconds / 60),
                open_minutes: open.into_iter().map(Interval::minutes).sum(),
            });
        }
        // What is left is in rooms that the venue no longer has.
        for Tally { room, seconds, .. } in tallies.into_values() {
            rooms.push(Occupancy { room, booked_minutes: seconds / 60, open_minutes: 0 });
        }
        let (totals, accounts) =
            accounts.into_values().partition(|account| account.member.is_empty());
        Ok(Statement { accounts, totals, rooms })
    }
}
