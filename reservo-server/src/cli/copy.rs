//! The whole database, put somewhere else: `reservo backup`, `restore` and `move`.

use std::{
    path::Path,
    sync::{Arc, atomic::AtomicBool},
};

use anyhow::{Result, ensure};
use reservo_core::{Copied, Store};
use signal_hook::consts::TERM_SIGNALS;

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

pub(super) fn restore(common: &Common, file: &Path) -> Result<()> {
    let store = operator_s_store(common)?;
    let busy = progress("Restoring");
    let restored = store.restore(file)?;
    drop(busy);
    say(format_args!(
        "Restored {store} from {}, and checked {}.",
        file.display(),
        summary(restored.copied)
    ))?;
    if let Some(replaced) = restored.replaced {
        say(format_args!("The database that was there is kept as {}.", replaced.display()))?;
    }
    Ok(say("Tokens that were revoked and members who were removed after the backup work again.")?)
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
    Ok(common.store()?.interrupted_by(interruption()?))
}

/// Set at Ctrl-C and the like, so that a copy can remove what it has written. A second one ends the program at once.
fn interruption() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in TERM_SIGNALS {
        signal_hook::flag::register_conditional_shutdown(*signal, 1, Arc::clone(&flag))?;
        signal_hook::flag::register(*signal, Arc::clone(&flag))?;
    }
    Ok(flag)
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
