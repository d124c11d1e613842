//! The flags that every command takes: which venue, which database, and as whom.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use reservo_core::{Desk, Store, Venue};

use crate::{app::desk_of, venue_file::VenueFile};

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
}

impl Common {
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
        store_at(&self.db.clone().map_or_else(default_database, Ok)?)
    }

    /// A forgotten `--venue` or a mistyped `--db` gives output that looks right, so both are pointed out.
    fn point_out_defaults(&self, store: &Store) {
        if self.venue_file().is_none() {
            eprintln!("reservo: this is the sample venue; name your own with --venue");
        }
        if !store.exists() {
            eprintln!(
                "reservo: there is no database at {store} yet; an empty one is made at first use"
            );
        }
    }

    pub(super) fn at_desk<T>(&self, work: impl FnOnce(&Desk<'_>) -> Result<T>) -> Result<T> {
        let (venue, store) = (self.venue()?, self.store()?);
        self.point_out_defaults(&store);
        work(&desk_of(self.member.as_deref(), &venue, &store)?)
    }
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

/// Never the working directory: hosts start servers wherever they like.
fn default_database() -> Result<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy();
    Ok(folders
        .context("cannot find your data folder; name a database with --db")?
        .data_dir()
        .join("reservo")
        .join("reservo.db"))
}
