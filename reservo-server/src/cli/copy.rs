//! The whole database, put somewhere else: `reservo backup` and `reservo move`.

use std::path::Path;

use anyhow::{Result, ensure};
use reservo_core::{Copied, Store};

use super::{
    common::{Common, store_at},
    screen::{count, progress, say},
};

pub(super) fn backup(common: &Common, file: &Path) -> Result<()> {
    ensure!(
        !file.to_string_lossy().contains("://"),
        "a backup is a file; `reservo move` fills a PostgreSQL database"
    );
    let (store, busy) = (operator_s_store(common)?, progress("Copying"));
    let copied = store.back_up(file)?;
    drop(busy);
    Ok(say(format_args!("Copied {store} to {}, and checked {}.", file.display(), summary(copied)))?)
}

pub(super) fn move_to(common: &Common, target: &Path) -> Result<()> {
    let (store, target, busy) = (operator_s_store(common)?, store_at(target)?, progress("Moving"));
    let copied = store.move_to(&target)?;
    drop(busy);
    say(format_args!("Moved to {target}, and checked {}.", summary(copied)))?;
    Ok(say(format_args!("Give it as --db from now on. {store} is kept, and refuses further use."))?)
}

/// The venue is read only for `--member`, so that a broken venue file does not stop a backup.
fn operator_s_store(common: &Common) -> Result<Store> {
    if common.member.is_some() {
        ensure!(
            common.at_desk(|desk| Ok(desk.member().operator))?,
            "Only an operator may copy the database."
        );
    }
    common.store()
}

fn summary(it: Copied) -> String {
    let rows = [
        (it.members, "member"),
        (it.tokens, "token"),
        (it.bookings, "booking"),
        (it.events, "history line"),
    ];
    rows.map(|(number, noun)| count(number, noun)).join(", ")
}
