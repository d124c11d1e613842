//! The rows of a CSV file, and which of them is the header.

use std::cmp::Reverse;

use super::{
    Columns,
    headings::{self, Detail},
};
use crate::plain_text::is_address;

const SEPARATORS: &[u8] = b",;\t|";
/// How many lines may stand above the header.
const MAX_TITLE_LINES: usize = 100;

pub(super) struct Record {
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
}

pub(super) struct Header {
    pub(super) separator: u8,
    pub(super) record: Record,
}

impl Record {
    pub(super) fn has_address(&self) -> bool {
        self.cells.iter().any(|cell| is_address(cell))
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    fn count(&self, counts: impl Fn(&str) -> bool) -> usize {
        self.cells.iter().filter(|cell| counts(cell)).count()
    }
}

/// The row that names the column of addresses. Failing that, the one that heads the first address.
pub(super) fn find_header(text: &str, columns: &Columns) -> Option<Header> {
    let names_addresses = |heading: &str| match &columns.email {
        Some(chosen) => headings::are_same(chosen, heading),
        None => headings::certain(heading) == Some(Detail::Email),
    };
    by_heading(text, names_addresses).or_else(|| by_content(text))
}

/// The separator is the one under which a header appears with the most columns that we know.
fn by_heading(text: &str, names_addresses: impl Fn(&str) -> bool) -> Option<Header> {
    let mut candidates = Vec::new();
    for &separator in SEPARATORS {
        for record in records(text, separator).take(MAX_TITLE_LINES) {
            if record.count(&names_addresses) > 0 {
                candidates.push(Header { separator, record });
            }
        }
    }
    candidates.into_iter().max_by_key(|Header { separator, record }| {
        let known = record.count(|heading| headings::certain(heading).is_some());
        (known, record.cells.len(), Reverse(record.line), *separator == b',', *separator)
    })
}

/// The header is one of the rows above the first address. It is told from a title by having more
/// cells, and from a member with a mistyped address by coming first.
fn by_content(text: &str) -> Option<Header> {
    let mut candidates = Vec::new();
    for &separator in SEPARATORS {
        let mut top: Vec<Record> = records(text, separator).take(MAX_TITLE_LINES).collect();
        let Some(first_member) = top.iter().position(Record::has_address) else { continue };
        let least_cells = top[first_member].filled().min(2);
        top.truncate(first_member);
        top.retain(|record| record.filled() >= least_cells);
        candidates.extend(top.into_iter().map(|record| Header { separator, record }));
    }
    candidates.into_iter().max_by_key(|Header { separator, record }| {
        let known = headings::familiar(&record.cells);
        (known, record.filled(), Reverse(record.line), *separator == b',')
    })
}

/// Each row that has something in it.
pub(super) fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // With text for input and rows of any length, reading cannot fail.
    let rows = reader.into_records().flatten().map(move |row| Record {
        line: row.position().map_or(1, |position| line_at(position, text)),
        cells: cells(row.iter(), separator),
    });
    rows.filter(|record| record.filled() > 0)
}

/// The line on which a row begins. The reader's `position` is that of the empty lines before it.
fn line_at(position: &csv::Position, text: &str) -> usize {
    let rest = text.get(position.byte() as usize..).unwrap_or_default();
    let line_ends = rest.bytes().take_while(|byte| b"\r\n".contains(byte));
    let empty_lines = line_ends.filter(|byte| *byte == b'\n').count();
    position.line() as usize + empty_lines
}

/// Typed by hand, `a, "b, c"` has a space before its quote, and a CSV reader then splits inside the
/// quotes.
fn cells<'a>(mut raw: impl Iterator<Item = &'a str>, separator: u8) -> Vec<String> {
    let mut cells = Vec::new();
    while let Some(first) = raw.next() {
        let mut cell = first.to_owned();
        if first.starts_with(' ') && first.trim_start().starts_with('"') {
            while !has_closing_quote(&cell)
                && let Some(more) = raw.next()
            {
                cell.push(separator.into());
                cell.push_str(more);
            }
            cell = cell.trim().trim_matches('"').replace("\"\"", "\"");
        }
        cells.push(first_address(cell.trim()).to_owned());
    }
    cells
}

fn has_closing_quote(cell: &str) -> bool {
    let cell = cell.trim();
    cell.len() >= 2 && cell.ends_with('"')
}

/// Google Contacts puts all addresses of one kind into one cell. Any other cell stays whole.
fn first_address(cell: &str) -> &str {
    match cell.split_once(" ::: ") {
        Some((first, _)) if is_address(first) => first,
        _ => cell,
    }
}
