//! Reloading the venue file when it is edited.

use std::io;

use jiff::Timestamp;
use mcp_resources::Resources;
use mcp_runtime::files::Watcher;
use mcp_tools::Tools;
use reservo_core::{Desk, Venue};

use crate::{app::App, change::VenueChange, composition::VenueHook, venue_file::VenueFile};

/// How many warnings of one kind are logged for one edit.
const MAX_WARNINGS: usize = 20;

pub(crate) struct VenueFollower {
    pub(crate) app: App,
    pub(crate) tools: Tools,
    pub(crate) resources: Resources,
    pub(crate) hooks: Vec<VenueHook>,
}

impl VenueFollower {
    /// Applies each edit of `file`, until the watcher is dropped. A broken edit keeps the last good
    /// venue, and is logged once.
    pub(crate) fn follow(self, file: VenueFile) -> io::Result<Watcher> {
        let path = file.path().to_owned();
        let mut last_mistake = None;
        Watcher::of_whole_files(&path, move || {
            let mistake = self.reload(&file).err();
            if let Some(message) = &mistake
                && mistake != last_mistake
            {
                tracing::warn!("{message}");
            }
            last_mistake = mistake;
        })
    }

    fn reload(&self, file: &VenueFile) -> Result<(), String> {
        let venue = file
            .read()
            .map_err(|mistake| format!("{mistake} (still serving the last good venue)"))?;
        let before = self.app.venue();
        if venue == *before {
            return Ok(());
        }
        self.app.replace_venue(venue);

        let change = VenueChange {
            app: &self.app,
            before: &before,
            tools: &self.tools,
            resources: &self.resources,
        };
        for hook in &self.hooks {
            hook(&change).map_err(|mistake| mistake.to_string())?;
        }
        warn_of_removed_rooms(&before, &self.app.venue());
        warn_of_affected_members(&before, &self.app);
        Ok(())
    }
}

fn warn_of_removed_rooms(before: &Venue, after: &Venue) {
    let removed = before.rooms().iter().filter(|room| after.get_room(&room.name).is_none());
    for room in removed.take(MAX_WARNINGS) {
        tracing::warn!(
            "{} is no longer a room. If it was renamed, its bookings do not block the new name; \
             see `reservo check`",
            room.name
        );
    }
}

/// Says what the edit from `before` has done to bookings and members.
fn warn_of_affected_members(before: &Venue, app: &App) {
    if !app.store().exists() {
        return;
    }
    let venue = app.venue();
    let desk = Desk::operator(&venue, app.store(), Timestamp::now());
    let warnings = match desk.audit_edit(before) {
        Ok(warnings) => warnings,
        Err(error) => {
            tracing::warn!("cannot tell whom the edit of the venue affects: {error}");
            return;
        }
    };
    for warning in warnings.iter().take(MAX_WARNINGS) {
        tracing::warn!("{warning}");
    }
    if warnings.len() > MAX_WARNINGS {
        tracing::warn!("and {} more; `reservo check` lists all", warnings.len() - MAX_WARNINGS);
    }
}
