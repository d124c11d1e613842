//! What a long history costs: searching, booking and listing with a thousand past bookings and with
//! a million.
//!
//! The two databases take turns call by call, so that both meet the same machine.

use std::{
    error::Error,
    hint::black_box,
    path::Path,
    time::{Duration, Instant},
};

use jiff::{Timestamp, ToSpan, civil::date, tz::TimeZone};
use reservo_core::{BookingRequest, Desk, ListRequest, MemberDetails, Search, Store, Venue};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Call = fn(&Desk<'_>, i64) -> Outcome;

const ROOMS: i64 = 20;
const CALLS: i64 = 1000;
const MEMBER: &str = "ana@example.com";

fn main() -> Outcome {
    let room = |number| format!("[[rooms]]\nname = 'r{number}'\ncapacity = 4\nrate_cents = 1000\n");
    let venue_file: String = (0..ROOMS).map(room).collect();
    let venue = Venue::parse(&venue_file, TimeZone::UTC)?;
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let now = "2027-01-18T00:00Z".parse()?;
    let short = history(&folder.path().join("short.db"), &venue, now, 1_000)?;
    let long = history(&folder.path().join("long.db"), &venue, now, 1_000_000)?;

    println!("{:<28}{:>12}{:>12}{:>8}", "median of 1,000 calls", "1,000", "1,000,000", "ratio");
    let calls: [(&str, Option<&str>, Call); 4] = [
        ("book_room", Some(MEMBER), book),
        ("find_rooms", Some(MEMBER), find),
        ("list_bookings", Some(MEMBER), list),
        ("list_bookings, an operator", None, list),
    ];
    for (name, member, call) in calls {
        let mut times: [Vec<Duration>; 2] = Default::default();
        for round in 0..CALLS {
            for (store, times) in [&short, &long].into_iter().zip(&mut times) {
                let began = Instant::now();
                let mut desk = Desk::operator(&venue, store, now);
                if let Some(member) = member {
                    desk = desk.as_member(member)?;
                }
                call(&desk, round)?;
                times.push(began.elapsed());
            }
        }
        let [short, long] = times.map(median);
        println!("{name:<28}{short:>12.0?}{long:>12.0?}{:>8.2}", long.div_duration_f64(short));
    }
    Ok(())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

/// A database in which the member has had every room, hour after hour, for `count` bookings up to
/// `now`.
fn history(path: &Path, venue: &Venue, now: Timestamp, count: i64) -> Outcome<Store> {
    Desk::operator(venue, &Store::sqlite(path), now)
        .add_member(MEMBER, &MemberDetails::default())?;
    rusqlite::Connection::open(path)?.execute_batch(&format!(
        "PRAGMA cache_size = -400000;
         WITH RECURSIVE numbers(n) AS (
             SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count}
         )
         INSERT INTO bookings (
             id, member, room, room_key, starts, ends,
             title, price, currency, terms, booked_at, notice_from
         )
         SELECT 'bk_' || lower(hex(randomblob(8))), '{MEMBER}', room, room, starts, starts + 3600,
             'Meeting', 1000, 'USD', '1440:100', 0, starts
         FROM (
             SELECT 'r' || (n % {ROOMS}) AS room,
                 {now} - 3600 * (({count} - 1 - n) / {ROOMS} + 1) AS starts
             FROM numbers
         );
         INSERT INTO events (booking, at, actor, action, room, starts, ends, price)
         SELECT id, booked_at, member, 'booked', room, starts, ends, price FROM bookings;",
        now = now.as_second()
    ))?;
    Ok(Store::sqlite(path))
}

fn day(round: i64) -> String {
    (date(2027, 1, 19) + (round / ROOMS).days()).to_string()
}

fn book(desk: &Desk<'_>, round: i64) -> Outcome {
    let room = format!("r{}", round % ROOMS);
    let start = format!("{}T10:00", day(round));
    black_box(desk.book(&BookingRequest::new(room, start, 1.0))?);
    Ok(())
}

fn find(desk: &Desk<'_>, round: i64) -> Outcome {
    let mut search = Search::new(3.0);
    search.date = Some(day(round));
    black_box(desk.find(&search)?);
    Ok(())
}

fn list(desk: &Desk<'_>, _: i64) -> Outcome {
    black_box(desk.list(&ListRequest::default())?);
    Ok(())
}
