//! Member tokens and OAuth accounts: making and revoking tokens, and finding whose one is.

use jiff::{SignedDuration, Timestamp};

use crate::{
    Advice, Desk, Error, ErrorKind, Member, Store, Token, error::Quoted, member::normal_email,
    plain_text::ensure_visible, random, store::Transaction, token,
};

const MAX_LIFETIME_DAYS: u32 = 3650;

/// What to set of a new token.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TokenDetails {
    /// What it is for.
    pub label: Option<String>,
    /// For how many days it works. By default, until it is revoked.
    pub days: Option<u32>,
}

impl Desk<'_> {
    /// Makes a token for a member. Its text is returned this once.
    pub fn create_token(
        &self,
        email: &str,
        details: &TokenDetails,
    ) -> Result<(Token, String), Error> {
        self.ensure_operator("make tokens")?;
        let label = details.label.as_deref().unwrap_or_default().trim();
        if label.chars().count() > 200 || label.contains(char::is_control) {
            return Err(Error::invalid(
                "A token's label must be plain text of up to 200 characters.",
            ));
        }
        ensure_visible("The label", label)?;
        if details.days.is_some_and(|days| !(1..=MAX_LIFETIME_DAYS).contains(&days)) {
            return Err(Error::invalid(format!(
                "A token lasts from 1 to {MAX_LIFETIME_DAYS} days, or until it is revoked."
            )));
        }
        let lifetime = details.days.map(|days| SignedDuration::from_hours(24 * i64::from(days)));
        self.store.write(|tx| {
            let token = Token {
                id: random::id("tk_")?,
                member: tx.active_member(&normal_email(email))?.email,
                label: label.to_owned(),
                created: self.now,
                expires: lifetime.and_then(|lifetime| self.now.checked_add(lifetime).ok()),
            };
            let text = token::new_text()?;
            tx.insert_token(&token, &token::hash(&text)).map(|()| (token, text))
        })
    }

    /// The tokens that work now, by member and age.
    pub fn tokens(&self) -> Result<Vec<Token>, Error> {
        self.ensure_operator("list tokens")?;
        self.store.read(|tx| tx.tokens(self.now))
    }

    /// Revokes the token whose id or text is `which`, or all those of the member `which`, and returns them.
    pub fn revoke_tokens(&self, which: &str) -> Result<Vec<Token>, Error> {
        self.ensure_operator("revoke tokens")?;
        // Whatever else it is, it may be a mistyped token, which no message should repeat.
        let (key, named) = match normal_email(which) {
            it if it.contains('@') || it.starts_with("tk_") => {
                (it.clone(), format!(" {}", Quoted(&it)))
            }
            _ => (token::hash(which.trim()), " of that name or text".to_owned()),
        };
        self.store.write(|tx| {
            let revoked = tx.revoke_tokens(&key, self.now)?;
            if revoked.is_empty() {
                let named = if key.contains('@') { format!(" of{named}") } else { named };
                let error = Error::new(ErrorKind::NotFound, format!("No token{named} works now."));
                return Err(error.with_advice(Advice::ListTokens));
            }
            tx.note_change_of_access().map(|()| revoked)
        })
    }
}

impl Store {
    /// The member whose token `text` is, if it works at `now`.
    pub fn token_owner(&self, text: &str, now: Timestamp) -> Result<Option<Member>, Error> {
        if text.len() != token::TEXT_LENGTH {
            return Ok(None);
        }
        self.read(|tx| {
            let Some(token) = tx.token(&token::hash(text), now)? else { return Ok(None) };
            tx.member_if_active(&token.member)
        })
    }

    /// The member who has the account `subject` with an OAuth `issuer`.
    ///
    /// An account's first visit needs an address that the issuer has verified, and pins the account to that
    /// member. From then on the address does not count, since it can pass to someone else.
    pub fn account_owner(
        &self,
        issuer: &str,
        subject: &str,
        verified_email: Option<&str>,
    ) -> Result<Option<Member>, Error> {
        // Lower-casing more than ASCII would let a look-alike, such as the Kelvin sign, pass for a member's `k`.
        let email = verified_email.map(str::to_ascii_lowercase);
        let look = |tx: &mut Transaction<'_>| match (tx.pinned_to(issuer, subject)?, &email) {
            (Some(member), _) => Ok(Some((member, true))),
            (None, Some(email)) => {
                Ok(tx.member_to_pin(email, issuer, subject)?.map(|member| (member, false)))
            }
            (None, None) => Ok(None),
        };
        // OpenID's limit for a subject.
        if subject.len() > 255 || subject.contains(char::is_control) {
            return Ok(None);
        }
        match self.read(look)? {
            Some((_, false)) => self.write(|tx| {
                let Some((member, _)) = look(tx)? else { return Ok(None) };
                tx.pin(&member.email, issuer, subject).map(|()| Some(member))
            }),
            settled => Ok(settled.map(|(member, _)| member)),
        }
    }
}
