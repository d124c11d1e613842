//! A month's statement. It is summed from the very bookings that the month's export lists.

use std::collections::BTreeMap;

use crate::{Desk, Error, Money, name::fold};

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
    /// The length of its confirmed bookings.
    pub booked_minutes: i64,
    /// How long it was open, by today's hours and closures.
    pub open_minutes: i64,
}

impl Account {
    /// Charges and fees together.
    pub fn owed(&self) -> Money {
        self.charges.plus(self.fees)
    }
}

impl Desk<'_> {
    /// The statement of `month`, written `YYYY-MM`.
    pub fn statement(&self, month: &str) -> Result<Statement, Error> {
        self.ensure_operator("see the statement")?;
        let (venue, month) = (self.venue, self.venue.clock.read_month(month)?);
        let (mut accounts, mut booked) =
            (BTreeMap::new(), BTreeMap::<String, (String, i64)>::new());
        self.each_starting_in(month, |booking| {
            let (currency, zero) =
                (booking.price.currency().code(), Money::new(0, booking.price.currency()));
            for member in [booking.member.clone(), String::new()] {
                let empty =
                    || Account { member: member.clone(), bookings: 0, charges: zero, fees: zero };
                let account: &mut Account =
                    accounts.entry((member.clone(), currency)).or_insert_with(empty);
                let sum = if booking.cancellation.is_some() {
                    &mut account.fees
                } else {
                    &mut account.charges
                };
                *sum = sum.plus(booking.owed());
                account.bookings += usize::from(booking.cancellation.is_none());
            }
            if booking.cancellation.is_none() {
                booked.entry(fold(&booking.room)).or_insert_with(|| (booking.room.clone(), 0)).1 +=
                    booking.time.minutes();
            }
            Ok(())
        })?;

        let occupancy = |room: &crate::Room| Occupancy {
            room: room.name.clone(),
            booked_minutes: booked.remove(&fold(&room.name)).map_or(0, |(_, minutes)| minutes),
            open_minutes: venue.open_during(room, month).iter().map(|open| open.minutes()).sum(),
        };
        let mut rooms: Vec<Occupancy> = venue.rooms().iter().map(occupancy).collect();
        rooms.extend(booked.into_values().map(|(room, booked_minutes)| Occupancy {
            room,
            booked_minutes,
            open_minutes: 0,
        }));
        let (totals, accounts) =
            accounts.into_values().partition(|account| account.member.is_empty());
        Ok(Statement { accounts, totals, rooms })
    }
}
