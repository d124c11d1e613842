//! What takes the place of the `postgres` module in a build without that feature.
//!
//! Reading a URL fails, so no value of these types ever exists. The rest of the store needs no
//! `cfg`.

use std::{fmt, time::Duration};

use super::sql::Sql;
use crate::error::Error;

pub(super) enum Address {}

impl Address {
    /// The error repeats nothing of the URL, which may hold a password.
    pub(super) fn parse(_url: &str) -> Result<Self, Error> {
        Err(Error::invalid(
            "This build has no support for PostgreSQL. \
             Build it with the feature `postgres`, or use a SQLite file.",
        ))
    }

    pub(super) fn has_password(&self) -> bool {
        match *self {}
    }
}

impl fmt::Display for Address {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

pub(super) fn open(address: &Address, _must_exist: bool) -> Result<Box<dyn Sql>, Error> {
    match *address {}
}

pub(super) enum Listener {}

impl Listener {
    pub(super) fn open(address: &Address) -> Result<Self, Error> {
        match *address {}
    }

    pub(super) fn listen(&self) -> Result<(), Error> {
        match *self {}
    }

    pub(super) fn is_notified_within(&self, _timeout: Duration) -> bool {
        match *self {}
    }
}
