//! A members file as a spreadsheet saves it: any separator, a title on top, empty rows, columns in any order.

use std::collections::HashMap;

use super::{MemberDetails, check_email};
use crate::{Error, error::Said, name::fold};

/// How many lines may stand above the header.
const MOST_TITLE_LINES: usize = 100;

pub(super) struct Sheet {
    pub(super) rows: Vec<Row>,
    /// By line.
    pub(super) mistakes: Vec<(usize, String)>,
    pub(super) ignored_columns: Vec<String>,
}

pub(super) struct Row {
    pub(super) line: usize,
    pub(super) email: String,
    pub(super) details: MemberDetails,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Column {
    Email,
    Name,
    Tier,
    Operator,
}

fn column(heading: &str) -> Option<Column> {
    match fold(heading).replace(|c: char| !c.is_alphanumeric(), "").as_str() {
        "email" | "emailaddress" | "mail" => Some(Column::Email),
        "name" | "fullname" => Some(Column::Name),
        "tier" | "membership" | "membershiptier" | "plan" => Some(Column::Tier),
        "operator" => Some(Column::Operator),
        _ => None,
    }
}

/// Each row that has something in it, with its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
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
        (line + empty.count(), cells(record.iter(), separator))
    });
    rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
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
        cells.push(cell.trim().to_owned());
    }
    cells
}

pub(super) fn read(text: &str) -> Result<Sheet, Error> {
    // The separator is the one under which a header appears with the most columns that we know.
    let header = |separator: u8| {
        let headers = records(text, separator).take(MOST_TITLE_LINES).map(|(line, cells)| {
            let known = cells.iter().filter_map(|cell| column(cell)).collect::<Vec<_>>();
            known.contains(&Column::Email).then_some((
                known.len(),
                cells.len(),
                std::cmp::Reverse(line),
                separator == b',',
                separator,
                cells,
            ))
        });
        headers.flatten().max()
    };
    let Some((.., std::cmp::Reverse(header_line), _, separator, headings)) =
        b",;\t|".iter().copied().filter_map(header).max()
    else {
        return Err(Error::invalid(
            "Nothing was imported: there is no header. Add a first line such as `email,name,tier`, and save it as CSV.",
        ));
    };
    let columns: Vec<Option<Column>> = headings.iter().map(|heading| column(heading)).collect();
    let ignored =
        headings.iter().filter(|heading| !heading.is_empty() && column(heading).is_none());
    let mut sheet = Sheet {
        rows: Vec::new(),
        mistakes: Vec::new(),
        ignored_columns: ignored.cloned().collect(),
    };
    if let Some(twice) = (0..columns.len())
        .find(|at| columns[*at].is_some() && columns[..*at].contains(&columns[*at]))
    {
        sheet.mistakes.push((
            header_line,
            format!(
                "The column {} says the same as an earlier one; keep one of them.",
                Said(&headings[twice])
            ),
        ));
    }

    let mut seen: HashMap<String, (usize, MemberDetails)> = HashMap::new();
    for (line, cells) in
        records(text, separator).filter(|(line, cells)| *line != header_line && *cells != headings)
    {
        if line < header_line {
            // A title is passed over, and a member must not be.
            if cells.iter().any(|cell| check_email(cell).is_ok()) {
                sheet.mistakes.push((
                    line,
                    "This looks like a member, above the header. Move it below.".to_owned(),
                ));
            }
            continue;
        }
        match row(&cells, &columns) {
            Err(why) => sheet.mistakes.push((line, why.to_string())),
            Ok((email, details)) => {
                match seen.entry(email.clone()).or_insert((line, details.clone())) {
                    (first, _) if *first == line => sheet.rows.push(Row { line, email, details }),
                    (_, same) if *same == details => {}
                    (first, _) => sheet.mistakes.push((
                        line,
                        format!("{email} is on line {first} too, with other details."),
                    )),
                }
            }
        }
    }
    Ok(sheet)
}

fn row(cells: &[String], columns: &[Option<Column>]) -> Result<(String, MemberDetails), Error> {
    if cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
        return Err(Error::invalid(
            "It has more cells than the header. Put quotes around a name that has a comma.",
        ));
    }
    let cell = |wanted| {
        cells
            .get(columns.iter().position(|it| *it == Some(wanted))?)
            .filter(|it| !it.is_empty())
            .cloned()
    };
    let operator = cell(Column::Operator).map(|text| match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "x" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ => Err(Error::invalid(format!("`operator` cannot be {}. Write yes or no.", Said(&text)))),
    });
    let email = check_email(
        &cell(Column::Email).ok_or_else(|| Error::invalid("It has no e-mail address."))?,
    )?;
    Ok((
        email,
        MemberDetails {
            name: cell(Column::Name),
            tier: cell(Column::Tier),
            operator: operator.transpose()?,
        },
    ))
}
