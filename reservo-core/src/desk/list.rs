//! Listing bookings, a page at a time.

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
        let during = self.read_period(request)?;
        let filter = Filter {
            member: self.visible_member(),
            room: non_blank(&request.room),
            after: non_blank(&request.cursor).map(read_cursor).transpose()?,
            // The one too many shows whether another page follows.
            limit: Some(PAGE_SIZE + 1),
            ..Filter::confirmed(during)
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
        let mut next_cursor = None;
        if bookings.len() > PAGE_SIZE {
            bookings.truncate(PAGE_SIZE);
            next_cursor = bookings.last().map(cursor_after);
        }
        Ok(Page { bookings, next_cursor })
    }

    fn read_period(&self, request: &ListRequest) -> Result<Interval, Error> {
        let clock = &self.venue.clock;
        let start = match non_blank(&request.from) {
            Some(text) => clock.read_span("from", text)?.start,
            None => self.now,
        };
        let end = match non_blank(&request.to) {
            Some(text) => clock.read_span("to", text)?.end,
            None => Timestamp::MAX,
        };
        if end < start {
            let start = clock.rfc3339(start);
            return Err(Error::invalid(format!(
                "`to` is before `from`, which is {start}. Give an earlier `from`."
            )));
        }
        Ok(Interval { start, end })
    }
}

/// A cursor has the start and the id of the last booking of its page.
fn cursor_after(last: &Booking) -> String {
    format!("{:x}.{}", last.time.start.as_second(), last.id)
}

fn read_cursor(cursor: &str) -> Result<(i64, String), Error> {
    if let Some((start, id)) = cursor.trim().split_once('.')
        && let Ok(start) = i64::from_str_radix(start, 16)
        && id.starts_with("bk_")
        && !id.contains(char::is_control)
    {
        return Ok((start, id.to_owned()));
    }
    Err(Error::invalid(format!(
        "`cursor` cannot be {}. Pass the `next_cursor` of the page before, or none.",
        Quoted(cursor)
    )))
}
