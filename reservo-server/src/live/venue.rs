//! Following the venue file.

use std::{collections::BTreeSet, io};

use mcp_resources::Resources;
use mcp_runtime::{BuildError, files::Watcher};
use mcp_tools::Tools;
use reservo_core::Venue;

use crate::{
    app::App,
    resources::Room,
    tools::{BookRoom, GetQuote},
    venue_file::VenueFile,
};

/// Applies each edit of the venue file, until the watcher is dropped. A broken edit keeps the last good venue.
pub(crate) fn follow_venue(
    file: VenueFile,
    app: App,
    tools: Tools,
    resources: Resources,
) -> io::Result<Watcher> {
    let (path, mut reported) = (file.path().to_owned(), None);
    Watcher::new(&path, move || {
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
    if venue == *app.venue() {
        return Ok(());
    }
    for room in
        app.venue().rooms().iter().filter(|room| venue.get_room(&room.name).is_none()).take(10)
    {
        tracing::warn!(
            "{} is no longer a room. If it was renamed, its bookings do not block the new name; see `reservo check`",
            room.name
        );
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
    Ok(())
}
