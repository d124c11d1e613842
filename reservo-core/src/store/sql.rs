//! What the queries need of a database, which SQLite and PostgreSQL each provide: a connection,
//! values and rows, and the failures that both can have.

use std::time::Duration;

use jiff::Timestamp;

use crate::{Advice, Error, ErrorKind, Interval};

/// How long to wait for another's write.
pub(super) const LOCK_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    /// No other writer, in any process, runs until the transaction ends.
    Write,
}

/// One connection.
pub(super) trait Sql: Send {
    fn begin(&mut self, access: Access) -> Result<(), Error>;

    fn commit(&mut self, _access: Access) -> Result<(), Error> {
        self.script("COMMIT")
    }

    /// Whether the other end has hung up.
    fn is_closed(&self) -> bool {
        false
    }

    /// Runs statements that take no values.
    fn script(&mut self, statements: &str) -> Result<(), Error>;

    /// Runs one statement, with `values` for `?1`, `?2` and so on, and returns its rows.
    fn query(&mut self, statement: &str, values: &[Value]) -> Result<Vec<Row>, Error>;

    /// Reads everything for damage.
    fn verify(&mut self) -> Result<(), Error>;

    /// The format version: 0 for a database with nothing in it yet.
    fn version(&mut self) -> Result<i64, Error>;

    /// Takes the tables from the format `version` to the [current](super::schema::CURRENT) one.
    fn upgrade(&mut self, version: i64) -> Result<(), Error>;
}

/// A failure of the database. `why` goes on from "The database FILE".
pub(super) fn failure(why: impl Into<String>) -> Error {
    Error::new(ErrorKind::Storage, why)
}

/// A failure that may pass by itself.
pub(super) fn unavailable(why: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unavailable, why)
}

pub(super) fn locked() -> Error {
    unavailable(format!(
        "is locked by another program, for over {LOCK_TIMEOUT:?}. Nothing was changed; try again."
    ))
}

/// The database was not made by Reservo.
pub(super) fn foreign() -> Error {
    failure("belongs to another program. It was left as it is.")
        .with_advice(Advice::UseOtherDatabase)
}

pub(super) fn missing() -> Error {
    failure("does not exist, or is empty. Nothing was made there; check the name.")
}

pub(super) fn damaged(detail: impl std::fmt::Display) -> Error {
    failure(format!("is damaged ({detail}). It was left as it is."))
        .with_advice(Advice::ReplaceDamagedDatabase)
}

/// A stored value. Times are seconds since 1970.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Value {
    Null,
    Integer(i64),
    Text(String),
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Timestamp> for Value {
    fn from(at: Timestamp) -> Self {
        Self::Integer(at.as_second())
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// A row, read from left to right.
pub(super) struct Row {
    unread: std::vec::IntoIter<Value>,
}

impl Row {
    pub(super) fn new(values: Vec<Value>) -> Self {
        Self { unread: values.into_iter() }
    }

    pub(super) fn into_values(self) -> Vec<Value> {
        self.unread.collect()
    }

    pub(super) fn text(&mut self) -> Result<String, Error> {
        match self.unread.next() {
            Some(Value::Text(text)) => Ok(text),
            _ => Err(damaged("a text is missing")),
        }
    }

    pub(super) fn integer(&mut self) -> Result<i64, Error> {
        match self.unread.next() {
            Some(Value::Integer(integer)) => Ok(integer),
            _ => Err(damaged("a number is missing")),
        }
    }

    pub(super) fn time(&mut self) -> Result<Timestamp, Error> {
        Timestamp::from_second(self.integer()?).map_err(damaged)
    }

    pub(super) fn interval(&mut self) -> Result<Interval, Error> {
        Ok(Interval { start: self.time()?, end: self.time()? })
    }

    /// What `read` makes of the next value, unless that is null.
    pub(super) fn optional<T>(
        &mut self,
        read: fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        if self.unread.as_slice().first() == Some(&Value::Null) {
            self.unread.next();
            return Ok(None);
        }
        read(self).map(Some)
    }
}
