//! Which column of a members file holds what. The operator's choice comes first, then a heading
//! that is certain, then a guess.

use super::{
    Columns,
    headings::{self, Detail, Guess},
    records::Record,
};
use crate::{Advice, Error, error::Quoted, name::list_some, plain_text::is_address};

/// The columns of each detail, counted from 0.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) email: Vec<usize>,
    pub(super) name: Vec<usize>,
    pub(super) tier: Vec<usize>,
    pub(super) operator: Vec<usize>,
    /// A guess fills in only what no other column gives, and never fails an import. No operator is made by one.
    pub(super) guessed_name: Vec<usize>,
    /// The parts of a name, for a row whose whole name is empty.
    pub(super) guessed_name_parts: Vec<usize>,
    pub(super) guessed_tier: Vec<usize>,
}

impl Layout {
    pub(super) fn new(header: &Record, rows: &[Record], chosen: &Columns) -> Result<Self, Error> {
        let headings = &header.cells;
        let mut layout = Self {
            email: named(headings, chosen.email.as_slice())?,
            name: named(headings, &chosen.name)?,
            tier: named(headings, chosen.tier.as_slice())?,
            operator: named(headings, chosen.operator.as_slice())?,
            ..Self::default()
        };
        layout.add_certain(header)?;
        if layout.email.is_empty() {
            layout.email = vec![address_column(headings, rows)?];
        }
        layout.add_guessed(headings);
        Ok(layout)
    }

    /// Each column that is read, with what it is taken for.
    pub(super) fn used(&self) -> Vec<(usize, &'static str)> {
        let details = [
            (&self.email, "email"),
            (&self.name, "name"),
            (&self.guessed_name, "name"),
            (&self.guessed_name_parts, "name"),
            (&self.tier, "tier"),
            (&self.guessed_tier, "tier"),
            (&self.operator, "operator"),
        ];
        let each = |(columns, detail): (&Vec<usize>, &'static str)| {
            columns.clone().into_iter().map(move |column| (column, detail))
        };
        details.into_iter().flat_map(each).collect()
    }

    fn is_used(&self, column: usize) -> bool {
        self.used().iter().any(|(used, _)| *used == column)
    }

    fn add_certain(&mut self, header: &Record) -> Result<(), Error> {
        for detail in [Detail::Email, Detail::Name, Detail::Tier, Detail::Operator] {
            let says_so = |column: &usize| {
                headings::certain(&header.cells[*column]) == Some(detail) && !self.is_used(*column)
            };
            let found: Vec<usize> = (0..header.cells.len()).filter(says_so).collect();
            let columns = match detail {
                Detail::Email => &mut self.email,
                Detail::Name => &mut self.name,
                Detail::Tier => &mut self.tier,
                Detail::Operator => &mut self.operator,
            };
            if !columns.is_empty() {
                continue;
            }
            if let [_, second, ..] = found[..] {
                return Err(Error::invalid(format!(
                    "Nothing was imported.\nline {}: The column {} says the same as an earlier one; keep one of them.",
                    header.line,
                    Quoted(&header.cells[second])
                )));
            }
            *columns = found;
        }
        Ok(())
    }

    fn add_guessed(&mut self, headings: &[String]) {
        let first_unused = |layout: &Self, guess: Guess| {
            guess.columns(headings).into_iter().find(|column| !layout.is_used(*column))
        };
        if self.name.is_empty() {
            self.guessed_name = first_unused(self, headings::FULL_NAME).into_iter().collect();
            let parts = [headings::FIRST_NAME, headings::MIDDLE_NAME, headings::LAST_NAME];
            self.guessed_name_parts =
                parts.into_iter().filter_map(|part| first_unused(self, part)).collect();
        }
        if self.tier.is_empty() {
            self.guessed_tier = first_unused(self, headings::TIER).into_iter().collect();
        }
    }
}

/// The columns that have the headings `chosen`.
fn named(headings: &[String], chosen: &[String]) -> Result<Vec<usize>, Error> {
    let find = |wanted: &String| {
        let column = headings.iter().position(|heading| headings::are_same(heading, wanted));
        column.ok_or_else(|| {
            Error::invalid(format!(
                "Nothing was imported: there is no column {}. The columns are: {}.",
                Quoted(wanted),
                list_some(headings.iter().map(|heading| Quoted(heading)))
            ))
        })
    };
    chosen.iter().map(find).collect()
}

/// The column that mostly holds addresses. Of several, the one whose heading says that it has the main address.
fn address_column(headings: &[String], rows: &[Record]) -> Result<usize, Error> {
    // For each column, by how many its addresses outnumber its other cells.
    let mut balance = vec![None; headings.len()];
    for row in rows {
        for (cell, balance) in row.cells.iter().zip(&mut balance) {
            if is_address(cell) {
                *balance = Some(balance.unwrap_or(0) + 1);
            } else if !cell.is_empty() {
                *balance = Some(balance.unwrap_or(0) - 1);
            }
        }
    }
    let holds_addresses = |column: &usize| balance[*column] >= Some(0_i64);
    let holding: Vec<usize> = (0..headings.len()).filter(holds_addresses).collect();
    let mut main = headings::EMAIL.columns(headings);
    main.retain(holds_addresses);
    let problem = match (&holding[..], &main[..]) {
        ([only], _) | (_, [only]) => return Ok(*only),
        ([], _) => "no column holds mostly e-mail addresses".to_owned(),
        (several, _) => {
            let names = list_some(several.iter().map(|column| Quoted(&headings[*column])));
            format!("several columns hold e-mail addresses: {names}")
        }
    };
    let error = Error::invalid(format!("Nothing was imported: {problem}."));
    Err(error.with_advice(Advice::NameEmailColumn))
}
