//! The queries on members.

use jiff::Timestamp;

use super::{
    Transaction,
    sql::{Row, Value},
};
use crate::{Advice, Error, ErrorKind, Member, error::Quoted};

const SELECT: &str = "SELECT email, name, tier, operator FROM members";

impl Transaction<'_> {
    /// A member, though they may have been removed.
    pub(crate) fn member(&mut self, email: &str) -> Result<Option<Member>, Error> {
        let statement = format!("{SELECT} WHERE email = ?1");
        Ok(self.query(&statement, &[email.into()], read_member)?.pop())
    }

    pub(crate) fn member_if_active(&mut self, email: &str) -> Result<Option<Member>, Error> {
        self.first_active("email = ?1", &[email.into()])
    }

    pub(crate) fn active_member(&mut self, email: &str) -> Result<Member, Error> {
        self.member_if_active(email)?.ok_or_else(|| {
            let message = format!("{} is not a member.", Quoted(email));
            Error::new(ErrorKind::NotFound, message).with_advice(Advice::AddMember)
        })
    }

    pub(crate) fn pinned_to(
        &mut self,
        issuer: &str,
        subject: &str,
    ) -> Result<Option<Member>, Error> {
        self.first_active("issuer = ?1 AND subject = ?2", &[issuer.into(), subject.into()])
    }

    /// The member `email`, unless another account of `issuer` is pinned to them, or this one was
    /// unpinned.
    pub(crate) fn member_to_pin(
        &mut self,
        email: &str,
        issuer: &str,
        subject: &str,
    ) -> Result<Option<Member>, Error> {
        let condition =
            "email = ?1 AND issuer IS DISTINCT FROM ?2 AND former_subject IS DISTINCT FROM ?3";
        self.first_active(condition, &[email.into(), issuer.into(), subject.into()])
    }

    pub(crate) fn pin(&mut self, email: &str, issuer: &str, subject: &str) -> Result<(), Error> {
        let statement = "UPDATE members SET issuer = ?2, subject = ?3 WHERE email = ?1";
        self.execute(statement, &[email.into(), issuer.into(), subject.into()])
    }

    pub(crate) fn unpin(&mut self, email: &str) -> Result<(), Error> {
        let statement = "
            UPDATE members SET former_subject = subject, issuer = NULL, subject = NULL
            WHERE email = ?1";
        self.execute(statement, &[email.into()])
    }

    fn first_active(&mut self, condition: &str, values: &[Value]) -> Result<Option<Member>, Error> {
        let statement = format!("{SELECT} WHERE removed_at IS NULL AND {condition}");
        let members = self.query(&statement, values, read_member)?;
        Ok(members.into_iter().next())
    }

    pub(crate) fn members(&mut self) -> Result<Vec<Member>, Error> {
        let statement = format!("{SELECT} WHERE removed_at IS NULL ORDER BY email");
        self.query(&statement, &[], read_member)
    }

    pub(crate) fn put_member(&mut self, member: &Member) -> Result<(), Error> {
        let statement = "
            INSERT INTO members (email, name, tier, operator) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (email) DO UPDATE
            SET name = ?2, tier = ?3, operator = ?4, removed_at = NULL";
        let Member { email, name, tier, operator } = member.clone();
        let values = [email.into(), name.into(), tier.into(), i64::from(operator).into()];
        self.execute(statement, &values)
    }

    pub(crate) fn remove_member(&mut self, email: &str, now: Timestamp) -> Result<(), Error> {
        let statement =
            "UPDATE members SET removed_at = ?2, issuer = NULL, subject = NULL WHERE email = ?1";
        self.execute(statement, &[email.into(), now.into()])
    }
}

fn read_member(mut row: Row) -> Result<Member, Error> {
    Ok(Member {
        email: row.text()?,
        name: row.text()?,
        tier: row.text()?,
        operator: row.integer()? != 0,
    })
}
