//! Who books.

use crate::Venue;

/// Someone who may book.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// An e-mail address in lower case, or `local`.
    pub email: String,
    /// The tier that sets the member's prices.
    pub tier: String,
    /// An operator sees and changes everyone's bookings.
    pub operator: bool,
}

impl Member {
    /// Whoever runs the program on their own machine: an operator on the first tier.
    pub(crate) fn local(venue: &Venue) -> Self {
        let tier = venue.tiers().first().map(|tier| tier.name.clone()).unwrap_or_default();
        Self { email: "local".to_owned(), tier, operator: true }
    }
}
