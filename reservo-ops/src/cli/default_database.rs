//! Where the database is when `--db` does not say.
//!
//! It is never in the working directory: hosts start servers wherever they like.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

const IN_DATA_FOLDER: &str = "reservo/reservo.db";

pub(super) fn path() -> Result<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy()
        .context("cannot find your data folder; name a database with --db")?;
    if cfg!(windows) {
        return Ok(on_windows(folders.home_dir(), &folders.data_dir(), &folders.cache_dir()));
    }
    Ok(folders.data_dir().join(IN_DATA_FOLDER))
}

/// Claude Desktop is a packaged app, so Windows redirects the files that its children make under
/// AppData to a folder of its own. The host and a terminal would then have two databases, or one
/// with two `-wal` files. So a new database lies outside AppData, and one that is in either place
/// is still found.
fn on_windows(home: &Path, roaming: &Path, local: &Path) -> PathBuf {
    let outside_app_data = home.join(".reservo").join("reservo.db");
    let mut places = vec![outside_app_data.clone(), roaming.join(IN_DATA_FOLDER)];
    if let Ok(packages) = fs::read_dir(local.join("Packages")) {
        for package in packages.flatten() {
            places.push(package.path().join("LocalCache/Roaming").join(IN_DATA_FOLDER));
        }
    }
    places.into_iter().find(|place| place.exists()).unwrap_or(outside_app_data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_new_database_lies_outside_app_data_and_one_that_exists_is_found() {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        let found = || on_windows(home, &home.join("AppData/Roaming"), &home.join("AppData/Local"));
        assert_eq!(found(), home.join(".reservo/reservo.db"));
        for place in [
            "AppData/Local/Packages/Claude_1/LocalCache/Roaming/reservo/reservo.db",
            "AppData/Roaming/reservo/reservo.db",
        ] {
            fs::create_dir_all(home.join(place).parent().unwrap()).unwrap();
            fs::write(home.join(place), "").unwrap();
            assert_eq!(found(), home.join(place));
        }
    }
}
