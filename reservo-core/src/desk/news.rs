//! What has changed lately, in this process or another.

use jiff::Timestamp;

use super::Desk;
use crate::{Error, Interval};

/// How far a reader of [news](Desk::news) has come.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bookmark {
    pub(crate) since: Timestamp,
    pub(crate) last_event: Option<i64>,
    access_stamp: Option<String>,
}

impl Bookmark {
    /// Just before `since`.
    pub fn at(since: Timestamp) -> Self {
        Self { since, last_event: None, access_stamp: None }
    }
}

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

/// A room's time whose booking was made, changed or cancelled.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// The booking.
    pub booking_id: String,
    /// Whose it is.
    pub member: String,
    /// The room.
    pub room: String,
    /// The time, with the buffer around it.
    pub time: Interval,
    /// Whether the room was taken or freed. If not, nothing has changed that other members can see.
    pub is_public: bool,
}

impl Desk<'_> {
    /// What has happened since `bookmark`. It is for an operator, who passes on to each member what is theirs.
    pub fn news(&self, bookmark: &Bookmark) -> Result<News, Error> {
        self.ensure_operator("follow everyone's bookings")?;
        let ((mut touches, last_event), stamp) =
            self.store.read(|tx| Ok((tx.touched_since(bookmark)?, Some(tx.access_stamp()?))))?;
        for touch in &mut touches {
            touch.time = touch.time.widened(self.venue.buffer_minutes);
        }
        Ok(News {
            touches,
            access_changed: stamp != bookmark.access_stamp,
            bookmark: Bookmark {
                since: bookmark.since,
                last_event: Some(last_event),
                access_stamp: stamp,
            },
        })
    }
}
