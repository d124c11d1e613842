//! Telling clients of what changes under a running server: the venue file, and the bookings.

use std::{collections::BTreeSet, io, time::Duration};

use jiff::Timestamp;
use mcp_resources::Resources;
use mcp_runtime::{BuildError, files::Watcher};
use mcp_tools::Tools;
use reservo_core::{Bookmark, Venue};

use crate::{
    app::App,
    resources::{Booking, Room, Schedule},
    tools::{BookRoom, GetQuote},
    venue_file::VenueFile,
};

/// SQLite cannot tell one process of another's writes, so while anyone would hear, it is asked this often.
const POLL: Duration = Duration::from_millis(250);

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
    for room in app.venue().rooms().iter().filter(|room| venue.room(&room.name).is_err()).take(10) {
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

/// Tells subscribers of each booking, change and cancellation, whichever process made it.
pub(crate) async fn follow_bookings(app: App, resources: Resources) {
    let mut bookmark = Bookmark::at(Timestamp::now());
    loop {
        let now = Timestamp::now();
        if !resources.has_subscribers() || !app.store().exists() {
            bookmark = Bookmark::at(now);
        } else if let Ok((news, next)) =
            app.turn().await.at_desk(move |desk| desk.news(bookmark)).await
        {
            // After a failure the bookmark stays, so nothing is missed.
            bookmark = next;
            if !news.is_empty() {
                let venue = app.venue();
                resources.updated_where(|uri, _| {
                    Schedule::is_touched(uri, &news, &venue) || Booking::is_touched(uri, &news)
                });
            }
        }
        tokio::time::sleep(POLL).await;
    }
}
