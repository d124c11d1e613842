//! What models and hosts put into an optional argument that they mean to leave out.
//!
//! The framework drops a filler that an argument cannot take. These fit the schema, and mean nothing only here.

use reservo_core::Venue;

/// `text`, unless it is a word for nothing.
pub(crate) fn text(text: Option<String>) -> Option<String> {
    text.filter(|text| !is_filler(text))
}

/// The same for a room, which might really have such a name.
pub(crate) fn room(room: Option<String>, venue: &Venue) -> Option<String> {
    room.filter(|room| !is_filler(room) || venue.get_room(room).is_some())
}

pub(crate) fn is_filler(text: &str) -> bool {
    ["null", "undefined"].iter().any(|filler| text.trim().eq_ignore_ascii_case(filler))
}
