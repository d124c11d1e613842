//! Which rooms suit a search, whenever they may be free.

use std::collections::{BTreeSet, HashSet};

use super::Search;
use crate::{Desk, Error, Room, desk::non_blank, name::fold};

const MAX_AMENITIES_NAMED: usize = 50;

/// How far a room is from what is wanted. Seats count first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    seats: i64,
    amenities: usize,
}

impl Desk<'_> {
    /// The rooms that suit, cheapest first. If none does, those that come nearest, and a note of
    /// that.
    pub(super) fn suitable_rooms(
        &self,
        search: &Search,
    ) -> Result<(Vec<&Room>, Option<String>), Error> {
        let all = match non_blank(&search.room) {
            Some(name) => std::slice::from_ref(self.venue.room(name)?),
            None => self.venue.rooms(),
        };
        let people = search.people.unwrap_or(0);
        let amenities = folded(&search.amenities);
        let shortfall = |room: &Room| Shortfall {
            seats: people.saturating_sub(room.capacity).max(0),
            amenities: amenities.difference(&folded(&room.amenities)).count(),
        };
        let least = all.iter().map(shortfall).min().unwrap_or_default();
        let mut rooms: Vec<&Room> = all.iter().filter(|room| shortfall(room) == least).collect();
        rooms.sort_by_key(|room| (room.rate.minor(), room.capacity));
        let note = if least == Shortfall::default() { None } else { Some(mismatch_note(all)) };
        Ok((rooms, note))
    }
}

fn folded(amenities: &[String]) -> HashSet<String> {
    amenities.iter().map(|amenity| fold(amenity)).filter(|amenity| !amenity.is_empty()).collect()
}

fn mismatch_note(rooms: &[Room]) -> String {
    let amenities: BTreeSet<&str> =
        rooms.iter().flat_map(|room| &room.amenities).map(String::as_str).collect();
    let amenities: Vec<&str> = amenities.into_iter().take(MAX_AMENITIES_NAMED).collect();
    let amenities = if amenities.is_empty() { "none".to_owned() } else { amenities.join(", ") };
    let seats = rooms.iter().map(|room| room.capacity).max().unwrap_or_default();
    let opening = match rooms {
        [only] => format!("{} lacks some of what was asked for. It holds", only.name),
        _ => "No room has all that was asked for. The largest holds".to_owned(),
    };
    format!("{opening} {seats}; the amenities are: {amenities}.")
}
