//! The queries on bookings. Each reads through an index, so that its cost does not grow with the past.

use jiff::Timestamp;

use super::sql::{Row, Sql, Value, damaged};
use crate::{Booking, Cancellation, Currency, Error, Interval, Money, Terms, name::fold};

const SELECT: &str = "SELECT id, member, room, starts, ends, title, price, currency, terms, cancelled_at, refund, notice_from, series, revision,
    changed_at, occurrence, utc_offset, slot_minutes, shortest_minutes FROM bookings";

/// The database, inside a transaction.
pub(crate) struct Transaction<'a>(pub(super) &'a mut dyn Sql);

/// Which bookings to read.
pub(crate) struct Filter<'a> {
    /// Those that overlap this.
    pub(crate) during: Interval,
    pub(crate) member: Option<&'a str>,
    pub(crate) room: Option<&'a str>,
    /// Those after this start and id.
    pub(crate) after: Option<(i64, String)>,
    pub(crate) cancelled_too: bool,
    pub(crate) limit: Option<usize>,
}

impl Filter<'_> {
    pub(crate) fn confirmed(during: Interval) -> Self {
        Self { during, member: None, room: None, after: None, cancelled_too: false, limit: None }
    }
}

impl Transaction<'_> {
    pub(crate) fn booking(&mut self, id: &str) -> Result<Option<Booking>, Error> {
        Ok(self.bookings("WHERE id = ?1", &[id.into()])?.pop())
    }

    /// The confirmed bookings of `room` that overlap `time`, earliest first.
    pub(crate) fn confirmed_in_room(
        &mut self,
        room: &str,
        time: Interval,
    ) -> Result<Vec<Booking>, Error> {
        // They do not overlap each other, so at most one that starts earlier reaches into `time`.
        let clause = "WHERE room_key = ?1 AND cancelled_at IS NULL AND ends > ?2 AND starts < ?3 AND starts >= COALESCE(
                (SELECT MAX(starts) FROM bookings WHERE room_key = ?1 AND cancelled_at IS NULL AND starts <= ?2), ?2
            ) ORDER BY starts";
        self.bookings(clause, &[fold(room).into(), time.start.into(), time.end.into()])
    }

    /// Earliest first.
    pub(crate) fn matching(&mut self, filter: &Filter<'_>) -> Result<Vec<Booking>, Error> {
        // No booking that starts earlier than this can still be running.
        let earliest = filter.during.start.as_second()
            - self.integer(
                "SELECT ends - starts FROM bookings ORDER BY ends - starts DESC LIMIT 1",
            )?;
        let after = filter.after.clone().filter(|(start, _)| *start >= earliest);
        let (from, after_id) = after.unwrap_or((earliest, String::new()));
        let mut clause =
            "WHERE starts >= ?1 AND (starts > ?1 OR id > ?2) AND ends > ?3 AND starts < ?4"
                .to_owned();
        let mut values = vec![
            from.into(),
            after_id.into(),
            filter.during.start.into(),
            filter.during.end.into(),
        ];
        for (column, value) in
            [("member", filter.member.map(str::to_owned)), ("room_key", filter.room.map(fold))]
        {
            if let Some(value) = value {
                values.push(value.into());
                clause += &format!(" AND {column} = ?{}", values.len());
            }
        }
        let confirmed = if filter.cancelled_too { "" } else { "AND cancelled_at IS NULL" };
        let limit = filter.limit.map(|limit| format!("LIMIT {limit}")).unwrap_or_default();
        self.bookings(&format!("{clause} {confirmed} ORDER BY starts, id {limit}"), &values)
    }

    pub(crate) fn was_booked(&mut self, room: &str) -> Result<bool, Error> {
        Ok(!self
            .bookings("WHERE room_key = ?1 AND cancelled_at IS NULL LIMIT 1", &[fold(room).into()])?
            .is_empty())
    }

    pub(crate) fn insert(
        &mut self,
        booking: &Booking,
        actor: &str,
        now: Timestamp,
    ) -> Result<(), Error> {
        let statement = "INSERT INTO bookings (id, room, room_key, starts, ends, title, price, cancelled_at, refund,
                             notice_from, revision, changed_at, utc_offset,
                             member, currency, terms, series, booked_at, occurrence, slot_minutes, shortest_minutes)
                         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21)";
        let fixed = [
            booking.member.as_str().into(),
            booking.price.currency().code().into(),
            booking.terms.encode().into(),
            booking.series.clone().into(),
            now.into(),
            booking.occurrence.into(),
            booking.slot_minutes.into(),
            booking.shortest_minutes.into(),
        ];
        self.0.query(statement, &[changeable(booking), fixed.into()].concat())?;
        self.record(None, booking, actor, now)
    }

    pub(crate) fn update(
        &mut self,
        old: &Booking,
        new: &Booking,
        actor: &str,
        now: Timestamp,
    ) -> Result<(), Error> {
        let statement = "UPDATE bookings SET room = ?2, room_key = ?3, starts = ?4, ends = ?5, title = ?6, price = ?7,
                             cancelled_at = ?8, refund = ?9, notice_from = ?10, revision = ?11,
                             changed_at = ?12, utc_offset = ?13 WHERE id = ?1";
        self.0.query(statement, &changeable(new))?;
        self.record(Some(old), new, actor, now)
    }

    /// Reads the whole database for damage.
    pub(crate) fn verify(&mut self) -> Result<(), Error> {
        self.0.verify()
    }

    /// The one number that `statement` gives, or 0 if it gives none.
    pub(super) fn integer(&mut self, statement: &str) -> Result<i64, Error> {
        let row = self.0.query(statement, &[])?.pop();
        Ok(row.map_or(Ok(None), |mut row| row.optional(Row::integer))?.unwrap_or(0))
    }

    pub(super) fn bookings(
        &mut self,
        clause: &str,
        values: &[Value],
    ) -> Result<Vec<Booking>, Error> {
        self.0.query(&format!("{SELECT} {clause}"), values)?.into_iter().map(read).collect()
    }
}

/// The id, and then every column that can change.
fn changeable(booking: &Booking) -> Vec<Value> {
    vec![
        booking.id.as_str().into(),
        booking.room.as_str().into(),
        fold(&booking.room).into(),
        booking.time.start.into(),
        booking.time.end.into(),
        booking.title.as_str().into(),
        booking.price.minor().into(),
        booking.cancellation.map(|it| it.at).into(),
        booking.cancellation.map(|it| it.refund.minor()).into(),
        booking.notice_from.into(),
        booking.revision.into(),
        booking.changed_at.into(),
        booking.utc_offset.into(),
    ]
}

fn read(mut row: Row) -> Result<Booking, Error> {
    let (id, member, room) = (row.text()?, row.text()?, row.text()?);
    let (time, title) = (row.interval()?, row.text()?);
    let (price, currency) = (row.integer()?, Currency::from_code(&row.text()?));
    let currency = currency.ok_or_else(|| damaged("a currency is unknown"))?;
    let terms =
        Terms::decode(&row.text()?).ok_or_else(|| damaged("cancellation terms are unreadable"))?;
    let cancellation = row.optional(Row::time)?.zip(row.optional(Row::integer)?);
    let cancellation =
        cancellation.map(|(at, refund)| Cancellation { at, refund: Money::new(refund, currency) });
    let (notice_from, series, revision) = (row.time()?, row.optional(Row::text)?, row.integer()?);
    Ok(Booking {
        notice_from,
        series,
        revision,
        id,
        member,
        room,
        time,
        title,
        price: Money::new(price, currency),
        terms,
        cancellation,
        changed_at: row.time()?,
        occurrence: row.optional(Row::time)?,
        utc_offset: row.optional(Row::integer)?,
        slot_minutes: row.integer()?,
        shortest_minutes: row.integer()?,
    })
}
