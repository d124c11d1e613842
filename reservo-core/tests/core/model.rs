//! Random bookings, series, changes and cancellations around both clock changes, against a list that is
//! searched in full.

use jiff::{
    SignedDuration, Timestamp, ToSpan,
    civil::{DateTime, date},
    tz::TimeZone,
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use reservo_core::{BookingRequest, CancelRequest, ChangeRequest, Desk, ListRequest, Repeat};

use crate::world::{World, cents};

const ROOMS: [(&str, i64); 2] = [("Focus", 2999), ("Studio", 4000)];

#[derive(Debug, Clone)]
enum Step {
    Book { room: usize, slot: i64, slots: i64, count: u32 },
    Move { which: usize, slot: i64 },
    Cancel { which: usize },
    Wait { slots: i64 },
}

#[derive(Debug, Clone, PartialEq)]
struct Held {
    start: Timestamp,
    end: Timestamp,
    room: &'static str,
    price: i64,
    notice_from: Timestamp,
    id: String,
}

struct Model {
    first_day: DateTime,
    now: Timestamp,
    held: Vec<Held>,
}

fn half_hours(count: i64) -> SignedDuration {
    SignedDuration::from_mins(30 * count)
}

/// None if Madrid has no such time, or has it twice.
fn instant(local: DateTime) -> Option<Timestamp> {
    TimeZone::get("Europe/Madrid").unwrap().to_ambiguous_timestamp(local).unambiguous().ok()
}

impl Model {
    fn is_free(&self, wish: &Held) -> bool {
        let clashes = |it: &Held| {
            it.id != wish.id && it.room == wish.room && it.start < wish.end && wish.start < it.end
        };
        wish.start >= self.now && !self.held.iter().any(clashes)
    }

    fn refund(&self, held: &Held) -> i64 {
        match held.notice_from.duration_since(self.now).as_mins() {
            1440.. => held.price,
            120.. => (held.price + 1) / 2,
            _ => 0,
        }
    }

    fn book(
        &mut self,
        desk: &Desk<'_>,
        (room, rate): (&'static str, i64),
        local: DateTime,
        slots: i64,
        count: u32,
    ) {
        let wish = |day: u32| {
            let start = instant(local + i64::from(day).days())?;
            let price = (rate * slots + 1) / 2;
            Some(Held {
                start,
                end: start + half_hours(slots),
                room,
                price,
                notice_from: start,
                id: String::new(),
            })
        };
        let is_retry = |wish: &Held| {
            self.held.iter().any(|it| (it.room, it.start, it.end) == (room, wish.start, wish.end))
        };
        let wishes: Option<Vec<Held>> = (0..count).map(wish).collect();
        if wishes.iter().flatten().any(is_retry) {
            return;
        }
        let expected = wishes.filter(|all| all.iter().all(|wish| self.is_free(wish)));
        let mut request = BookingRequest::new(room, local.to_string(), slots as f64 / 2.0);
        (request.repeat, request.count) = (count > 1).then_some((Repeat::Daily, count)).unzip();
        let booked = desk.book(&request);
        assert_eq!(booked.is_ok(), expected.is_some(), "{request:?} at {}: {booked:?}", self.now);
        let made = booked.into_iter().flat_map(|it| it.bookings);
        self.held.extend(
            expected
                .into_iter()
                .flatten()
                .zip(made)
                .map(|(wish, made)| Held { id: made.id, ..wish }),
        );
    }

    fn shift(&mut self, desk: &Desk<'_>, index: usize, local: DateTime) {
        let old = self.held[index].clone();
        let is_late = self.refund(&old) < old.price;
        let moved = |start: Timestamp| Held {
            start,
            end: start + old.end.duration_since(old.start),
            notice_from: if is_late { start.min(old.notice_from) } else { start },
            ..old.clone()
        };
        let expected = instant(local).map(moved).filter(|wish| self.is_free(wish));
        let mut request = ChangeRequest::new(&old.id);
        request.start = Some(local.to_string());
        let changed = desk.change(&request);
        assert_eq!(changed.is_ok(), expected.is_some(), "{request:?} at {}: {changed:?}", self.now);
        self.held[index] = expected.unwrap_or(old);
    }

    fn cancel(&mut self, desk: &Desk<'_>, index: usize) {
        let held = self.held.remove(index);
        let cancelled = desk.cancel(&CancelRequest::new(&held.id), cents(held.price)).unwrap();
        assert_eq!(cancelled.refund.minor(), self.refund(&held));
        assert_eq!(cancelled.refund.minor() + cancelled.fee.minor(), held.price);
    }

    fn take(&mut self, desk: &Desk<'_>, step: Step) {
        let coming: Vec<usize> =
            (0..self.held.len()).filter(|index| self.held[*index].start > self.now).collect();
        let first_day = self.first_day;
        let local = |slot: i64| first_day + half_hours(slot);
        match step {
            Step::Book { room, slot, slots, count } => {
                self.book(desk, ROOMS[room], local(slot), slots, count)
            }
            Step::Wait { slots } => self.now += half_hours(slots),
            _ if coming.is_empty() => {}
            Step::Move { which, slot } => {
                self.shift(desk, coming[which % coming.len()], local(slot))
            }
            Step::Cancel { which } => self.cancel(desk, coming[which % coming.len()]),
        }
    }

    fn compare(&mut self, desk: &Desk<'_>) {
        let mut everything = ListRequest::default();
        everything.from = Some("2027-01-01".into());
        let stored = desk.list(&everything).unwrap().bookings;
        for (index, one) in stored.iter().enumerate() {
            assert!(
                stored[..index]
                    .iter()
                    .all(|other| other.room != one.room || !other.time.overlaps(one.time))
            );
        }
        self.held.sort_by_key(|it| (it.start, it.id.clone()));
        let stored: Vec<_> = stored
            .iter()
            .map(|it| (&it.id, it.room.as_str(), it.time.start, it.time.end, it.price.minor()))
            .collect();
        let held: Vec<_> =
            self.held.iter().map(|it| (&it.id, it.room, it.start, it.end, it.price)).collect();
        assert_eq!(stored, held);
    }
}

fn step() -> impl Strategy<Value = Step> {
    // Half of the times are in the small hours, where the clock changes.
    let slot =
        || prop_oneof![0..144_i64, (0..3_i64, 0..8_i64).prop_map(|(day, slot)| 48 * day + slot)];
    prop_oneof![
        4 => (0..2_usize, slot(), 1..9_i64, 1..4_u32).prop_map(|(room, slot, slots, count)| Step::Book { room, slot, slots, count }),
        2 => (0..99_usize, slot()).prop_map(|(which, slot)| Step::Move { which, slot }),
        2 => (0..99_usize).prop_map(|which| Step::Cancel { which }),
        1 => (1..30_i64).prop_map(|slots| Step::Wait { slots }),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_desk_agrees_with_the_model(in_spring: bool, steps in prop::collection::vec(step(), 40)) {
        let first_day = if in_spring { date(2027, 3, 27) } else { date(2027, 10, 30) }.at(0, 0, 0, 0);
        let world = World::with("");
        let mut model = Model { first_day, now: instant(first_day).unwrap() - half_hours(24), held: Vec::new() };
        for step in steps {
            let desk = Desk::operator(&world.venue, &world.store, model.now);
            model.take(&desk, step);
            model.compare(&desk);
        }
    }
}
