//! What can happen next. `which` picks one of the bookings or requests so far.

use proptest::prelude::*;
use reservo_core::Repeat;

use super::settings::Hours;

#[derive(Debug, Clone)]
pub enum Step {
    /// `start` is in minutes past the midnight that begins the first day.
    Book {
        room: usize,
        start: i64,
        minutes: i64,
        series: Option<Series>,
    },
    /// A series in the room and at the time of a booking.
    Overlay {
        which: usize,
        series: Series,
    },
    /// An earlier request, with `more` dates.
    Resend {
        which: usize,
        more: u32,
    },
    Change {
        which: usize,
        later: i64,
        longer: i64,
        other_room: bool,
    },
    Cancel {
        which: usize,
        following: bool,
    },
    Wait {
        minutes: i64,
    },
    /// Until a booking has run for `minutes`.
    WaitFor {
        which: usize,
        minutes: i64,
    },
    Edit(Edit),
}

#[derive(Debug, Clone, Copy)]
pub struct Series {
    pub repeat: Repeat,
    pub count: u32,
    pub skip_conflicts: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Edit {
    Slot(i64),
    Buffer(i64),
    Rate {
        room: usize,
        cents: i64,
    },
    Hours(Hours),
    /// In days after the first.
    Closure(Option<i64>),
}

pub fn step() -> impl Strategy<Value = Step> {
    let which = || 0..99_usize;
    let book = (0..2_usize, start(), length(), prop::option::of(series()))
        .prop_map(|(room, start, minutes, series)| Step::Book { room, start, minutes, series });
    let change = (which(), difference(), difference(), prop::bool::weighted(0.2)).prop_map(
        |(which, later, longer, other_room)| Step::Change { which, later, longer, other_room },
    );
    prop_oneof![
        5 => book,
        2 => (which(), series()).prop_map(|(which, series)| Step::Overlay { which, series }),
        2 => (which(), 0..3_u32).prop_map(|(which, more)| Step::Resend { which, more }),
        6 => change,
        3 => (which(), any::<bool>())
            .prop_map(|(which, following)| Step::Cancel { which, following }),
        1 => (1..600_i64).prop_map(|minutes| Step::Wait { minutes }),
        2 => (0..3_usize, -130..70_i64)
            .prop_map(|(which, minutes)| Step::WaitFor { which, minutes }),
        2 => edit().prop_map(Step::Edit),
    ]
}

/// Many are in the small hours, where the clock changes, and a few are on no slot.
fn start() -> impl Strategy<Value = i64> {
    prop_oneof![
        4 => (0..192_i64).prop_map(|half_hours| 30 * half_hours),
        3 => (0..3_i64, 0..8_i64).prop_map(|(day, half_hours)| 1440 * day + 30 * half_hours),
        1 => (0..576_i64).prop_map(|tens| 10 * tens),
    ]
}

fn length() -> impl Strategy<Value = i64> {
    prop_oneof![
        12 => (1..9_i64).prop_map(|half_hours| 30 * half_hours),
        1 => Just(1440),
        1 => Just(1500),
        1 => Just(75),
    ]
}

fn difference() -> impl Strategy<Value = i64> {
    prop_oneof![
        4 => Just(0),
        4 => (-3..4_i64).prop_map(|half_hours| 30 * half_hours),
        1 => Just(1440),
        1 => Just(15),
    ]
}

fn series() -> impl Strategy<Value = Series> {
    let repeat = prop::sample::select(&[Repeat::Daily, Repeat::Weekdays, Repeat::Weekly][..]);
    (repeat, 1..6_u32, any::<bool>()).prop_map(|(repeat, count, skip_conflicts)| Series {
        repeat,
        count,
        skip_conflicts,
    })
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        prop::sample::select(&[30, 60][..]).prop_map(Edit::Slot),
        prop::sample::select(&[0, 15][..]).prop_map(Edit::Buffer),
        (0..2_usize, 2000..6000_i64).prop_map(|(room, cents)| Edit::Rate { room, cents }),
        prop::sample::select(&[Hours::Always, Hours::Days, Hours::Nights][..])
            .prop_map(Edit::Hours),
        prop::option::weighted(0.8, 0..4_i64).prop_map(Edit::Closure),
    ]
}
