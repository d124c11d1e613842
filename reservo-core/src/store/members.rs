//! The queries on members.

use jiff::Timestamp;

use super::{
    Ledger,
    sql::{Cell, Row},
};
use crate::{Error, ErrorKind, Member, error::Said};

const SELECT: &str = "SELECT email, name, tier, operator FROM members";
const UNPIN: &str = "UPDATE members SET issuer = NULL, subject = NULL";

impl Ledger<'_> {
    /// A member, though they may have been removed.
    pub(crate) fn member(&mut self, email: &str) -> Result<Option<Member>, Error> {
        self.0
            .query(&format!("{SELECT} WHERE email = ?1"), &[email.into()])?
            .pop()
            .map(read)
            .transpose()
    }

    pub(crate) fn member_if_active(&mut self, email: &str) -> Result<Option<Member>, Error> {
        self.first_active("email = ?1", &[email.into()])
    }

    pub(crate) fn active_member(&mut self, email: &str) -> Result<Member, Error> {
        self.member_if_active(email)?.ok_or_else(|| {
            let message = format!(
                "{} is not a member. An operator adds one with `reservo member add`.",
                Said(email)
            );
            Error::new(ErrorKind::NotFound, message)
        })
    }

    pub(crate) fn pinned_to(
        &mut self,
        issuer: &str,
        subject: &str,
    ) -> Result<Option<Member>, Error> {
        self.first_active("issuer = ?1 AND subject = ?2", &[issuer.into(), subject.into()])
    }

    /// The member `email`, unless an account of `issuer` is pinned to them.
    pub(crate) fn unpinned(&mut self, email: &str, issuer: &str) -> Result<Option<Member>, Error> {
        self.first_active(
            "email = ?1 AND (issuer IS NULL OR issuer <> ?2)",
            &[email.into(), issuer.into()],
        )
    }

    pub(crate) fn pin(&mut self, email: &str, issuer: &str, subject: &str) -> Result<(), Error> {
        let values = [issuer.into(), subject.into(), email.into()];
        // A removed member may still hold it: the same person, under an earlier address.
        self.0.query(&format!("{UNPIN} WHERE issuer = ?1 AND subject = ?2"), &values[..2])?;
        self.0
            .query("UPDATE members SET issuer = ?1, subject = ?2 WHERE email = ?3", &values)
            .map(drop)
    }

    pub(crate) fn unpin(&mut self, email: &str) -> Result<(), Error> {
        self.0.query(&format!("{UNPIN} WHERE email = ?1"), &[email.into()]).map(drop)
    }

    fn first_active(&mut self, condition: &str, values: &[Cell]) -> Result<Option<Member>, Error> {
        let rows =
            self.0.query(&format!("{SELECT} WHERE removed_at IS NULL AND {condition}"), values)?;
        rows.into_iter().next().map(read).transpose()
    }

    pub(crate) fn members(&mut self) -> Result<Vec<Member>, Error> {
        let rows =
            self.0.query(&format!("{SELECT} WHERE removed_at IS NULL ORDER BY email"), &[])?;
        rows.into_iter().map(read).collect()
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

fn read(mut row: Row) -> Result<Member, Error> {
    Ok(Member {
        email: row.text()?,
        name: row.text()?,
        tier: row.text()?,
        operator: row.integer()? != 0,
    })
}
