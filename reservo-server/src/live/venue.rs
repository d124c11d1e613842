//! Following the venue file.

use std::{collections::BTreeSet, io};

use jiff::Timestamp;
use mcp_resources::Resources;
use mcp_runtime::{BuildError, files::Watcher};
use mcp_tools::Tools;
use reservo_core::{Desk, Venue};

use crate::{
    app::App,
    resources::Room,
    tools::{BookRoom, GetQuote},
    venue_file::VenueFile,
};

/// Of one kind, for one edit.
const MAX_WARNINGS: usize = 20;

/// Applies each edit of the venue file, until the watcher is dropped. A broken edit keeps the last good venue.
pub(crate) fn follow_venue(
    file: VenueFile,
    app: App,
    tools: Tools,
    resources: Resources,
) -> io::Result<Watcher> {
    let (path, mut reported) = (file.path().to_owned(), None);
    Watcher::of_whole_files(&path, move || {
        let mistake = match file.read() {
            Ok(venue) => apply(venue, &app, &tools, &resources).err().map(|it| it.to_string()),
            Err(mistake) => Some(format!("{mistake} (still serving the last good venue)")),
        };
        if let Some(mistake) = mistake.as_ref().filter(|_| mistake != reported) {
            tracing::warn!("{mistake}");
        }
        reported = mistake;
    })
}

fn apply(venue: Venue, app: &App, tools: &Tools, resources: &Resources) -> Result<(), BuildError> {
    let before = app.venue();
    if venue == *before {
        return Ok(());
    }
    let mut gone: BTreeSet<String> = Room::all(app).iter().map(Room::uri).collect();
    app.replace_venue(venue);
    for room in Room::all(app) {
        gone.remove(&room.uri());
        resources.insert(room)?;
    }
    for uri in gone {
        resources.remove(&uri);
    }
    // These two list the venue's rooms and tiers in their schemas.
    tools.insert(GetQuote(app.clone()))?;
    tools.insert(BookRoom(app.clone()))?;
    resources.updated_where(|_, _| true);
    warn_of_effects(&before, app);
    Ok(())
}

/// Says what the edit from `before` has done to bookings and members.
fn warn_of_effects(before: &Venue, app: &App) {
    let venue = app.venue();
    let gone = before.rooms().iter().filter(|room| venue.get_room(&room.name).is_none());
    for room in gone.take(MAX_WARNINGS) {
        tracing::warn!(
            "{} is no longer a room. If it was renamed, its bookings do not block the new name; see `reservo check`",
            room.name
        );
    }
    if !app.store().exists() {
        return;
    }
    match Desk::operator(&venue, app.store(), Timestamp::now()).audit_edit(before) {
        Err(error) => tracing::warn!("cannot tell whom the edit of the venue affects: {error}"),
        Ok(warnings) => {
            for warning in warnings.iter().take(MAX_WARNINGS) {
                tracing::warn!("{warning}");
            }
            if warnings.len() > MAX_WARNINGS {
                tracing::warn!(
                    "and {} more; `reservo check` lists all",
                    warnings.len() - MAX_WARNINGS
                );
            }
        }
    }
}
