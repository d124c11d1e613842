//! What one request has tried. A server that is never satisfied must not keep the user signing in.

use tokio::sync::watch;

use super::{
    challenge::{Challenge, Scopes, joined},
    failure::{Failure, quoted, refused},
};

const MAX_AUTHORIZATIONS: usize = 3;
/// A request may also be sent again with a token that another request has got.
const MAX_CHALLENGES: usize = 8;

/// A renewal that has failed, and the challenge that it was for.
pub(super) type Failed = Option<(Challenge, Failure)>;

pub(crate) struct Attempts {
    /// Changes when a renewal fails after this request has begun.
    latest_failure: watch::Receiver<Failed>,
    is_worth_a_sign_in: bool,
    challenges: usize,
    has_refreshed: bool,
    authorizations: usize,
    /// What the latest authorization asked for.
    scopes: Scopes,
}

impl Attempts {
    pub(super) fn new(latest_failure: watch::Receiver<Failed>, is_worth_a_sign_in: bool) -> Self {
        Self {
            latest_failure,
            is_worth_a_sign_in,
            challenges: 0,
            has_refreshed: false,
            authorizations: 0,
            scopes: Scopes::new(),
        }
    }

    /// A user who has just said no is not asked the same by each request that was under way.
    pub(super) fn share_a_recent_failure(&self, challenge: &Challenge) -> Result<(), Failure> {
        let latest = self.latest_failure.borrow();
        match &*latest {
            Some((failed, failure)) if latest.has_changed() && failed == challenge => {
                Err(failure.clone())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn count_challenge(&mut self) -> Result<(), Failure> {
        self.challenges += 1;
        if self.challenges > MAX_CHALLENGES {
            return Err(refused(format!(
                "the server has refused {MAX_CHALLENGES} tokens in a row"
            )));
        }
        Ok(())
    }

    pub(super) fn check_that_it_is_worth_a_sign_in(&self) -> Result<(), Failure> {
        if self.is_worth_a_sign_in { Ok(()) } else { Err(refused("the token cannot be refreshed")) }
    }

    /// True once, and only before any authorization.
    pub(super) fn take_refresh(&mut self) -> bool {
        let may_refresh = !self.has_refreshed && self.authorizations == 0;
        self.has_refreshed = true;
        may_refresh
    }

    /// Fails if asking for `scopes` cannot meet `challenge` any better than the last time.
    pub(super) fn count_authorization(
        &mut self,
        challenge: &Challenge,
        scopes: &Scopes,
    ) -> Result<(), Failure> {
        let is_nothing_new = self.authorizations > 0 && scopes.is_subset(&self.scopes);
        if is_nothing_new && !challenge.wants_more_scope {
            return Err(refused("the server refuses the token that was just issued for it"));
        }
        if is_nothing_new || self.authorizations == MAX_AUTHORIZATIONS {
            return Err(endless_demand(challenge));
        }
        self.authorizations += 1;
        self.scopes.clone_from(scopes);
        Ok(())
    }
}

pub(super) fn endless_demand(challenge: &Challenge) -> Failure {
    let scopes = quoted(&joined(&challenge.scopes));
    refused(format!("the server goes on demanding more scope (`{scopes}`), whatever is asked for"))
}
