//! PostgreSQL: the ledger's statements and transactions in its dialect.

mod address;
mod connection;
mod listener;
mod tls;

use std::{collections::HashMap, time::Duration};

use tokio_postgres::{
    Statement,
    types::{ToSql, Type},
};

pub(super) use self::{address::Address, listener::Listener};
use self::{connection::Connection, listener::CHANNEL};
use super::{
    schema,
    sql::{Access, LOCK_TIMEOUT, Row, Sql, Value, damaged, failure, unavailable},
};
use crate::{Error, ErrorKind};

/// Each step, with the format version that it leads to. The first is from an empty database.
const STEPS: [(i64, &str); 2] = [
    (3, include_str!("postgres/3.sql")),
    (4, concat!(include_str!("postgres/4.sql"), include_str!("4-fill.sql"))),
];
/// The advisory lock at which writers take turns: "Reservo" in ASCII.
const WRITE_LOCK: i64 = 0x0052_6573_6572_766F;

struct Postgres {
    connection: Connection,
    prepared: HashMap<String, Statement>,
    has_tables: bool,
}

pub(super) fn open(address: &Address, must_exist: bool) -> Result<Box<dyn Sql>, Error> {
    let connection = Connection::open(address)?;
    let mut sql = Postgres { connection, prepared: HashMap::new(), has_tables: false };
    let encoding = sql.one("SELECT current_setting('server_encoding')")?.text()?;
    if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
        return Err(failure(format!(
            "has the encoding {encoding}. Make one with `createdb --encoding UTF8 --locale C --template template0`."
        )));
    }
    if schema::is_due(&mut sql, must_exist)? {
        schema::upgrade(&mut sql)?;
    }
    Ok(Box::new(sql))
}

impl Postgres {
    fn one(&mut self, statement: &str) -> Result<Row, Error> {
        self.query(statement, &[])?.pop().ok_or_else(|| damaged("a row is missing"))
    }

    fn prepare(&mut self, statement: &str) -> Result<Statement, Error> {
        if let Some(prepared) = self.prepared.get(statement) {
            return Ok(prepared.clone());
        }
        let prepared = self
            .connection
            .run(async |client| client.prepare(&statement.replace('?', "$")).await)?;
        self.prepared.insert(statement.to_owned(), prepared.clone());
        Ok(prepared)
    }
}

impl Sql for Postgres {
    fn begin(&mut self, access: Access) -> Result<(), Error> {
        // The server gives up before we do. It would not notice us leave while it waits for a lock.
        let wait = LOCK_TIMEOUT.as_millis();
        let limits = format!(
            "SET LOCAL lock_timeout = {wait}; SET LOCAL statement_timeout = {}",
            wait * 9 / 5
        );
        if access == Access::Read {
            return self
                .script(&format!("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {limits}"));
        }
        // At this level each statement sees what the lock's last holder wrote. A replica that freezes with
        // the lock in hand loses it once it is idle. NOTIFY takes effect at the commit. With any
        // `synchronous_commit` but `off`, which a reload can bring at any time, a commit is on disk when it returns.
        let idle = 3 * wait;
        self.script(&format!(
            "BEGIN ISOLATION LEVEL READ COMMITTED;
             {limits}; SET LOCAL idle_in_transaction_session_timeout = {idle};
             SELECT set_config('synchronous_commit', 'local', true) WHERE current_setting('synchronous_commit') = 'off';
             SELECT pg_advisory_xact_lock({WRITE_LOCK}); NOTIFY {CHANNEL}"
        ))
    }

    fn commit(&mut self, access: Access) -> Result<(), Error> {
        self.script("COMMIT").map_err(|error| match (access, error.kind()) {
            (Access::Write, ErrorKind::Unavailable) => unavailable(
                "was cut off just as it stored the change, which may have taken effect. Try again; a retry is harmless.",
            ),
            _ => error,
        })
    }

    fn is_closed(&self) -> bool {
        self.connection.is_closed()
    }

    fn script(&mut self, statements: &str) -> Result<(), Error> {
        self.connection.run(async |client| client.batch_execute(statements).await)
    }

    fn query(&mut self, statement: &str, values: &[Value]) -> Result<Vec<Row>, Error> {
        let statement = self.prepare(statement)?;
        let values =
            values.iter().zip(statement.params()).map(|(cell, kind)| parameter(cell, kind));
        let values: Vec<_> = values.collect();
        let values: Vec<&(dyn ToSql + Sync)> = values.iter().map(|value| &**value).collect();
        self.connection
            .run(async |client| client.query(&statement, &values).await?.iter().map(row).collect())
    }

    /// The server checks its own pages as it reads them. What is left to check is that the guard still stands.
    fn verify(&mut self) -> Result<(), Error> {
        let guards = "SELECT COUNT(*) FROM pg_constraint WHERE conrelid = 'bookings'::regclass AND contype = 'x'";
        match self.one(guards)?.integer()? {
            0 => Err(damaged("the constraint against overlaps is gone")),
            _ => Ok(()),
        }
    }

    fn version(&mut self) -> Result<i64, Error> {
        let made = "SELECT COUNT(*) FROM pg_tables WHERE tablename = 'reservo_format' AND schemaname = ANY (current_schemas(false))";
        self.has_tables = self.has_tables || self.one(made)?.integer()? > 0;
        if self.has_tables {
            self.one("SELECT version FROM reservo_format")?.integer()
        } else {
            Ok(0)
        }
    }

    fn upgrade(&mut self, version: i64) -> Result<(), Error> {
        // A step may have to rewrite a large table.
        self.script("SET LOCAL statement_timeout = 0")?;
        for (_, step) in STEPS.iter().filter(|(to, _)| *to > version) {
            self.connection.run_for(Duration::from_hours(1), async |client| {
                client.batch_execute(step).await
            })?;
        }
        self.query("UPDATE reservo_format SET version = ?1", &[schema::CURRENT.into()]).map(drop)
    }
}

fn parameter(cell: &Value, kind: &Type) -> Box<dyn ToSql + Sync> {
    match cell {
        Value::Null if *kind == Type::INT8 => Box::new(None::<i64>),
        Value::Null => Box::new(None::<String>),
        Value::Integer(integer) => Box::new(*integer),
        // PostgreSQL's text has no NUL. Nothing stored has one either, so a search for it just finds nothing.
        Value::Text(text) => Box::new(text.replace('\0', "\u{fffd}")),
    }
}

fn row(row: &tokio_postgres::Row) -> Result<Row, tokio_postgres::Error> {
    let cells = row.columns().iter().enumerate().map(|(index, column)| match *column.type_() {
        Type::INT8 => row.try_get::<_, Option<i64>>(index).map(Value::from),
        _ => row.try_get::<_, Option<String>>(index).map(Value::from),
    });
    cells.collect::<Result<Vec<_>, _>>().map(|cells| Row(cells.into_iter()))
}
