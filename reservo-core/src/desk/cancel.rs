//! Cancelling a booking.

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
    /// Whether they were cancelled before. The figures are then those of that time, and are not due again.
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
            if !cancelled.already_cancelled && cancelled.fee.exceeds(agreed_fee) {
                let message = format!(
                    "The fee is now {}, more than was agreed to. Nothing was cancelled; try again.",
                    cancelled.fee
                );
                return Err(Error::new(ErrorKind::NotAgreed, message));
            }
            for booking in cancelled.bookings.iter_mut().filter(|it| it.cancellation.is_none()) {
                let old = booking.clone();
                let refund = self.venue.refund(&old, self.now);
                booking.cancellation = Some(Cancellation { at: self.now, refund });
                booking.revise(self.now);
                tx.update(&old, booking, &self.member.email, self.now)?;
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
        let all = match named.series.as_ref().filter(|_| request.following) {
            Some(series) => tx.series_from(series, named.time.start)?,
            None => vec![named.clone()],
        };
        let (mut bookings, others): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|booking| self.can_be_cancelled(booking));
        let already_cancelled = bookings.is_empty();
        if already_cancelled {
            // A retry gets the answer that the first try got.
            let cancelled_at = |booking: &Booking| booking.cancellation.map(|it| it.at);
            let Some(last) = others.iter().filter_map(cancelled_at).max() else {
                let time = self.venue.clock.show(named.time);
                return Err(Error::invalid(format!(
                    "That booking, on {time}, is over and cannot be cancelled."
                )));
            };
            bookings = others.into_iter().filter(|it| cancelled_at(it) == Some(last)).collect();
        }
        let currency = bookings.first().unwrap_or(&named).price.currency();
        let refunds = bookings.iter().map(|booking| self.venue.refund(booking, self.now));
        let refund = Money::sum(currency, refunds)?;
        let fee = Money::sum(currency, bookings.iter().map(|it| it.price))?.minus(refund);
        Ok(Cancelled { bookings, refund, fee, already_cancelled })
    }

    /// One that is over can be, if a closure kept the member out.
    fn can_be_cancelled(&self, booking: &Booking) -> bool {
        booking.cancellation.is_none()
            && (booking.time.end > self.now || self.venue.is_closed_for(booking, self.now))
    }
}
