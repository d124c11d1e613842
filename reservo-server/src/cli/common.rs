//! The flags that every command takes: which venue, which database, and as whom.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use reservo_core::{Desk, Store, Venue};

use super::{default_database, paths};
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
        self.db = self.db.as_deref().map(expand_unless_url).transpose()?;
        Ok(())
    }

    pub(super) fn forms(&self) -> Forms {
        if self.no_forms { Forms::Never } else { Forms::AsDeclared }
    }

    pub(super) fn venue_file(&self) -> Option<VenueFile> {
        // A host passes on a setting that was left blank as an empty one.
        self.venue.as_ref().filter(|it| !it.is_empty()).map(|it| VenueFile::at(Path::new(it)))
    }

    pub(super) fn venue(&self) -> Result<Venue> {
        if let Some(file) = self.venue_file() {
            ensure!(
                file.path().try_exists().unwrap_or(true),
                "there is no venue file at {}; `reservo init` writes one, and with no --venue you get a sample venue",
                file.path().display()
            );
            return Ok(file.read()?);
        }
        Ok(Venue::sample(None))
    }

    pub(super) fn store(&self) -> Result<Store> {
        store_at(&self.db.clone().map_or_else(default_database::path, Ok)?)
    }

    pub(super) fn at_desk<T>(&self, work: impl FnOnce(&Desk<'_>) -> Result<T>) -> Result<T> {
        let store = self.store()?;
        if !store.exists() {
            eprintln!(
                "reservo: there is no database at {store} yet; an empty one is made at first use"
            );
        }
        self.at_desk_with(&store, work)
    }

    /// For a report, which under a mistyped `--db` would look right, and say that nothing is booked or owed.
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
        work(&desk_of(self.member.as_deref(), &venue, store)?)
    }
}

/// `place` may be a database's URL, or what is left of one, and then holds a password that no message may repeat.
pub(super) fn expand_unless_url(place: &Path) -> Result<PathBuf> {
    let text = place.to_string_lossy();
    // The colon in these would be taken for that before a password.
    let is_variable = text.starts_with("${env:") || text.starts_with("$env:");
    let is_path = !text.contains("://") && (is_variable || store_at(place).is_ok());
    if is_path { paths::expand(place) } else { Ok(place.to_owned()) }
}

/// What is neither a path nor our kind of URL may still hold a password, so no error repeats it.
pub(super) fn store_at(place: &Path) -> Result<Store> {
    let text = place.to_string_lossy();
    let is_url = text.contains("://");
    // As in `user:password@host/name` and `host:5432/name`. A drive's letter stands alone.
    let has_lost_its_scheme =
        text.find([':', '/', '\\']).is_some_and(|at| at > 1 && text[at..].starts_with(':'));
    ensure!(
        is_url
            || !(has_lost_its_scheme
                || ["password=", "dbname=", "host="].iter().any(|key| text.contains(key))),
        "give a PostgreSQL database as postgres://USER:PASSWORD@HOST:PORT/NAME, or a file of that name as ./NAME"
    );
    Ok(if is_url { Store::postgres(&text)? } else { Store::sqlite(place) })
}
