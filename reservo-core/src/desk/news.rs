//! Polling for changes to bookings and to access, made by this process or another.

use super::Desk;
use crate::{Bookmark, Error, Touch};

/// What has happened since a [`Bookmark`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct News {
    /// What happened to bookings.
    pub touches: Vec<Touch>,
    /// Whether someone may have lost a token, a membership or a role.
    pub access_changed: bool,
    /// Where to go on from.
    pub bookmark: Bookmark,
}

impl Desk<'_> {
    /// What has happened since `bookmark`. It is for an operator, who passes on to each member what
    /// is theirs.
    pub fn news(&self, bookmark: &Bookmark) -> Result<News, Error> {
        self.ensure_operator("follow everyone's bookings")?;
        self.store.read(|tx| {
            let (mut touches, last_event) = tx.touched_since(bookmark)?;
            for touch in &mut touches {
                touch.time = touch.time.widened(self.venue.buffer_minutes);
            }
            let access_stamp = Some(tx.access_stamp()?);
            Ok(News {
                touches,
                access_changed: access_stamp != bookmark.access_stamp,
                bookmark: Bookmark {
                    since: bookmark.since,
                    last_event: Some(last_event),
                    access_stamp,
                },
            })
        })
    }
}
