//! Bookings for others to read: a spreadsheet, a calendar, a month's statement.

mod calendar;
mod sheet;
mod statement;

use std::io::{self, BufWriter, Seek, Write};

use jiff::Timestamp;

pub use self::statement::{Account, Occupancy, Statement};
use crate::{Booking, Desk, Error, ErrorKind, Interval, store::Filter};

/// How many bookings are in memory at once.
const BATCH_SIZE: usize = 1000;
/// An export that is larger waits for its reader in a temporary file.
const MAX_BYTES_IN_MEMORY: usize = 8 << 20;

/// A kind of file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For a spreadsheet.
    Csv,
    /// iCalendar.
    Ics,
}

impl Desk<'_> {
    /// Writes the member's bookings, or for an operator everyone's, cancelled ones included.
    ///
    /// With `month`, written `YYYY-MM`, only those that start in it. `progress` is told how many
    /// are written.
    pub fn export(
        &self,
        format: Format,
        month: Option<&str>,
        mut out: impl Write,
        progress: impl FnMut(usize),
    ) -> Result<(), Error> {
        let during = match month {
            Some(month) => self.venue.clock.read_month(month)?,
            None => Interval::since(Timestamp::MIN),
        };
        // A reader that stalls must not keep a transaction open: SQLite's log would grow for as
        // long.
        let mut spool = tempfile::spooled_tempfile(MAX_BYTES_IN_MEMORY);
        self.write_export(format, during, BufWriter::new(&mut spool), progress)?;
        spool.rewind().map_err(unwritable)?;
        io::copy(&mut spool, &mut out).map_err(unwritable)?;
        out.flush().map_err(unwritable)
    }

    fn write_export(
        &self,
        format: Format,
        during: Interval,
        mut out: impl Write,
        mut progress: impl FnMut(usize),
    ) -> Result<(), Error> {
        let mut write = |bytes: &[u8]| out.write_all(bytes).map_err(unwritable);
        let head = if format == Format::Csv { sheet::HEAD } else { calendar::HEAD };
        write(head.as_bytes())?;
        let mut written = 0;
        self.each_starting_in(during, |booking| {
            written += 1;
            progress(written);
            let entry = match format {
                Format::Csv => sheet::row(booking, &self.venue.clock).map_err(unwritable)?,
                Format::Ics => calendar::event(booking, self.venue, self.now).into_bytes(),
            };
            write(&entry)
        })?;
        if format == Format::Ics {
            if written == 0 {
                write(calendar::FILLER.as_bytes())?;
            }
            write(calendar::TAIL.as_bytes())?;
        }
        out.flush().map_err(unwritable)
    }

    /// One of the member's bookings as an iCalendar file.
    pub fn calendar(&self, id: &str) -> Result<String, Error> {
        let booking = self.booking(id)?;
        let event = calendar::event(&booking, self.venue, self.now);
        Ok([calendar::HEAD, &event, calendar::TAIL].concat())
    }

    /// Every booking that the member may see, from one state of the database.
    fn each_starting_in(
        &self,
        during: Interval,
        mut visit: impl FnMut(&Booking) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut filter = Filter {
            member: self.visible_member(),
            after: Some((during.start.as_second(), String::new())),
            cancelled_too: true,
            limit: Some(BATCH_SIZE),
            ..Filter::confirmed(during)
        };
        self.store.read(|tx| {
            loop {
                let batch = tx.matching(&filter)?;
                batch.iter().try_for_each(&mut visit)?;
                let Some(last) = batch.last() else { return Ok(()) };
                filter.after = Some((last.time.start.as_second(), last.id.clone()));
            }
        })
    }
}

fn unwritable(error: io::Error) -> Error {
    Error::new(ErrorKind::Output, format!("The export cannot be written: {error}."))
}
