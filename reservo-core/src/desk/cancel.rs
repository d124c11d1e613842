//! Cancelling a booking, or the rest of its series, with the refund that its terms give.

use jiff::Timestamp;

use super::Desk;
use crate::{Booking, Cancellation, Error, ErrorKind, Money, store::Transaction};

/// What to cancel.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct CancelRequest {
    /// The booking.
    pub booking_id: String,
    /// The later ones of its series too.
    pub following: bool,
}

impl CancelRequest {
    /// A request to cancel one booking.
    pub fn new(booking_id: impl Into<String>) -> Self {
        Self { booking_id: booking_id.into(), following: false }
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
    /// Whether they were cancelled before. The figures are then those of that time, and are not due
    /// again.
    pub already_cancelled: bool,
}

impl Desk<'_> {
    /// What cancelling now would come to. Nothing changes.
    pub fn preview_cancel(&self, request: &CancelRequest) -> Result<Cancelled, Error> {
        self.store.read(|tx| self.plan_cancellation(tx, request))
    }

    /// Cancels, unless the fee is more than `agreed_fee`. Cancelling again changes nothing.
    ///
    /// Time passes between a preview and its cancellation, so the fee is worked out afresh.
    pub fn cancel(&self, request: &CancelRequest, agreed_fee: Money) -> Result<Cancelled, Error> {
        self.store.write(|tx| {
            let mut cancelled = self.plan_cancellation(tx, request)?;
            if cancelled.already_cancelled {
                return Ok(cancelled);
            }
            ensure_fee_within(agreed_fee, cancelled.fee)?;
            for booking in &mut cancelled.bookings {
                self.commit_cancellation(tx, booking)?;
            }
            Ok(cancelled)
        })
    }

    fn plan_cancellation(
        &self,
        tx: &mut Transaction<'_>,
        request: &CancelRequest,
    ) -> Result<Cancelled, Error> {
        let named = self.own_booking(tx, &request.booking_id)?;
        let mut bookings = match &named.series {
            Some(series) if request.following => tx.series_from(series, named.time.start)?,
            _ => vec![named.clone()],
        };
        let already_cancelled = !bookings.iter().any(|booking| self.can_be_cancelled(booking));
        if already_cancelled {
            // A retry gets the answer that the first try got.
            let Some(last) = bookings.iter().filter_map(cancelled_at).max() else {
                let time = self.venue.clock.show(named.time);
                return Err(Error::invalid(format!(
                    "That booking, on {time}, is over and cannot be cancelled."
                )));
            };
            bookings.retain(|booking| cancelled_at(booking) == Some(last));
        } else {
            bookings.retain(|booking| self.can_be_cancelled(booking));
        }

        let currency = bookings.first().unwrap_or(&named).price.currency();
        let refunds = bookings.iter().map(|booking| self.venue.refund(booking, self.now));
        let refund = Money::sum(currency, refunds)?;
        let price = Money::sum(currency, bookings.iter().map(|booking| booking.price))?;
        Ok(Cancelled { bookings, refund, fee: price.minus(refund), already_cancelled })
    }

    fn commit_cancellation(
        &self,
        tx: &mut Transaction<'_>,
        booking: &mut Booking,
    ) -> Result<(), Error> {
        let old = booking.clone();
        let refund = self.venue.refund(&old, self.now);
        booking.cancellation = Some(Cancellation { at: self.now, refund });
        booking.revise(self.now);
        tx.update(&old, booking, &self.member.email, self.now)
    }

    /// A booking that is over can still be cancelled if a closure kept the member out.
    fn can_be_cancelled(&self, booking: &Booking) -> bool {
        booking.cancellation.is_none()
            && (booking.time.end > self.now || self.venue.is_closed_for(booking, self.now))
    }
}

fn cancelled_at(booking: &Booking) -> Option<Timestamp> {
    booking.cancellation.map(|cancellation| cancellation.at)
}

fn ensure_fee_within(agreed: Money, fee: Money) -> Result<(), Error> {
    if !fee.exceeds(agreed) {
        return Ok(());
    }
    let message =
        format!("The fee is now {fee}, more than was agreed to. Nothing was cancelled; try again.");
    Err(Error::new(ErrorKind::NotAgreed, message))
}
