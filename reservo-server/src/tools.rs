//! What the **model** decides to call.
//!
//! The whole list is paid for in every conversation, so descriptions are short. Some hosts show the model
//! nothing but a tool's result, so a result carries all that the model needs.

mod book_room;
mod booking;
mod cancel_booking;
mod change_booking;
mod consent;
mod find_rooms;
mod get_quote;
mod get_venue;
mod list_bookings;

use reservo_core::Venue;

pub(crate) use self::{
    book_room::BookRoom, cancel_booking::CancelBooking, change_booking::ChangeBooking,
    find_rooms::FindRooms, get_quote::GetQuote, get_venue::GetVenue, list_bookings::ListBookings,
};

/// The venue's own names for an argument, unless there are so many that they would swamp the list.
fn choices(venue: &Venue, argument: &str) -> Option<Vec<String>> {
    let names: Vec<String> = match argument {
        "room" => venue.rooms().iter().map(|room| room.name.clone()).collect(),
        "tier" => venue.tiers().iter().map(|tier| tier.name.clone()).collect(),
        _ => return None,
    };
    (names.len() <= 30).then_some(names)
}
