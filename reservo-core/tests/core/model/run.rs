//! Takes each step on the desk and in the books, and compares the two.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{Timestamp, ToSpan, civil};
use reservo_core::{
    BookingRequest, CancelRequest, ChangeRequest, Desk, ErrorKind, Format, Interval,
};

use super::{
    books::{Books, Date, Held, Order, Place},
    settings::{LOWEST_RATE, ROOMS, Settings, instant, lasting, minutes},
    steps::{Edit, Step},
};
use crate::world::{World, cents};

pub struct Run {
    world: World,
    books: Books,
    first_day: civil::Date,
    orders: Vec<Order>,
    /// The fee of each cancelled booking.
    fees: BTreeMap<String, i64>,
    /// For each booking, the minutes in which it has held a room that the venue did not close.
    used: BTreeMap<String, BTreeSet<Timestamp>>,
}

impl Run {
    pub fn new(first_day: civil::Date) -> Self {
        let now = instant(first_day.into()).unwrap() - minutes(12 * 60);
        let books = Books { settings: Settings::new(), now, held: Vec::new() };
        let mut world = World::new();
        world.venue = books.settings.venue();
        Self {
            world,
            books,
            first_day,
            orders: Vec::new(),
            fees: BTreeMap::new(),
            used: BTreeMap::new(),
        }
    }

    fn desk(&self) -> Desk<'_> {
        Desk::operator(&self.world.venue, &self.world.store, self.books.now)
    }

    /// One of the bookings that are not over. The earliest are the likeliest, since the clock is
    /// near them.
    fn pick(&self, which: usize) -> Option<Held> {
        let mut coming = self.books.held.clone();
        coming.retain(|held| held.time.end > self.books.now);
        coming.sort_by_key(|held| (held.time.start, held.room));
        let index =
            if which.is_multiple_of(2) { 0 } else { (which / 2).checked_rem(coming.len())? };
        coming.get(index).cloned()
    }

    pub fn take(&mut self, step: Step) -> Option<()> {
        match step {
            Step::Book { room, start, minutes: length, series } => {
                let start = instant(self.first_day.into()).unwrap() + minutes(start);
                self.book(Order { room, start, minutes: length, series });
            }
            Step::Overlay { which, series } => {
                let Held { room, time, .. } = self.pick(which)?;
                self.book(Order {
                    room,
                    start: time.start,
                    minutes: time.minutes(),
                    series: Some(series),
                });
            }
            Step::Resend { which, more } => {
                let mut order = self.orders[which.checked_rem(self.orders.len())?];
                if let Some(series) = &mut order.series {
                    series.count += more;
                }
                self.book(order);
            }
            Step::Change { which, later, longer, other_room } => {
                let old = self.pick(which)?;
                let time = lasting(old.time.start + minutes(later), old.time.minutes() + longer);
                self.change_or_follow_advice(&old, old.room ^ usize::from(other_room), time, which);
            }
            Step::Cancel { which, following } => self.cancel(&self.pick(which)?, following),
            Step::Wait { minutes: wait } => self.wait_until(self.books.now + minutes(wait)),
            Step::WaitFor { which, minutes: into } => {
                self.wait_until(self.pick(which)?.time.start + minutes(into));
            }
            Step::Edit(edit) => self.edit(edit),
        }
        Some(())
    }

    fn book(&mut self, order: Order) {
        let expected = self.books.dates(&order);
        let booked = self.desk().book(&request(&order));
        assert_eq!(
            booked.is_ok(),
            expected.is_some(),
            "{order:?} at {}: {booked:?}",
            self.books.now
        );
        match booked {
            Ok(booked) => {
                self.orders.push(order);
                self.enter(&order, expected.unwrap(), &booked.bookings);
            }
            Err(refusal) if order.series.is_none() => {
                self.try_suggestions(&order, &refusal.to_string())
            }
            Err(_) => {}
        }
    }

    /// Puts what was booked into the books, with the ids that the desk has given it.
    fn enter(&mut self, order: &Order, dates: Vec<Date>, made: &[reservo_core::Booking]) {
        let pattern =
            order.pattern().filter(|_| order.series.is_some_and(|series| series.count > 1));
        let goes_on = |date: &Date| {
            let Date::Held(index) = date else { return None };
            let place = self.books.held[*index].place?;
            (Some(place.pattern) == pattern && order.has_date(place.date)).then_some(place.series)
        };
        let series = dates.iter().find_map(goes_on).unwrap_or(self.orders.len());
        let place =
            |time: Interval| pattern.map(|pattern| Place { series, pattern, date: time.start });
        for date in dates {
            match date {
                Date::Held(index) => {
                    let held = &mut self.books.held[index];
                    held.place = held.place.or(place(held.time));
                }
                Date::New(time) => {
                    let is_it = |made: &&reservo_core::Booking| {
                        made.time == time && made.room == ROOMS[order.room]
                    };
                    self.books.held.push(Held {
                        id: made.iter().find(is_it).unwrap().id.clone(),
                        room: order.room,
                        time,
                        price: self.books.settings.price(order.room, order.minutes),
                        notice_from: time.start,
                        slot: self.books.settings.slot,
                        place: place(time),
                    });
                }
            }
        }
    }

    /// A price limit of nothing is the last thing that is checked, so it shows what could be booked
    /// without booking it.
    fn try_suggestions(&self, order: &Order, refusal: &str) {
        for (room, time) in suggestions(refusal, order.room, lasting(order.start, order.minutes)) {
            let mut request =
                request(&Order { room, start: time.start, minutes: time.minutes(), series: None });
            request.max_price = Some(cents(0));
            let refused =
                self.desk().book(&request).err().filter(|why| why.kind() != ErrorKind::NotAgreed);
            assert_eq!(refused, None, "after: {refusal}");
        }
    }

    fn change_or_follow_advice(&mut self, old: &Held, room: usize, time: Interval, which: usize) {
        let Err(refusal) = self.change(old, room, time) else { return };
        let suggested = suggestions(&refusal, room, time);
        if let Some(index) = which.checked_rem(suggested.len()) {
            let (room, time) = suggested[index];
            assert_eq!(self.change(old, room, time), Ok(()), "after: {refusal}");
        }
    }

    fn change(&mut self, old: &Held, room: usize, time: Interval) -> Result<(), String> {
        let mut request = ChangeRequest::new(&old.id);
        request.room = Some(ROOMS[room].to_owned());
        request.start = Some(time.start.to_string());
        request.hours = Some(time.hours());
        let changed = self.desk().change(&request);
        let expected = self.books.changed(old, room, time);
        assert_eq!(
            changed.is_ok(),
            expected.is_some(),
            "{old:?} to {request:?} at {}: {changed:?}",
            self.books.now
        );
        changed.map_err(|refusal| refusal.to_string())?;
        self.books.held.retain(|held| held.id != old.id);
        self.books.held.extend(expected);
        Ok(())
    }

    fn cancel(&mut self, named: &Held, following: bool) {
        let series = |held: &Held| held.place.map(|place| place.series);
        let follows = |held: &Held| {
            series(named).is_some()
                && series(held) == series(named)
                && held.time.start >= named.time.start
        };
        let is_asked = |held: &&Held| held.id == named.id || following && follows(held);
        let asked =
            self.books.held.iter().filter(is_asked).filter(|held| self.books.can_cancel(held));
        let asked: Vec<Held> = asked.cloned().collect();

        let mut request = CancelRequest::new(&named.id);
        request.following = following;
        let cancelled = self.desk().cancel(&request, cents(i64::MAX)).unwrap();
        let touched: BTreeSet<_> = cancelled.bookings.iter().map(|booking| &booking.id).collect();
        assert_eq!(touched, asked.iter().map(|held| &held.id).collect(), "from {named:?}");

        for held in asked {
            let closed = self.books.closed_parts(&held);
            let is_open =
                |minute: &Timestamp| closed.iter().all(|part| !part.overlaps(lasting(*minute, 1)));
            self.used.entry(held.id.clone()).or_default().retain(is_open);
            self.fees.insert(held.id.clone(), held.price - self.books.refund(&held));
            self.books.held.retain(|other| other.id != held.id);
        }
    }

    fn wait_until(&mut self, then: Timestamp) {
        for held in &self.books.held {
            let from = held.time.start.max(self.books.now);
            let elapsed =
                from.series(1.minute()).take_while(|minute| *minute < held.time.end.min(then));
            self.used.entry(held.id.clone()).or_default().extend(elapsed);
        }
        self.books.now = self.books.now.max(then);
    }

    fn edit(&mut self, edit: Edit) {
        let settings = &mut self.books.settings;
        match edit {
            Edit::Slot(slot) => settings.slot = slot,
            Edit::Buffer(buffer) => settings.buffer = buffer,
            Edit::Rate { room, cents } => settings.rates[room] = cents,
            Edit::Hours(hours) => settings.hours = hours,
            Edit::Closure(day) => settings.closure = day.map(|day| self.first_day + day.days()),
        }
        self.world.venue = settings.venue();
    }

    /// The export has the bookings of the books, owes what they owe, and bills all the time that
    /// was used.
    pub fn check(&self) {
        let mut export = Vec::new();
        self.desk().export(Format::Csv, None, &mut export, |_| {}).unwrap();
        let mut confirmed = BTreeMap::new();
        let mut fees = BTreeMap::new();
        for row in csv::Reader::from_reader(&export[..]).deserialize() {
            let row: BTreeMap<String, String> = row.unwrap();
            let id = row["booking_id"].clone();
            let owed: i64 = row["owed"].replace('.', "").parse().unwrap();
            let used = self.used.get(&id).map_or(0, BTreeSet::len) as i64;
            assert!(
                owed >= used * LOWEST_RATE / 60,
                "{used} minutes were used, and {row:?} is billed"
            );
            if row["status"] == "cancelled" {
                fees.insert(id, owed);
            } else {
                let time = Interval {
                    start: row["start"].parse().unwrap(),
                    end: row["end"].parse().unwrap(),
                };
                confirmed.insert(id, (row["room"].clone(), time, owed));
            }
        }
        let entry =
            |held: &Held| (held.id.clone(), (ROOMS[held.room].to_owned(), held.time, held.price));
        assert_eq!(confirmed, self.books.held.iter().map(entry).collect());
        assert_eq!(fees, self.fees);
    }
}

fn request(order: &Order) -> BookingRequest {
    let hours = order.minutes as f64 / 60.0;
    let mut request = BookingRequest::new(ROOMS[order.room], order.start.to_string(), hours);
    if let Some(series) = order.series {
        request.repeat = Some(series.repeat);
        request.count = Some(series.count);
        request.skip_conflicts = series.skip_conflicts;
    }
    request
}

/// Each other start, length or room that `refusal` names as a way on from `room` at `time`.
fn suggestions(refusal: &str, room: usize, time: Interval) -> Vec<(usize, Interval)> {
    let mut found = Vec::new();
    for opening in ["Try ", "as long from: ", "Free at that time: "] {
        let Some((_, rest)) = refusal.split_once(opening) else { continue };
        for word in rest.split(". ").next().unwrap().trim_end_matches('.').split([' ', ',']) {
            if let Ok(start) = word.parse() {
                found.push((room, lasting(start, time.minutes())));
            } else if let Some(other) = ROOMS.iter().position(|name| *name == word) {
                found.push((other, time));
            } else if let Ok(hours) = word.parse::<f64>() {
                found.push((room, lasting(time.start, (hours * 60.0) as i64)));
            }
        }
    }
    found
}
