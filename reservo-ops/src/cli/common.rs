//! The flags that every command takes: which venue, which database, and as whom.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use reservo_core::{Desk, Store, Venue};

use super::{
    database::{expand_unless_url, store_at},
    default_database, paths,
};
use crate::{
    app::{Forms, desk_of},
    venue_file::VenueFile,
};

#[derive(clap::Args)]
pub(super) struct Common {
    /// The venue file, or its folder [default: a sample venue]
    #[arg(long, global = true, env = "RESERVO_VENUE", value_name = "FILE")]
    venue: Option<OsString>,
    /// The database: a SQLite file, or postgres://… [default: reservo/reservo.db in your data folder]
    #[arg(
        long,
        global = true,
        env = "RESERVO_DB",
        hide_env_values = true,
        value_name = "PATH|URL"
    )]
    db: Option<PathBuf>,
    /// Act as this member [default: `local`, an operator]
    #[arg(long, global = true, env = "RESERVO_MEMBER", value_name = "EMAIL")]
    pub(super) member: Option<String>,
    /// Treat the host as unable to ask the user, for one that declares forms and shows none
    #[arg(long, global = true)]
    no_forms: bool,
}

impl Common {
    pub(super) fn expand_paths(&mut self) -> Result<()> {
        if let Some(venue) = &mut self.venue {
            *venue = paths::expand(Path::new(venue))?.into();
        }
        if let Some(db) = &mut self.db {
            *db = expand_unless_url(db)?;
        }
        Ok(())
    }

    pub(super) fn forms(&self) -> Forms {
        if self.no_forms { Forms::Never } else { Forms::AsDeclared }
    }

    pub(super) fn venue_file(&self) -> Option<VenueFile> {
        let path = self.venue.as_ref()?;
        // A host passes on a setting that was left blank as an empty one.
        if path.is_empty() { None } else { Some(VenueFile::at(Path::new(path))) }
    }

    pub(super) fn venue(&self) -> Result<Venue> {
        let Some(file) = self.venue_file() else { return Ok(Venue::sample(None)) };
        // If it cannot be told whether the file exists, reading it says why.
        ensure!(
            file.path().try_exists().unwrap_or(true),
            "there is no venue file at {}; `reservo init` writes one, \
             and with no --venue you get a sample venue",
            file.path().display()
        );
        file.read()
    }

    pub(super) fn store(&self) -> Result<Store> {
        match &self.db {
            Some(place) => store_at(place),
            None => store_at(&default_database::path()?),
        }
    }

    /// Does `work` at the desk of `--member`, or at the operator's.
    pub(super) fn at_desk<T>(&self, work: impl FnOnce(&Desk<'_>) -> Result<T>) -> Result<T> {
        let store = self.store()?;
        if !store.exists() {
            eprintln!(
                "reservo: there is no database at {store} yet; an empty one is made at first use"
            );
        }
        self.at_desk_with(&store, work)
    }

    /// Like [`at_desk`](Self::at_desk), but it refuses a `--db` that does not exist. A report on a
    /// mistyped one would look right, and say that nothing is booked or owed.
    pub(super) fn report<T>(&self, work: impl FnOnce(&Desk<'_>) -> Result<T>) -> Result<T> {
        if self.db.is_none() {
            return self.at_desk(work);
        }
        self.at_desk_with(&self.store()?.existing(), work)
    }

    fn at_desk_with<T>(
        &self,
        store: &Store,
        work: impl FnOnce(&Desk<'_>) -> Result<T>,
    ) -> Result<T> {
        let venue = self.venue()?;
        // A forgotten `--venue` gives output that looks right.
        if self.venue_file().is_none() {
            eprintln!("reservo: this is the sample venue; name your own with --venue");
        }
        let desk = desk_of(self.member.as_deref(), &venue, store)?;
        work(&desk)
    }
}
