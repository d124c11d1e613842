//! Bookings as iCalendar, RFC 5545.
//!
//! The little that is needed is written out, so that an export streams and needs no second library
//! of dates. Times are in UTC, so there is no zone for a reader to get wrong.

use jiff::Timestamp;

use crate::{Booking, Venue, escape_invisible};

const MAX_LINE_BYTES: usize = 75;

pub(super) const HEAD: &str =
    "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Reservo//Reservo//EN\r\n";
pub(super) const TAIL: &str = "END:VCALENDAR\r\n";

/// What a calendar with no bookings holds, since one with no component at all is not valid.
pub(super) const FILLER: &str = "BEGIN:VTIMEZONE\r\nTZID:UTC\r\n\
    BEGIN:STANDARD\r\nDTSTART:19700101T000000\r\nTZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\n\
    END:STANDARD\r\nEND:VTIMEZONE\r\n";

pub(super) fn event(booking: &Booking, venue: &Venue, now: Timestamp) -> String {
    let time = |at: Timestamp| at.strftime("%Y%m%dT%H%M%SZ");
    let title = if booking.title.is_empty() { &booking.room } else { &booking.title };
    // Outlook shows an entry whose `STATUS` is cancelled like any other.
    let prefix = if booking.cancellation.is_some() { "Cancelled: " } else { "" };
    let mut description = format!("Booked for {}: {}", booking.member, booking.price);
    if let Some(note) = venue.closed_note(booking, now) {
        description += &format!("\n{note}");
    }
    let location = format!("{}, {}", booking.room, venue.name);
    let lines = [
        "BEGIN:VEVENT".to_owned(),
        format!("UID:{}@reservo", booking.id),
        format!("SEQUENCE:{}", booking.revision),
        // In a calendar with no `METHOD`, this is the time of the last change.
        format!("DTSTAMP:{}", time(booking.changed_at)),
        format!("DTSTART:{}", time(booking.time.start)),
        format!("DTEND:{}", time(booking.time.end)),
        format!("SUMMARY:{prefix}{}", escape(title)),
        format!("LOCATION:{}", escape(&location)),
        format!("DESCRIPTION:{}", escape(&description)),
        format!("STATUS:{}", booking.status().to_string().to_uppercase()),
        "END:VEVENT".to_owned(),
    ];
    lines.iter().map(|line| fold_line(line)).collect()
}

fn escape(text: &str) -> String {
    let text = escape_invisible(text).replace('\\', r"\\").replace(';', r"\;").replace(',', r"\,");
    text.replace("\r\n", r"\n").replace(['\r', '\n'], r"\n")
}

/// Breaks a long line, though never inside a character. Each further part starts with a space.
fn fold_line(mut line: &str) -> String {
    let mut folded = String::new();
    while !line.is_empty() {
        let lead = if folded.is_empty() { "" } else { " " };
        let end = line.floor_char_boundary(MAX_LINE_BYTES - lead.len());
        let (part, rest) = line.split_at(end);
        folded.extend([lead, part, "\r\n"]);
        line = rest;
    }
    folded
}
