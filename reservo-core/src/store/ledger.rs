//! The queries on bookings. Each reads through an index, so that its cost does not grow with the past.

use jiff::Timestamp;

use super::sql::{Cell, Row, Sql, damaged};
use crate::{Booking, Cancellation, Currency, Error, Interval, Money, Terms, name::fold};

const SELECT: &str = "SELECT id, member, room, starts, ends, title, price, currency, terms, cancelled_at, refund FROM bookings";

/// The database, inside a transaction.
pub(crate) struct Ledger<'a>(pub(super) &'a mut dyn Sql);

/// Which bookings to read.
pub(crate) struct Filter<'a> {
    /// Those that overlap this.
    pub(crate) during: Interval,
    pub(crate) member: Option<&'a str>,
    pub(crate) room: Option<&'a str>,
    /// Those after this start and id.
    pub(crate) after: Option<(i64, String)>,
    pub(crate) most: usize,
}

impl Ledger<'_> {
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

    /// Confirmed bookings, earliest first.
    pub(crate) fn confirmed(&mut self, filter: &Filter<'_>) -> Result<Vec<Booking>, Error> {
        // No booking that starts earlier than this can still be running.
        let earliest = filter.during.start.as_second() - self.longest()?;
        let after = filter.after.clone().filter(|(start, _)| *start >= earliest);
        let (from, after_id) = after.unwrap_or((earliest, String::new()));
        let mut clause = "WHERE cancelled_at IS NULL AND starts >= ?1 AND (starts > ?1 OR id > ?2) AND ends > ?3 AND starts < ?4".to_owned();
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
        self.bookings(&format!("{clause} ORDER BY starts, id LIMIT {}", filter.most), &values)
    }

    pub(crate) fn was_booked(&mut self, room: &str) -> Result<bool, Error> {
        Ok(!self
            .bookings("WHERE room_key = ?1 AND cancelled_at IS NULL LIMIT 1", &[fold(room).into()])?
            .is_empty())
    }

    pub(crate) fn insert(&mut self, booking: &Booking, now: Timestamp) -> Result<(), Error> {
        let statement = "INSERT INTO bookings (id, room, room_key, starts, ends, title, price, cancelled_at, refund,
                                               member, currency, terms, booked_at)
                         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)";
        let fixed = [
            booking.member.as_str().into(),
            booking.price.currency().code().into(),
            booking.terms.encode().into(),
            now.into(),
        ];
        self.0.query(statement, &[changeable(booking), fixed.into()].concat()).map(drop)
    }

    pub(crate) fn update(&mut self, booking: &Booking) -> Result<(), Error> {
        let statement = "UPDATE bookings SET room = ?2, room_key = ?3, starts = ?4, ends = ?5, title = ?6, price = ?7,
                                             cancelled_at = ?8, refund = ?9 WHERE id = ?1";
        self.0.query(statement, &changeable(booking)).map(drop)
    }

    /// The length of the longest booking ever made, in seconds.
    fn longest(&mut self) -> Result<i64, Error> {
        let longest = self
            .0
            .query("SELECT ends - starts FROM bookings ORDER BY ends - starts DESC LIMIT 1", &[])?;
        longest.into_iter().next().map_or(Ok(0), |mut row| row.integer())
    }

    fn bookings(&mut self, clause: &str, values: &[Cell]) -> Result<Vec<Booking>, Error> {
        self.0.query(&format!("{SELECT} {clause}"), values)?.into_iter().map(read).collect()
    }
}

/// The id, and then every column that can change.
fn changeable(booking: &Booking) -> Vec<Cell> {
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
    ]
}

fn read(mut row: Row) -> Result<Booking, Error> {
    let (id, member, room) = (row.text()?, row.text()?, row.text()?);
    let (time, title) = (Interval { start: row.time()?, end: row.time()? }, row.text()?);
    let (price, currency) = (row.integer()?, Currency::from_code(&row.text()?));
    let currency = currency.ok_or_else(|| damaged("a currency is unknown"))?;
    let terms =
        Terms::decode(&row.text()?).ok_or_else(|| damaged("cancellation terms are unreadable"))?;
    let cancellation = row.optional(Row::time)?.zip(row.optional(Row::integer)?);
    let cancellation =
        cancellation.map(|(at, refund)| Cancellation { at, refund: Money::new(refund, currency) });
    Ok(Booking {
        id,
        member,
        room,
        time,
        title,
        price: Money::new(price, currency),
        terms,
        cancellation,
    })
}
