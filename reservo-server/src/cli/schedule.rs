//! `reservo schedule`: a day as a grid of rooms and hours, and its bookings below.

use anyhow::{Result, anyhow};
use jiff::{SignedDuration, Timestamp};
use reservo_core::{Desk, Interval, RoomDay};

use super::screen::{say, table};

/// One character of the grid. Four make an hour.
const CELL: SignedDuration = SignedDuration::from_mins(15);

pub(super) fn run(desk: &Desk<'_>, date: &str) -> Result<()> {
    let clock = desk.venue().clock();
    let date = match date.to_lowercase().as_str() {
        "today" => clock.date(desk.now()),
        "tomorrow" => clock.date(desk.now()).tomorrow()?,
        _ => clock
            .read_date("DATE", date)
            .map_err(|why| anyhow!("{why} `today` and `tomorrow` work too."))?,
    };
    let rooms = desk.schedule(date, None)?;
    say(format_args!("{}, {}", desk.venue().name(), date.strftime("%A %-d %B %Y")))?;

    let day = cells(clock.day(date));
    let is_used = |hour: &&[Interval]| {
        hour.iter().any(|cell| rooms.iter().any(|room| mark(room, *cell) != ' '))
    };
    let mut hours: Vec<&[Interval]> = day.chunks(4).skip_while(|hour| !is_used(hour)).collect();
    while hours.pop_if(|hour| !is_used(&&**hour)).is_some() {}
    if hours.is_empty() {
        return Ok(say("Closed, with no bookings.")?);
    }

    let ruler = hours
        .iter()
        .flat_map(|hour| hour.first())
        .map(|cell| clock.format(cell.start, "%H  "))
        .collect();
    let line = |room: &RoomDay| {
        [room.room.clone(), hours.concat().into_iter().map(|cell| mark(room, cell)).collect()]
    };
    say("")?;
    table([[String::new(), ruler]].into_iter().chain(rooms.iter().map(line)), 2)?;
    say("")?;
    say("# booked   . free")?;

    let bookings = rooms.iter().flat_map(|room| &room.busy).flat_map(|busy| busy.booking.clone());
    let time =
        |time: Interval| [time.start, time.end].map(|at| clock.format(at, "%H:%M")).join("-");
    Ok(table(bookings.map(|it| [it.room, time(it.time), it.member, it.id, it.title]), 5)?)
}

fn cells(day: Interval) -> Vec<Interval> {
    let next = |start: &Timestamp| start.checked_add(CELL).ok();
    let edges: Vec<Timestamp> =
        std::iter::successors(Some(day.start), next).take_while(|edge| *edge <= day.end).collect();
    edges.windows(2).map(|pair| Interval { start: pair[0], end: pair[1] }).collect()
}

fn mark(room: &RoomDay, cell: Interval) -> char {
    if room.busy.iter().any(|busy| busy.time.overlaps(cell)) {
        '#'
    } else if room.free.iter().any(|time| time.overlaps(cell)) {
        '.'
    } else {
        ' '
    }
}
