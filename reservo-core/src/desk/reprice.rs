//! What a booking costs after a change. A change is no way around the cancellation fee.

use super::Desk;
use crate::{Booking, Error, Money, store::Transaction};

const STARTS_SOON: &str = "It now starts so soon that cancelling costs a fee, \
    even if it is moved again. Tell the user.";

impl Desk<'_> {
    /// Sets the price of `new` and the start that its notice counts from, and says why if either
    /// was held back.
    pub(super) fn reprice(
        &self,
        tx: &mut Transaction<'_>,
        old: &Booking,
        new: &mut Booking,
    ) -> Result<Option<String>, Error> {
        if new.room != old.room || new.time.minutes() > old.time.minutes() {
            new.price = self.price_today(tx, old, new)?;
        } else if new.time.minutes() < old.time.minutes() {
            new.price = self.shortened_price(tx, old, new)?;
        }
        new.notice_from = new.time.start;

        // Whoever could cancel for free and book again is owed the same by a change.
        let could_cancel_for_free =
            self.venue.is_closed_for(old, self.now) || old.refund_by_terms(self.now) == old.price;
        if !could_cancel_for_free {
            return Ok(self.keep_price_and_notice(old, new));
        }
        let costs_a_fee = self.venue.refund(new, self.now) != new.price;
        if costs_a_fee && !old.has_begun(self.now) {
            return Ok(Some(STARTS_SOON.to_owned()));
        }
        Ok(None)
    }

    fn shortened_price(
        &self,
        tx: &mut Transaction<'_>,
        old: &Booking,
        new: &Booking,
    ) -> Result<Money, Error> {
        let pro_rata = old.price.times(new.time.minutes(), old.time.minutes());
        if self.venue.is_closed_for(old, self.now) {
            return Ok(pro_rata);
        }
        match self.price_today(tx, old, new) {
            // A shorter time never costs more, even if the rate has risen.
            Ok(price) if price.exceeds(old.price) => Ok(old.price),
            Ok(price) => Ok(price),
            Err(error) if error.is_database_failure() => Err(error),
            // The venue has no rate for it any more.
            Err(_) => Ok(pro_rata),
        }
    }

    /// Lets `new` have no lower price and no later notice than `old`, and says what was kept.
    fn keep_price_and_notice(&self, old: &Booking, new: &mut Booking) -> Option<String> {
        let mut kept = Vec::new();
        if new.price.minor() < old.price.minor() {
            new.price = old.price;
            kept.push(format!("the price stays {}", old.price));
        }
        if old.notice_from < new.notice_from {
            new.notice_from = old.notice_from;
            let notice_from = self.venue.clock.rfc3339(old.notice_from);
            kept.push(format!("notice still counts from {notice_from}"));
        }
        if kept.is_empty() {
            return None;
        }
        Some(format!("Cancelling would already cost a fee, so {}.", kept.join(" and ")))
    }

    /// The room and length of `new` at today's rate, for the owner of `old`.
    fn price_today(
        &self,
        tx: &mut Transaction<'_>,
        old: &Booking,
        new: &Booking,
    ) -> Result<Money, Error> {
        if old.price.currency() != self.venue.currency {
            return Err(Error::invalid(
                "That booking was priced in another currency. \
                 It can be moved in time or shortened; for more, make a new one.",
            ));
        }
        let owner = self.owner(tx, old)?;
        let tier = self.tier_of(&owner)?;
        let room = self.venue.room(&new.room)?;
        Ok(room.price(tier, new.time.minutes()))
    }
}
