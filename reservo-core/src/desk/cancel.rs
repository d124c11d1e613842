//! Cancelling a booking.

use super::Desk;
use crate::{Booking, Cancellation, Error, ErrorKind, Money, store::Ledger};

/// What to cancel.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct CancelRequest {
    /// The booking.
    pub booking_id: String,
}

impl CancelRequest {
    /// A request to cancel one booking.
    pub fn new(booking_id: impl Into<String>) -> Self {
        Self { booking_id: booking_id.into() }
    }
}

/// What cancelling came to, or would come to. Refund and fee add up to the price.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Cancelled {
    /// The bookings.
    pub bookings: Vec<Booking>,
    /// What comes back.
    pub refund: Money,
    /// What is still owed.
    pub fee: Money,
    /// Whether they were cancelled before. The figures are then those of that time, and are not due again.
    pub already_cancelled: bool,
}

impl Desk<'_> {
    /// What cancelling now would come to. Nothing changes.
    pub fn preview_cancel(&self, request: &CancelRequest) -> Result<Cancelled, Error> {
        self.store.read(|ledger| self.reckon(ledger, request))
    }

    /// Cancels, unless the fee is more than `agreed_fee` minor units. Cancelling again changes nothing.
    ///
    /// Time passes between a preview and its cancellation, so the fee is worked out afresh.
    pub fn cancel(&self, request: &CancelRequest, agreed_fee: i64) -> Result<Cancelled, Error> {
        self.store.write(|ledger| {
            let mut cancelled = self.reckon(ledger, request)?;
            if !cancelled.already_cancelled && cancelled.fee.minor() > agreed_fee {
                let message = format!(
                    "The fee is now {}, more than was agreed to. Nothing was cancelled; try again.",
                    cancelled.fee
                );
                return Err(Error::new(ErrorKind::NotAgreed, message));
            }
            for booking in cancelled.bookings.iter_mut().filter(|it| it.cancellation.is_none()) {
                booking.cancellation =
                    Some(Cancellation { at: self.now, refund: booking.refund(self.now) });
                ledger.update(booking)?;
            }
            Ok(cancelled)
        })
    }

    fn reckon(&self, ledger: &mut Ledger<'_>, request: &CancelRequest) -> Result<Cancelled, Error> {
        let booking = self.own_booking(ledger, &request.booking_id)?;
        let already_cancelled = booking.cancellation.is_some();
        if !already_cancelled && booking.time.end <= self.now {
            let time = self.venue.clock.show(booking.time);
            return Err(Error::invalid(format!(
                "That booking, on {time}, is over and cannot be cancelled."
            )));
        }
        let refund = booking.refund(self.now);
        Ok(Cancelled {
            refund,
            fee: booking.price.minus(refund),
            already_cancelled,
            bookings: vec![booking],
        })
    }
}
