//! The queries on members.

use jiff::Timestamp;

use super::{Ledger, sql::Row};
use crate::{Error, ErrorKind, Member, error::Said};

const SELECT: &str = "SELECT email, name, tier, operator, removed_at FROM members";

impl Ledger<'_> {
    /// A member, and whether they still are one.
    pub(crate) fn member(&mut self, email: &str) -> Result<Option<(Member, bool)>, Error> {
        self.0
            .query(&format!("{SELECT} WHERE email = ?1"), &[email.into()])?
            .pop()
            .map(read)
            .transpose()
    }

    pub(crate) fn active_member(&mut self, email: &str) -> Result<Member, Error> {
        self.member(email)?.filter(|(_, active)| *active).map(|(member, _)| member).ok_or_else(
            || {
                Error::new(
                    ErrorKind::NotFound,
                    format!(
                        "{} is not a member. An operator adds one with `reservo member add`.",
                        Said(email)
                    ),
                )
            },
        )
    }

    pub(crate) fn members(&mut self) -> Result<Vec<Member>, Error> {
        let rows =
            self.0.query(&format!("{SELECT} WHERE removed_at IS NULL ORDER BY email"), &[])?;
        rows.into_iter().map(|row| Ok(read(row)?.0)).collect()
    }

    pub(crate) fn put_member(&mut self, member: &Member) -> Result<(), Error> {
        let statement = "INSERT INTO members (email, name, tier, operator) VALUES (?1, ?2, ?3, ?4)
                         ON CONFLICT (email) DO UPDATE SET name = ?2, tier = ?3, operator = ?4, removed_at = NULL";
        let Member { email, name, tier, operator } = member.clone();
        self.0
            .query(statement, &[email.into(), name.into(), tier.into(), i64::from(operator).into()])
            .map(drop)
    }

    pub(crate) fn remove_member(&mut self, email: &str, now: Timestamp) -> Result<(), Error> {
        self.0
            .query(
                "UPDATE members SET removed_at = ?2 WHERE email = ?1",
                &[email.into(), now.into()],
            )
            .map(drop)
    }
}

fn read(mut row: Row) -> Result<(Member, bool), Error> {
    let member = Member {
        email: row.text()?,
        name: row.text()?,
        tier: row.text()?,
        operator: row.integer()? != 0,
    };
    Ok((member, row.optional(Row::time)?.is_none()))
}
