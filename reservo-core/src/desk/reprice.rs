//! What a booking costs after a change.

use super::Desk;
use crate::{Booking, Error, Money, store::Transaction};

impl Desk<'_> {
    /// Sets the price of `new` and the start that its notice counts from, and says why if either was held back.
    pub(super) fn reprice(
        &self,
        tx: &mut Transaction<'_>,
        old: &Booking,
        new: &mut Booking,
    ) -> Result<Option<String>, Error> {
        let is_closed = self.venue.is_closed_for(old, self.now);
        if new.room != old.room || new.time.minutes() > old.time.minutes() {
            new.price = self.price_today(tx, old, new)?;
        } else if new.time.minutes() < old.time.minutes() {
            let its_share = old.price.times(new.time.minutes(), old.time.minutes());
            new.price = match self.price_today(tx, old, new) {
                Err(error) if error.is_database_failure() => return Err(error),
                // A shorter time never costs more, though the rate has risen.
                Ok(price) if !is_closed && price.exceeds(old.price) => old.price,
                Ok(price) if !is_closed => price,
                // Its room is closed or has no rate any more.
                _ => its_share,
            };
        }
        new.notice_from = new.time.start;

        // Whoever could cancel for free and book again is owed the same by a change.
        if is_closed || old.refund_by_terms(self.now) == old.price {
            let warning = "It now starts so soon that cancelling costs a fee, even if it is moved again. Tell the user.";
            let costs_a_fee = self.venue.refund(new, self.now) != new.price;
            return Ok((costs_a_fee && !old.has_begun(self.now)).then(|| warning.to_owned()));
        }

        let mut held = Vec::new();
        if new.price.minor() < old.price.minor() {
            new.price = old.price;
            held.push(format!("the price stays {}", old.price));
        }
        if old.notice_from < new.notice_from {
            new.notice_from = old.notice_from;
            let notice_from = self.venue.clock.rfc3339(old.notice_from);
            held.push(format!("notice still counts from {notice_from}"));
        }
        let note = format!("Cancelling would already cost a fee, so {}.", held.join(" and "));
        Ok((!held.is_empty()).then_some(note))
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
                "That booking was priced in another currency. It can be moved in time or shortened; for more, make a new one.",
            ));
        }
        let tier = self.tier_of(&self.owner(tx, old)?)?;
        Ok(self.venue.room(&new.room)?.price(tier, new.time.minutes()))
    }
}
