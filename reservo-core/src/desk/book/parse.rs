//! Parsing a request to book. Where it is refused, only what could be booked is suggested instead.

use super::request::{BookingRequest, ParsedRequest};
use crate::{Desk, Error, Room, booking::check_title};

impl Desk<'_> {
    pub(super) fn parse_request<'a>(
        &'a self,
        original: &'a BookingRequest,
    ) -> Result<ParsedRequest<'a>, Error> {
        let room = self.venue.room(&original.room)?;
        let Some(minutes) = self.venue.slots.exact_length(original.hours) else {
            return Err(self.refuse_length(original, room));
        };
        let starting_at = |start| ParsedRequest { original, room, start, minutes };
        let start = self.read_start(&original.start, |start| self.can_book(&starting_at(start)))?;
        let request = starting_at(start);
        check_title(request.title())?;
        Ok(request)
    }

    fn refuse_length(&self, original: &BookingRequest, room: &Room) -> Error {
        let start = self.venue.clock.read_instant("start", &original.start);
        self.venue.slots.wrong_length(original.hours, |minutes| match start {
            Ok(start) => self.can_book(&ParsedRequest { original, room, start, minutes }),
            Err(_) => false,
        })
    }

    fn can_book(&self, request: &ParsedRequest<'_>) -> bool {
        self.store.read(|tx| self.plan_booking(tx, request)).is_ok()
    }
}
