//! A member: someone who may book, known by their e-mail address.

use crate::Venue;

/// Whoever runs the program on their own machine.
pub(crate) const LOCAL: &str = "local";

/// Someone who may book.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// An e-mail address in lower case, or `local`.
    pub email: String,
    /// Their name. It may be empty.
    pub name: String,
    /// The tier that sets their prices.
    pub tier: String,
    /// An operator sees and changes everyone's bookings.
    pub operator: bool,
}

impl Member {
    pub(crate) fn local(venue: &Venue) -> Self {
        Self { operator: true, ..Self::new(LOCAL.to_owned(), venue) }
    }

    /// A member on the first tier.
    pub(crate) fn new(email: String, venue: &Venue) -> Self {
        let tier = venue.tiers().first().map(|tier| tier.name.clone()).unwrap_or_default();
        Self { email, name: String::new(), tier, operator: false }
    }
}

/// Addresses match whatever their case or surrounding spaces.
pub(crate) fn normal_email(email: &str) -> String {
    email.trim().to_lowercase()
}
