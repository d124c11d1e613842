//! The queries on bookings. Each reads through an index, so that its cost does not grow with the
//! past.

use jiff::Timestamp;

use super::{
    Transaction,
    sql::{Row, Value, damaged},
};
use crate::{Booking, Cancellation, Currency, Error, Interval, Money, Terms, name::fold};

/// The columns in the order in which [`read_booking`] takes them.
const SELECT: &str = "
    SELECT id, member, room, starts, ends, title, price, currency, terms, cancelled_at, refund,
        notice_from, series, revision, changed_at, occurrence, utc_offset, slot_minutes,
        shortest_minutes
    FROM bookings";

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
        let clause = "
            WHERE room_key = ?1 AND cancelled_at IS NULL AND ends > ?2 AND starts < ?3
                AND starts >= COALESCE((
                    SELECT MAX(starts) FROM bookings
                    WHERE room_key = ?1 AND cancelled_at IS NULL AND starts <= ?2
                ), ?2)
            ORDER BY starts";
        self.bookings(clause, &[fold(room).into(), time.start.into(), time.end.into()])
    }

    /// Earliest first.
    pub(crate) fn matching(&mut self, filter: &Filter<'_>) -> Result<Vec<Booking>, Error> {
        let during = filter.during;
        let longest =
            self.integer("SELECT ends - starts FROM bookings ORDER BY ends - starts DESC LIMIT 1")?;
        // No booking that starts earlier than this can still be running.
        let earliest = during.start.as_second() - longest;
        let (after_start, after_id) = match &filter.after {
            Some((start, id)) if *start >= earliest => (*start, id.as_str()),
            _ => (earliest, ""),
        };

        let mut clause = "WHERE starts >= ?1 AND (starts > ?1 OR id > ?2)".to_owned();
        clause += " AND ends > ?3 AND starts < ?4";
        let mut values =
            vec![after_start.into(), after_id.into(), during.start.into(), during.end.into()];
        if let Some(member) = filter.member {
            values.push(member.into());
            clause += &format!(" AND member = ?{}", values.len());
        }
        if let Some(room) = filter.room {
            values.push(fold(room).into());
            clause += &format!(" AND room_key = ?{}", values.len());
        }
        if !filter.cancelled_too {
            clause += " AND cancelled_at IS NULL";
        }
        clause += " ORDER BY starts, id";
        if let Some(limit) = filter.limit {
            clause += &format!(" LIMIT {limit}");
        }
        self.bookings(&clause, &values)
    }

    pub(crate) fn was_booked(&mut self, room: &str) -> Result<bool, Error> {
        let clause = "WHERE room_key = ?1 AND cancelled_at IS NULL LIMIT 1";
        let found = self.bookings(clause, &[fold(room).into()])?;
        Ok(!found.is_empty())
    }

    pub(crate) fn insert(
        &mut self,
        booking: &Booking,
        actor: &str,
        now: Timestamp,
    ) -> Result<(), Error> {
        let statement = "
            INSERT INTO bookings (
                id, room, room_key, starts, ends, title, price, cancelled_at, refund, notice_from,
                revision, changed_at, utc_offset,
                member, currency, terms, series, booked_at, occurrence, slot_minutes,
                shortest_minutes
            ) VALUES (
                ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13,
                ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21
            )";
        let mut values = changeable_values(booking);
        values.extend([
            booking.member.as_str().into(),
            booking.price.currency().code().into(),
            booking.terms.encode().into(),
            booking.series.clone().into(),
            now.into(),
            booking.occurrence.into(),
            booking.slot_minutes.into(),
            booking.shortest_minutes.into(),
        ]);
        self.execute(statement, &values)?;
        self.insert_event(None, booking, actor, now)
    }

    pub(crate) fn update(
        &mut self,
        old: &Booking,
        new: &Booking,
        actor: &str,
        now: Timestamp,
    ) -> Result<(), Error> {
        let statement = "
            UPDATE bookings
            SET room = ?2, room_key = ?3, starts = ?4, ends = ?5, title = ?6, price = ?7,
                cancelled_at = ?8, refund = ?9, notice_from = ?10, revision = ?11,
                changed_at = ?12, utc_offset = ?13
            WHERE id = ?1";
        self.execute(statement, &changeable_values(new))?;
        self.insert_event(Some(old), new, actor, now)
    }

    pub(super) fn bookings(
        &mut self,
        clause: &str,
        values: &[Value],
    ) -> Result<Vec<Booking>, Error> {
        self.query(&format!("{SELECT} {clause}"), values, read_booking)
    }
}

/// The id, and then every column that can change.
fn changeable_values(booking: &Booking) -> Vec<Value> {
    vec![
        booking.id.as_str().into(),
        booking.room.as_str().into(),
        fold(&booking.room).into(),
        booking.time.start.into(),
        booking.time.end.into(),
        booking.title.as_str().into(),
        booking.price.minor().into(),
        booking.cancellation.map(|cancellation| cancellation.at).into(),
        booking.cancellation.map(|cancellation| cancellation.refund.minor()).into(),
        booking.notice_from.into(),
        booking.revision.into(),
        booking.changed_at.into(),
        booking.utc_offset.into(),
    ]
}

/// Each call takes the row's next column, so the order is that of [`SELECT`].
fn read_booking(mut row: Row) -> Result<Booking, Error> {
    let id = row.text()?;
    let member = row.text()?;
    let room = row.text()?;
    let time = row.interval()?;
    let title = row.text()?;
    let price = read_price(&mut row)?;
    let terms = Terms::decode(&row.text()?);
    Ok(Booking {
        id,
        member,
        room,
        time,
        title,
        price,
        terms: terms.ok_or_else(|| damaged("cancellation terms are unreadable"))?,
        cancellation: read_cancellation(&mut row, price.currency())?,
        notice_from: row.time()?,
        series: row.optional(Row::text)?,
        revision: row.integer()?,
        changed_at: row.time()?,
        occurrence: row.optional(Row::time)?,
        utc_offset: row.optional(Row::integer)?,
        slot_minutes: row.integer()?,
        shortest_minutes: row.integer()?,
    })
}

fn read_price(row: &mut Row) -> Result<Money, Error> {
    let minor = row.integer()?;
    let code = row.text()?;
    let currency = Currency::from_code(&code).ok_or_else(|| damaged("a currency is unknown"))?;
    Ok(Money::new(minor, currency))
}

fn read_cancellation(row: &mut Row, currency: Currency) -> Result<Option<Cancellation>, Error> {
    let at = row.optional(Row::time)?;
    let refund = row.optional(Row::integer)?;
    Ok(match (at, refund) {
        (Some(at), Some(refund)) => Some(Cancellation { at, refund: Money::new(refund, currency) }),
        _ => None,
    })
}
