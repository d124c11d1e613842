//! Bookings that are on disk before they are acknowledged, beside what the disk allows.

use std::time::Instant;

use anyhow::{Result, ensure};
use bench::{
    pipe::Pipe,
    work::{self, ROOMS, STATELESS},
};
use jiff::{Timestamp, ToSpan, tz::TimeZone};
use rusqlite::Connection;
use serde_json::json;

use crate::{
    measure::{ROUNDS, heading, median, over_pipe},
    rivals::{Programs, Rival},
};

const IN_A_ROUND: usize = 600;
/// Each of the three rooms, for each of twelve hours.
const IN_A_DAY: usize = 36;

pub(crate) fn run(programs: &Programs<'_>) -> Result<()> {
    let mut reservo = Pipe::start(&mut programs.command(Rival::Reservo, false)?, STATELESS)?;
    let bare = Connection::open(programs.scratch.path().join("bare.db"))?;
    bare.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE numbers (number INTEGER)")?;
    let mut insert = bare.prepare("INSERT INTO numbers VALUES (1)")?;

    let (mut bookings, mut commits, today) =
        (Vec::new(), Vec::new(), TimeZone::UTC.to_datetime(Timestamp::now()).date());
    for round in 0..ROUNDS {
        let wish = |id: usize| {
            let slot = round * IN_A_ROUND + id;
            let start = format!(
                "{}T{:02}:00",
                today + (2 + (slot / IN_A_DAY) as i64).days(),
                8 + slot % IN_A_DAY / 3
            );
            work::call(
                id,
                "book_room",
                json!({ "room": ROOMS[slot % 3].0, "start": start, "hours": 1 }),
            )
        };
        let requests: Vec<_> = (0..IN_A_ROUND).map(wish).collect();
        let sample = over_pipe(&mut reservo, &requests, 1, |_, result| {
            ensure!(
                result["structuredContent"]["already_booked"] == false,
                "no new booking: {result}"
            );
            Ok(())
        })?;
        bookings.push(sample.per_second);

        let started = Instant::now();
        (0..IN_A_ROUND).try_for_each(|_| insert.execute([]).map(drop))?;
        commits.push(IN_A_ROUND as f64 / started.elapsed().as_secs_f64());
    }
    let (bookings, commits) = (median(bookings), median(commits));
    heading(&["Durable bookings a second", "SQLite's bare commits a second", "Ratio"]);
    println!("| {bookings:.0} | {commits:.0} | {:.2} |", bookings / commits);
    Ok(())
}
