//! Listing bookings.

use jiff::Timestamp;

use super::{Desk, non_blank};
use crate::{Booking, Error, Interval, error::Quoted, store::Filter};

const PAGE_SIZE: usize = 50;

/// Which bookings to list, as the member wrote it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ListRequest {
    /// Those that end after this date begins, or after this time. By default, now.
    pub from: Option<String>,
    /// Those that start before this date ends, or before this time.
    pub to: Option<String>,
    /// Those in this room.
    pub room: Option<String>,
    /// Where the page before ended.
    pub cursor: Option<String>,
}

/// Some confirmed bookings, earliest first.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Page {
    /// The bookings.
    pub bookings: Vec<Booking>,
    /// Where the next page starts, if there is one.
    pub next_cursor: Option<String>,
}

impl Desk<'_> {
    /// The member's confirmed bookings; everyone's, for an operator.
    pub fn list(&self, request: &ListRequest) -> Result<Page, Error> {
        let clock = &self.venue.clock;
        let span = |name, text| non_blank(text).map(|text| clock.read_span(name, text)).transpose();
        let start = span("from", &request.from)?.map_or(self.now, |span| span.start);
        let end = span("to", &request.to)?.map_or(Timestamp::MAX, |span| span.end);
        if end < start {
            let start = clock.rfc3339(start);
            return Err(Error::invalid(format!(
                "`to` is before `from`, which is {start}. Give an earlier `from`."
            )));
        }
        let filter = Filter {
            member: (!self.member.operator).then_some(&self.member.email),
            room: non_blank(&request.room),
            after: non_blank(&request.cursor).map(read_cursor).transpose()?,
            limit: Some(PAGE_SIZE + 1),
            ..Filter::confirmed(Interval { start, end })
        };

        let mut bookings = self.store.read(|tx| {
            // A room that has left the venue still has its bookings.
            if let Some(room) = filter.room
                && let Err(unknown) = self.venue.room(room)
                && !tx.was_booked(room)?
            {
                return Err(unknown);
            }
            tx.matching(&filter)
        })?;
        let has_more = bookings.len() > PAGE_SIZE;
        bookings.truncate(PAGE_SIZE);
        let next_cursor = bookings
            .last()
            .filter(|_| has_more)
            .map(|last| format!("{:x}.{}", last.time.start.as_second(), last.id));
        Ok(Page { bookings, next_cursor })
    }
}

/// The start and the id of the last booking of the page before.
fn read_cursor(cursor: &str) -> Result<(i64, String), Error> {
    let read = || {
        let (start, id) = cursor.trim().split_once('.')?;
        let is_id = id.starts_with("bk_") && !id.contains(char::is_control);
        Some((i64::from_str_radix(start, 16).ok().filter(|_| is_id)?, id.to_owned()))
    };
    read().ok_or_else(|| {
        Error::invalid(format!(
            "`cursor` cannot be {}. Pass the `next_cursor` of the page before, or none.",
            Quoted(cursor)
        ))
    })
}
