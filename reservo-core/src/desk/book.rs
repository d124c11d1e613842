//! Booking a room, once or as a series. Each of the three steps has a file in `book/`.

mod commit;
mod dates;
mod parse;
mod plan;
mod request;

pub use self::{commit::Booked, plan::Skipped, request::BookingRequest};
use super::Desk;
use crate::Error;

impl Desk<'_> {
    /// Books a room at the member's own tier. Asking again returns the first bookings.
    pub fn book(&self, request: &BookingRequest) -> Result<Booked, Error> {
        let request = self.parse_request(request)?;
        // Planning and committing share a transaction, so nobody can take the room in between.
        self.store.write(|tx| {
            let plan = self.plan_booking(tx, &request)?;
            self.commit_booking(tx, &request, plan)
        })
    }
}
