//! Copying a venue's rows from one database to another, of either kind.

use super::{
    Ledger, Place, Store,
    sql::{Access, Cell, failure},
};
use crate::Error;

/// Rows in one statement.
const BATCH: usize = 500;

/// Each table with its columns, the key first, in an order that suits their references. `settings` is not
/// among them: each database makes its own.
const TABLES: [(&str, &str); 4] = [
    ("members", "email, name, tier, operator, removed_at, issuer, subject, former_subject"),
    ("tokens", "id, hash, member, label, created_at, expires_at, revoked_at"),
    (
        "bookings",
        "id, member, room, room_key, starts, ends, title, price, currency, terms, booked_at, cancelled_at, refund, notice_from, series, revision",
    ),
    (
        "events",
        "id, booking, at, actor, action, room, starts, ends, price, old_room, old_starts, old_ends",
    ),
];

/// How many rows were copied, and found to have arrived as they were.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Copied {
    /// Members, removed ones included.
    pub members: usize,
    /// Tokens, revoked ones included.
    pub tokens: usize,
    /// Bookings, cancelled ones included.
    pub bookings: usize,
    /// Entries in bookings' histories.
    pub events: usize,
}

impl Store {
    /// Moves everything into the empty database `target`, or nothing, and compares each row that arrived.
    ///
    /// Writers wait meanwhile. Afterwards this database keeps its rows, and refuses all use but a
    /// [backup](Self::back_up).
    pub fn move_to(&self, target: &Self) -> Result<Copied, Error> {
        if !self.exists() {
            return Err(Error::invalid(format!("There is no database at {self} to move.")));
        }
        if self.to_string() == target.to_string() {
            return Err(Error::invalid(format!("The venue is in {self} already.")));
        }
        if let Place::Sqlite(path) = &target.place
            && let Ok(new) = std::fs::File::create_new(path)
        {
            // SQLite takes an empty file for an empty database.
            self.protect(&new)
                .map_err(|error| failure(format!("cannot be made: {error}.")).of(target))?;
        }
        self.write(|source| source.note_move(target).and_then(|()| self.fill(source, target)))
    }

    /// Copies one state of this database, while others go on writing.
    pub(super) fn copy_to(&self, target: &Self) -> Result<Copied, Error> {
        self.transaction(Access::Read, |source| self.fill(source, target)).map_err(|it| it.of(self))
    }

    fn fill(&self, source: &mut Ledger<'_>, target: &Self) -> Result<Copied, Error> {
        target.write(|copy| {
            // A move that was cut off after the copy finds its own rows there, and only compares them.
            let mut is_empty = true;
            for table in TABLES {
                is_empty &= copy.batch(table, None)?.is_empty();
            }
            let mut counts = [0; TABLES.len()];
            for (table, count) in TABLES.into_iter().zip(&mut counts) {
                let mut last = None;
                loop {
                    let rows = source.batch(table, last.as_ref()).map_err(|it| it.of(self))?;
                    if is_empty {
                        copy.insert_batch(table, &rows)?;
                    }
                    if copy.batch(table, last.as_ref())? != rows {
                        return Err(failure(match is_empty {
                            true => format!(
                                "did not keep the {} as they were sent. Nothing was copied.",
                                table.0
                            ),
                            false => {
                                "holds other data already. Nothing was copied; name an empty one."
                                    .to_owned()
                            }
                        }));
                    }
                    *count += rows.len();
                    let Some(row) = rows.last() else { break };
                    last = row.first().cloned();
                }
            }
            let [members, tokens, bookings, events] = counts;
            Ok(Copied { members, tokens, bookings, events })
        })
    }
}

impl Ledger<'_> {
    /// The rows that follow the key `after`.
    fn batch(
        &mut self,
        (table, columns): (&str, &str),
        after: Option<&Cell>,
    ) -> Result<Vec<Vec<Cell>>, Error> {
        let key = columns.split(',').next().unwrap_or_default();
        let clause = after.map(|_| format!("WHERE {key} > ?1")).unwrap_or_default();
        let statement =
            format!("SELECT {columns} FROM {table} {clause} ORDER BY {key} LIMIT {BATCH}");
        let rows = self.0.query(&statement, after.map(std::slice::from_ref).unwrap_or_default())?;
        Ok(rows.into_iter().map(|row| row.0.collect()).collect())
    }

    fn insert_batch(
        &mut self,
        (table, columns): (&str, &str),
        rows: &[Vec<Cell>],
    ) -> Result<(), Error> {
        if rows.is_empty() {
            return Ok(());
        }
        let mut numbers = (1..).map(|number: usize| format!("?{number}"));
        let mut tuple =
            |row: &Vec<Cell>| numbers.by_ref().take(row.len()).collect::<Vec<_>>().join(", ");
        let tuples: Vec<String> = rows.iter().map(&mut tuple).collect();
        let statement = format!("INSERT INTO {table} ({columns}) VALUES ({})", tuples.join("), ("));
        self.0.query(&statement, &rows.concat()).map(drop)
    }
}
