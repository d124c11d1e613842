//! Bookings as CSV.

use std::io;

use crate::{Booking, Clock, escape_invisible};

pub(super) const HEAD: &str =
    "booking_id,member,room,start,end,hours,title,status,currency,price,refund,owed,series_id\r\n";

pub(super) fn row(booking: &Booking, clock: &Clock) -> io::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .buffer_capacity(512)
        .from_writer(Vec::new());
    csv.write_record([
        booking.id.clone(),
        escape_formulas(&booking.member),
        escape_formulas(&booking.room),
        clock.rfc3339(booking.time.start),
        clock.rfc3339(booking.time.end),
        booking.time.hours().to_string(),
        escape_formulas(&booking.title),
        booking.status().to_string(),
        booking.price.currency().code().to_owned(),
        booking.price.decimal(),
        booking.price.minus(booking.owed()).decimal(),
        booking.owed().decimal(),
        booking.series.clone().unwrap_or_default(),
    ])?;
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Numbers
/// are ours, and are left alone.
///
/// One that splits on another separator than the comma sees none of our quotes, so for it a cell
/// also starts after each such separator and each line break inside the text.
fn escape_formulas(text: &str) -> String {
    let mut safe = String::new();
    let mut at_cell_start = true;
    for character in escape_invisible(text).chars() {
        if at_cell_start && "=+-@＝＋－＠".contains(character) {
            safe.push('\'');
        }
        safe.push(character);
        let is_padding = character == '"' || character.is_whitespace();
        at_cell_start = ";|\t\r\n".contains(character) || (at_cell_start && is_padding);
    }
    safe
}
