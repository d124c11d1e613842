//! Whether the database is sound, and agrees with the venue.

use std::collections::BTreeMap;

use super::Desk;
use crate::{Error, Interval, store::Filter};

impl Desk<'_> {
    /// Reads the whole database for damage, and returns what an edit of the venue has left stranded.
    pub fn audit(&self) -> Result<Vec<String>, Error> {
        self.ensure_operator("check the database")?;
        let (members, bookings) = self.store.read(|ledger| {
            ledger.verify()?;
            Ok((ledger.members()?, ledger.matching(&Filter::confirmed(Interval::since(self.now)))?))
        })?;
        let mut warnings: Vec<String> =
            members.iter().filter_map(|it| Some(self.tier_of(it).err()?.to_string())).collect();
        let mut roomless = BTreeMap::<&str, usize>::new();
        for booking in &bookings {
            match self.venue.room(&booking.room).map(|room| self.check_open(room, booking.time)) {
                Err(_) => *roomless.entry(&booking.room).or_default() += 1,
                Ok(Err(_)) => {
                    let (id, room, time) =
                        (&booking.id, &booking.room, self.venue.clock.show(booking.time));
                    warnings.push(format!(
                        "{id} has {room} on {time}, when it is closed now. The booking stands."
                    ));
                }
                Ok(Ok(())) => {}
            }
        }
        warnings.extend(roomless.into_iter().map(|(room, count)| {
            format!("{room} is no longer a room, and has {count} booking(s) ahead. If it was renamed, move them: they do not block the new name.")
        }));
        Ok(warnings)
    }
}
