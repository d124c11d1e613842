//! The queries on events. Writers take turns, so events are numbered in the order in which they
//! became visible.

use jiff::Timestamp;

use super::{
    Transaction,
    sql::{Row, damaged},
};
use crate::{Action, Booking, Bookmark, Error, Event, Money, Touch};

/// How far back the first look for news goes, in events.
const MAX_RECENT_EVENTS: i64 = 1000;

impl Transaction<'_> {
    /// Adds to a booking's history. There is no `old` for a new booking.
    pub(super) fn insert_event(
        &mut self,
        old: Option<&Booking>,
        new: &Booking,
        actor: &str,
        now: Timestamp,
    ) -> Result<(), Error> {
        let action = match (old, new.cancellation) {
            (None, _) => Action::Booked,
            (_, None) => Action::Changed,
            (_, Some(_)) => Action::Cancelled,
        };
        let statement = "
            INSERT INTO events (
                id, booking, at, actor, action, room, starts, ends, price,
                old_room, old_starts, old_ends
            ) VALUES (
                (SELECT COALESCE(MAX(id), 0) + 1 FROM events), ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8,
                ?9, ?10, ?11
            )";
        let values = [
            new.id.as_str().into(),
            now.into(),
            actor.into(),
            action.to_string().into(),
            new.room.as_str().into(),
            new.time.start.into(),
            new.time.end.into(),
            new.price.minor().into(),
            old.map(|old| old.room.as_str()).into(),
            old.map(|old| old.time.start).into(),
            old.map(|old| old.time.end).into(),
        ];
        self.execute(statement, &values)
    }

    pub(crate) fn events_of(&mut self, booking: &Booking) -> Result<Vec<Event>, Error> {
        let statement = "
            SELECT at, actor, action, room, starts, ends, price
            FROM events WHERE booking = ?1 ORDER BY id";
        self.query(statement, &[booking.id.as_str().into()], |mut row| {
            Ok(Event {
                at: row.time()?,
                actor: row.text()?,
                action: read_action(&mut row)?,
                room: row.text()?,
                time: row.interval()?,
                price: Money::new(row.integer()?, booking.price.currency()),
            })
        })
    }

    /// What events after `bookmark` touched, and the number of the last event.
    pub(crate) fn touched_since(
        &mut self,
        bookmark: &Bookmark,
    ) -> Result<(Vec<Touch>, i64), Error> {
        let last = self.integer("SELECT MAX(id) FROM events")?;
        let statement = "
            SELECT b.id, b.member, e.action, e.room, e.starts, e.ends,
                e.old_room, e.old_starts, e.old_ends
            FROM events e JOIN bookings b ON b.id = e.booking
            WHERE e.id > ?1 AND e.at >= ?2";
        let values = match bookmark.last_event {
            Some(seen) => [seen.into(), Timestamp::MIN.into()],
            None => [(last - MAX_RECENT_EVENTS).into(), bookmark.since.into()],
        };
        let by_event = self.query(statement, &values, read_touches)?;
        Ok((by_event.concat(), last))
    }
}

/// What one event touched. A move touches the room and time that it left too.
fn read_touches(mut row: Row) -> Result<Vec<Touch>, Error> {
    let booking_id = row.text()?;
    let member = row.text()?;
    let action = read_action(&mut row)?;
    let room = row.text()?;
    let time = row.interval()?;
    let new = Touch { booking_id, member, room, time, is_public: true };

    let Some(old_room) = row.optional(Row::text)? else { return Ok(vec![new]) };
    let old = Touch { room: old_room, time: row.interval()?, ..new.clone() };
    if old != new {
        return Ok(vec![old, new]);
    }
    // A change that moves nothing, such as a new title, is not seen by other members.
    Ok(vec![Touch { is_public: action != Action::Changed, ..new }])
}

fn read_action(row: &mut Row) -> Result<Action, Error> {
    let stored = row.text()?;
    [Action::Booked, Action::Changed, Action::Cancelled]
        .into_iter()
        .find(|action| action.to_string() == stored)
        .ok_or_else(|| damaged("an action is unknown"))
}
