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
    let rows = SEPARATORS.iter().flat_map(|&separator| {
        let top = records(text, separator).take(MAX_TITLE_LINES);
        top.map(move |record| Header { separator, record })
    });
    rows.filter(|row| row.record.count(&names_addresses) > 0).max_by_key(|row| {
        let Header { separator, record } = row;
        let known = record.count(|heading| headings::certain(heading).is_some());
        (known, record.cells.len(), Reverse(record.line), *separator == b',', *separator)
    })
}

/// Of the rows above the first address, a title has fewer cells than the header, and a member with a mistyped
/// address comes after it.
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
    let rows = reader.into_records().flatten().map(move |record| {
        let (line, at) =
            record.position().map_or((1, 0), |it| (it.line() as usize, it.byte() as usize));
        // The reader places a row at the empty lines before it.
        let empty = text
            .get(at..)
            .unwrap_or_default()
            .bytes()
            .take_while(|it| b"\r\n".contains(it))
            .filter(|it| *it == b'\n');
        Record { line: line + empty.count(), cells: cells(record.iter(), separator) }
    });
    rows.filter(|record| record.filled() > 0)
}

/// Typed by hand, `a, "b, c"` has a space before its quote, and a CSV reader then splits inside the quotes.
fn cells<'a>(mut raw: impl Iterator<Item = &'a str>, separator: u8) -> Vec<String> {
    let mut cells = Vec::new();
    while let Some(first) = raw.next() {
        let mut cell = first.to_owned();
        if first.starts_with(' ') && first.trim_start().starts_with('"') {
            while (cell.trim().len() < 2 || !cell.trim_end().ends_with('"'))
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

/// Google Contacts puts all addresses of one kind into one cell. Any other cell stays whole.
fn first_address(cell: &str) -> &str {
    match cell.split_once(" ::: ") {
        Some((first, _)) if is_address(first) => first,
        _ => cell,
    }
}
