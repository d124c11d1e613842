//! Copying a venue's rows from one database to another, of either kind.

use std::sync::atomic::Ordering;

use super::{
    Store, Transaction,
    sql::{Access, Value, failure},
};
use crate::{Error, ErrorKind};

/// Rows in one statement.
const BATCH_SIZE: usize = 500;

/// Each table, in an order that suits their references. `settings` is not among them: each database
/// makes its own.
const TABLES: [Table; 5] = [
    Table {
        name: "members",
        columns: "email, name, tier, operator, removed_at, issuer, subject, former_subject",
    },
    Table {
        name: "tokens",
        columns: "id, hash, member, label, created_at, expires_at, revoked_at",
    },
    Table {
        name: "bookings",
        columns: "id, member, room, room_key, starts, ends, title, price, currency, terms,
            booked_at, cancelled_at, refund, notice_from, series, revision, changed_at,
            occurrence, utc_offset, slot_minutes, shortest_minutes",
    },
    Table {
        name: "events",
        columns: "id, booking, at, actor, action, room, starts, ends, price,
            old_room, old_starts, old_ends",
    },
    Table { name: "series", columns: "id, repeats, room_key, minutes" },
];

#[derive(Clone, Copy)]
struct Table {
    name: &'static str,
    /// The key comes first.
    columns: &'static str,
}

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
    /// Copies one state of this database, while others go on writing.
    pub(super) fn copy_to(&self, target: &Self) -> Result<Copied, Error> {
        let copied = self
            .transaction(Access::Read, |source| target.write(|copy| self.copy_rows(source, copy)));
        copied.map_err(|error| error.of(self))
    }

    /// Copies every row of `source`, which is this database, and reads each back.
    pub(super) fn copy_rows(
        &self,
        source: &mut Transaction<'_>,
        copy: &mut Transaction<'_>,
    ) -> Result<Copied, Error> {
        // A move that was cut off after the copy finds its own rows there, and only compares them.
        let mut is_empty = true;
        for table in TABLES {
            is_empty &= copy.batch(table, None)?.is_empty();
        }
        let mut counts = [0; TABLES.len()];
        for (table, count) in TABLES.into_iter().zip(&mut counts) {
            let mut last_key = None;
            loop {
                self.ensure_not_interrupted()?;
                let rows =
                    source.batch(table, last_key.as_ref()).map_err(|error| error.of(self))?;
                if is_empty {
                    copy.insert_batch(table, &rows)?;
                }
                if copy.batch(table, last_key.as_ref())? != rows {
                    return Err(differs(table.name, is_empty));
                }
                *count += rows.len();
                let Some(row) = rows.last() else { break };
                last_key = row.first().cloned();
            }
        }
        let [members, tokens, bookings, events, _series] = counts;
        Ok(Copied { members, tokens, bookings, events })
    }

    fn ensure_not_interrupted(&self) -> Result<(), Error> {
        match &self.interruption {
            Some(flag) if flag.load(Ordering::Relaxed) => {
                Err(Error::new(ErrorKind::Output, "Copying was interrupted."))
            }
            _ => Ok(()),
        }
    }
}

fn differs(table: &str, was_empty: bool) -> Error {
    if was_empty {
        return failure(format!("did not keep the {table} as they were sent. Nothing was copied."));
    }
    failure("holds other data already. Nothing was copied; name an empty one.")
}

impl Transaction<'_> {
    /// The rows that follow the key `after`.
    fn batch(&mut self, table: Table, after: Option<&Value>) -> Result<Vec<Vec<Value>>, Error> {
        let Table { name, columns } = table;
        let key = columns.split(',').next().unwrap_or_default();
        let mut statement = format!("SELECT {columns} FROM {name}");
        let mut values = Vec::new();
        if let Some(after) = after {
            statement += &format!(" WHERE {key} > ?1");
            values.push(after.clone());
        }
        statement += &format!(" ORDER BY {key} LIMIT {BATCH_SIZE}");
        self.query(&statement, &values, |row| Ok(row.into_values()))
    }

    fn insert_batch(&mut self, table: Table, rows: &[Vec<Value>]) -> Result<(), Error> {
        if rows.is_empty() {
            return Ok(());
        }
        let mut placeholders = (1_usize..).map(|number| format!("?{number}"));
        let mut tuples = Vec::new();
        for row in rows {
            let of_row: Vec<String> = placeholders.by_ref().take(row.len()).collect();
            tuples.push(format!("({})", of_row.join(", ")));
        }
        let Table { name, columns } = table;
        let statement = format!("INSERT INTO {name} ({columns}) VALUES {}", tuples.join(", "));
        self.execute(&statement, &rows.concat())
    }
}
