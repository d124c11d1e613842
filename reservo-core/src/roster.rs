//! Keeping the list of members, which is an operator's job.

mod columns;
mod headings;
mod import;
mod layout;
mod records;
mod sheet;

pub use self::{columns::Columns, import::Imported};
use crate::{
    Advice, Desk, Error, Interval, Member,
    error::Quoted,
    member::normal_email,
    plain_text::{check_email, ensure_visible},
    store::{Filter, Transaction},
};

/// What to set of a member. What is left out stays as it is, or for a new member is the default.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemberDetails {
    /// Their name.
    pub name: Option<String>,
    /// Their tier.
    pub tier: Option<String>,
    /// Whether they are an operator.
    pub operator: Option<bool>,
}

impl Desk<'_> {
    /// Every member, by address.
    pub fn members(&self) -> Result<Vec<Member>, Error> {
        self.ensure_operator("list members")?;
        self.store.read(|tx| tx.members())
    }

    /// Adds a member. One who was removed comes back, with their name, tier and history.
    pub fn add_member(&self, email: &str, details: &MemberDetails) -> Result<Member, Error> {
        self.write_members(|tx| {
            let member = self.apply(details, self.newcomer(tx, check_email(email)?)?)?;
            if tx.member_if_active(&member.email)?.is_some() {
                let error = Error::invalid(format!("{} is a member already.", member.email));
                return Err(error.with_advice(Advice::ChangeMember));
            }
            tx.put_member(&member).map(|()| member)
        })
    }

    /// Changes a member. Bookings that they have made keep their price.
    pub fn set_member(&self, email: &str, details: &MemberDetails) -> Result<Member, Error> {
        self.write_members(|tx| {
            let member = self.apply(details, tx.active_member(&normal_email(email))?)?;
            tx.put_member(&member).map(|()| member)
        })
    }

    /// Shuts out a member's OAuth account. The next other one with their verified address takes its place.
    /// Doing it twice lets the old one back in.
    pub fn unpin_member(&self, email: &str) -> Result<(), Error> {
        self.write_members(|tx| {
            let member = tx.active_member(&normal_email(email))?;
            tx.unpin(&member.email)
        })
    }

    /// Removes a member, with their tokens and their pin. Their bookings and history stay; this returns how
    /// many bookings are still ahead.
    pub fn remove_member(&self, email: &str) -> Result<usize, Error> {
        self.write_members(|tx| {
            let member = tx.active_member(&normal_email(email))?;
            tx.remove_member(&member.email, self.now)?;
            // So that they do not come back to life with the member.
            tx.revoke_tokens(&member.email, self.now)?;
            Ok(tx
                .matching(&Filter {
                    member: Some(&member.email),
                    ..Filter::confirmed(Interval::since(self.now))
                })?
                .len())
        })
    }

    /// Someone who is no member now. A former one gets their name and tier back, but is no operator.
    fn newcomer(&self, tx: &mut Transaction<'_>, email: String) -> Result<Member, Error> {
        let mut member = Member::new(email, self.venue);
        if let Some(former) = tx.member(&member.email)? {
            member.name = former.name;
            if let Some(tier) = self.venue.tiers.get(&former.tier) {
                member.tier.clone_from(&tier.name);
            }
        }
        Ok(member)
    }

    fn write_members<T>(
        &self,
        work: impl FnOnce(&mut Transaction<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.ensure_operator("change members")?;
        self.store.write(|tx| tx.note_change_of_access().and_then(|()| work(tx)))
    }

    fn apply(&self, details: &MemberDetails, mut member: Member) -> Result<Member, Error> {
        if let Some(name) = &details.name {
            // Spreadsheet cells hold line breaks and no-break spaces.
            member.name = name.split_whitespace().collect::<Vec<_>>().join(" ");
            if member.name.chars().count() > 200 || member.name.contains(char::is_control) {
                return Err(Error::invalid(format!(
                    "The name {} must be plain text of up to 200 characters.",
                    Quoted(name)
                )));
            }
            ensure_visible("The name", &member.name)?;
        }
        if let Some(tier) = &details.tier {
            member.tier.clone_from(&self.venue.tiers.find(tier)?.name);
        }
        member.operator = details.operator.unwrap_or(member.operator);
        Ok(member)
    }
}
