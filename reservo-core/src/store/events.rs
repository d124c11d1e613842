//! The queries on events. Writers take turns, so events are numbered in the order in which they became visible.

use jiff::Timestamp;

use super::{
    Transaction,
    sql::{Row, damaged},
};
use crate::{Action, Booking, Bookmark, Error, Event, Money, Touch};

/// How far back the first look for news goes, in events.
const MAX_RECENT_EVENTS: i64 = 1000;

impl Transaction<'_> {
    pub(super) fn record(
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
        let statement = "INSERT INTO events (id, booking, at, actor, action, room, starts, ends, price, old_room, old_starts, old_ends)
                         VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM events), ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)";
        let values = [
            new.id.as_str().into(),
            now.into(),
            actor.into(),
            action.to_string().into(),
            new.room.as_str().into(),
            new.time.start.into(),
            new.time.end.into(),
            new.price.minor().into(),
            old.map(|it| it.room.as_str()).into(),
            old.map(|it| it.time.start).into(),
            old.map(|it| it.time.end).into(),
        ];
        self.0.query(statement, &values).map(drop)
    }

    pub(crate) fn events_of(&mut self, booking: &Booking) -> Result<Vec<Event>, Error> {
        let statement = "SELECT at, actor, action, room, starts, ends, price FROM events WHERE booking = ?1 ORDER BY id";
        let read = |mut row: Row| {
            let (at, actor, action, room) =
                (row.time()?, row.text()?, action(&mut row)?, row.text()?);
            let (time, price) =
                (row.interval()?, Money::new(row.integer()?, booking.price.currency()));
            Ok(Event { at, actor, action, room, time, price })
        };
        self.0.query(statement, &[booking.id.as_str().into()])?.into_iter().map(read).collect()
    }

    /// What events after `bookmark` touched, and the number of the last event.
    pub(crate) fn touched_since(
        &mut self,
        bookmark: &Bookmark,
    ) -> Result<(Vec<Touch>, i64), Error> {
        let last = self.integer("SELECT MAX(id) FROM events")?;
        let (after, since) = bookmark
            .last_event
            .map_or((last - MAX_RECENT_EVENTS, bookmark.since), |seen| (seen, Timestamp::MIN));
        let statement = "SELECT b.id, b.member, e.action, e.room, e.starts, e.ends, e.old_room, e.old_starts, e.old_ends
                         FROM events e JOIN bookings b ON b.id = e.booking WHERE e.id > ?1 AND e.at >= ?2";
        let mut touched = Vec::new();
        for mut row in self.0.query(statement, &[after.into(), since.into()])? {
            let (booking_id, member, action) = (row.text()?, row.text()?, action(&mut row)?);
            let mut touch = Touch {
                booking_id,
                member,
                room: row.text()?,
                time: row.interval()?,
                is_public: true,
            };
            if let Some(room) = row.optional(Row::text)? {
                let old = Touch { room, time: row.interval()?, ..touch.clone() };
                touch.is_public = action != Action::Changed || old != touch;
                touched.extend((old.time != touch.time || old.room != touch.room).then_some(old));
            }
            touched.push(touch);
        }
        Ok((touched, last))
    }
}

fn action(row: &mut Row) -> Result<Action, Error> {
    let (stored, all) = (row.text()?, [Action::Booked, Action::Changed, Action::Cancelled]);
    all.into_iter()
        .find(|it| it.to_string() == stored)
        .ok_or_else(|| damaged("an action is unknown"))
}
