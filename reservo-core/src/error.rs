//! Why something could not be done, in words that say what would work.

use std::fmt;

use crate::escape_invisible;

/// A refusal or a failure. Its text is meant for whoever asked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// Whether the message says which database has failed.
    names_database: bool,
    fault: Option<Fault>,
}

/// A failure of the database that calls for more than a retry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// Its file was deleted or replaced while in use.
    Lost,
    /// It cannot be written to.
    DiskFull,
}

/// What kind of [`Error`] it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// What was asked breaks a rule, or cannot be read.
    Invalid,
    /// What was named does not exist, or not for this member.
    NotFound,
    /// The room is taken.
    Clash,
    /// It would cost more than was agreed to.
    NotAgreed,
    /// Only an operator may do it.
    Forbidden,
    /// The database failed.
    Storage,
    /// The database cannot be reached, or is locked. Later, the same request may work.
    Unavailable,
    /// An export or a backup could not be written.
    Output,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = escape_invisible(&message.into()).into_owned();
        Self { kind, message, names_database: false, fault: None }
    }

    /// The same error, with another sentence after its own.
    pub(crate) fn followed_by(self, sentence: impl fmt::Display) -> Self {
        Self { message: format!("{self} {sentence}"), ..self }
    }

    pub(crate) fn caused_by(self, fault: Fault) -> Self {
        Self { fault: Some(fault), ..self }
    }

    pub(crate) fn names_a_database(&self) -> bool {
        self.names_database
    }

    pub(crate) fn is_caused_by(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// Says which database has failed, unless the error of another one is passing through.
    pub(crate) fn of(self, database: &impl fmt::Display) -> Self {
        if self.names_database || !self.is_database_failure() {
            return self;
        }
        Self { message: format!("The database {database} {self}"), names_database: true, ..self }
    }

    /// Whether the database is at fault, and not whoever asked.
    pub fn is_database_failure(&self) -> bool {
        matches!(self.kind, ErrorKind::Storage | ErrorKind::Unavailable)
    }

    /// A [failure of the database](Self::is_database_failure) in a few words that anyone may read: unlike the
    /// message, they name no file or host.
    pub fn summary(&self) -> &'static str {
        match self.fault {
            Some(Fault::Lost) => "the database's file was deleted or replaced while in use",
            Some(Fault::DiskFull) => "the database's disk is full or failing",
            None => "the database is not available",
        }
    }

    /// What kind it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// Someone's text inside a message: in quotes, on one line, and cut short if it is long.
pub(crate) struct Said<'a>(pub(crate) &'a str);

impl fmt::Display for Said<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.0.floor_char_boundary(80);
        let shown = self.0[..end].replace(char::is_control, " ");
        write!(f, "\"{shown}{}\"", if end < self.0.len() { "…" } else { "" })
    }
}
