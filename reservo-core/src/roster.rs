//! Keeping the list of members, which is an operator's job.

mod sheet;

use crate::{
    Desk, Error, Interval, Member,
    error::Said,
    member::normal_email,
    store::{Filter, Ledger},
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

/// What an import came to.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// Members who are new.
    pub added: usize,
    /// Members whose details changed.
    pub updated: usize,
    /// Members who were as the file has them.
    pub unchanged: usize,
    /// The headings of columns that mean nothing here.
    pub ignored_columns: Vec<String>,
}

impl Desk<'_> {
    /// Every member, by address.
    pub fn members(&self) -> Result<Vec<Member>, Error> {
        self.ensure_operator("list members")?;
        self.store.read(|ledger| ledger.members())
    }

    /// Adds a member. One who was removed comes back, with their history.
    pub fn add_member(&self, email: &str, details: &MemberDetails) -> Result<Member, Error> {
        self.keep_roster(|ledger| {
            let member = self.apply(details, Member::new(check_email(email)?, self.venue))?;
            if ledger.member_if_active(&member.email)?.is_some() {
                return Err(Error::invalid(format!(
                    "{} is a member already; `member set` changes one.",
                    member.email
                )));
            }
            ledger.put_member(&member).map(|()| member)
        })
    }

    /// Changes a member. Bookings that they have made keep their price.
    pub fn set_member(&self, email: &str, details: &MemberDetails) -> Result<Member, Error> {
        self.keep_roster(|ledger| {
            let member = self.apply(details, ledger.active_member(&normal_email(email))?)?;
            ledger.put_member(&member).map(|()| member)
        })
    }

    /// Shuts out a member's OAuth account. The next other one with their verified address takes its place.
    /// Doing it twice lets the old one back in.
    pub fn unpin_member(&self, email: &str) -> Result<(), Error> {
        self.keep_roster(|ledger| {
            let member = ledger.active_member(&normal_email(email))?;
            ledger.unpin(&member.email)
        })
    }

    /// Removes a member, with their tokens and their pin. Their bookings and history stay; this returns how
    /// many bookings are still ahead.
    pub fn remove_member(&self, email: &str) -> Result<usize, Error> {
        self.keep_roster(|ledger| {
            let member = ledger.active_member(&normal_email(email))?;
            ledger.remove_member(&member.email, self.now)?;
            // So that they do not come back to life with the member.
            ledger.revoke_tokens(&member.email, self.now)?;
            Ok(ledger
                .matching(&Filter {
                    member: Some(&member.email),
                    ..Filter::confirmed(Interval::since(self.now))
                })?
                .len())
        })
    }

    /// Adds or updates every member in a spreadsheet's CSV, or none. The error lists each line at fault.
    ///
    /// `progress` is told how many rows of how many are done.
    pub fn import_members(
        &self,
        csv: &str,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Imported, Error> {
        let sheet::Sheet { rows, mut mistakes, ignored_columns } = sheet::read(csv)?;
        self.keep_roster(|ledger| {
            let mut imported = Imported { ignored_columns, ..Imported::default() };
            for (done, row) in rows.iter().enumerate() {
                let before = ledger.member_if_active(&row.email)?;
                match self.apply(
                    &row.details,
                    before.clone().unwrap_or_else(|| Member::new(row.email.clone(), self.venue)),
                ) {
                    Err(why) => mistakes.push((row.line, why.to_string())),
                    Ok(member) if Some(&member) == before.as_ref() => imported.unchanged += 1,
                    Ok(member) => {
                        *if before.is_some() {
                            &mut imported.updated
                        } else {
                            &mut imported.added
                        } += 1;
                        ledger.put_member(&member)?;
                    }
                }
                progress(done + 1, rows.len());
            }
            mistakes.sort();
            let mut lines: Vec<String> =
                mistakes.iter().take(20).map(|(line, why)| format!("line {line}: {why}")).collect();
            lines
                .extend((mistakes.len() > 20).then(|| format!("and {} more", mistakes.len() - 20)));
            if lines.is_empty() {
                Ok(imported)
            } else {
                Err(Error::invalid(format!("Nothing was imported.\n{}", lines.join("\n"))))
            }
        })
    }

    fn keep_roster<T>(
        &self,
        work: impl FnOnce(&mut Ledger<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.ensure_operator("change members")?;
        self.store.write(|ledger| ledger.note_change_of_access().and_then(|()| work(ledger)))
    }

    fn apply(&self, details: &MemberDetails, mut member: Member) -> Result<Member, Error> {
        if let Some(name) = &details.name {
            // Spreadsheet cells hold line breaks and no-break spaces.
            member.name = name.split_whitespace().collect::<Vec<_>>().join(" ");
            if member.name.chars().count() > 200 || member.name.contains(char::is_control) {
                return Err(Error::invalid(format!(
                    "The name {} must be plain text of up to 200 characters.",
                    Said(name)
                )));
            }
        }
        if let Some(tier) = &details.tier {
            member.tier.clone_from(&self.venue.tiers.find(tier)?.name);
        }
        member.operator = details.operator.unwrap_or(member.operator);
        Ok(member)
    }
}

fn check_email(text: &str) -> Result<String, Error> {
    let email = normal_email(text);
    let is_part = |part: &str| {
        !part.is_empty()
            && !part
                .contains(|c: char| c.is_whitespace() || c.is_control() || "@,;<>\"".contains(c))
    };
    if email.len() <= 254
        && email.split_once('@').is_some_and(|(user, host)| is_part(user) && is_part(host))
    {
        return Ok(email);
    }
    Err(Error::invalid(format!(
        "{} is not an e-mail address such as ana@example.com.",
        Said(text.trim())
    )))
}
