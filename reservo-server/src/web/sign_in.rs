//! From a bearer token to a member. Nothing is cached, so a revocation applies to the next request.

use std::{fmt::Display, sync::Arc, time::Duration};

use async_trait::async_trait;
use jiff::Timestamp;
use mcp_runtime::{
    Identity,
    auth::{Denial, Issuer, Verifier},
};
use reservo_core::{Error, Member, Store, Token};
use tokio::sync::Semaphore;

use crate::{
    app::{App, DATABASE_DOWN},
    identity::identity_of,
};

/// Lookups have connections of their own, so that a flood of bad tokens takes none from the desks.
const LOOKUPS: usize = 4;
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) struct SignIn {
    app: App,
    issuer: Option<Issuer>,
    lookups: Arc<Semaphore>,
}

#[async_trait]
impl Verifier for SignIn {
    async fn verify(&self, token: &str) -> Result<Identity, Denial> {
        if Token::looks_like(token) {
            let token = token.to_owned();
            let owner = self.look_up(move |store| store.token_owner(&token, Timestamp::now()));
            return owner.await?.ok_or(Denial::Invalid);
        }
        let issuer = self.issuer.as_ref().ok_or(Denial::Invalid)?;
        let (claims, issuer) = (issuer.claims(token).await?, issuer.url().to_owned());
        let owner = self.look_up(move |store| {
            let (subject, email) = (claims.subject(), claims.verified_email());
            let owner = store.account_owner(&issuer, subject, email)?;
            if owner.is_none() {
                let why = match email {
                    None => "its token has no `email`, or `email_verified` is not true",
                    Some(_) => "its address is no member's, or that member has another account; see `member unpin`",
                };
                tracing::info!(subject, email, why, "refused an account");
            }
            Ok(owner)
        });
        owner.await?.ok_or_else(|| {
            Denial::Forbidden(
                "This account has no access to the venue. Ask its operator.".to_owned(),
            )
        })
    }
}

impl SignIn {
    pub(super) fn new(app: App, issuer: Option<Issuer>) -> Self {
        Self { app, issuer, lookups: Arc::new(Semaphore::new(LOOKUPS)) }
    }

    async fn look_up(
        &self,
        find: impl FnOnce(&Store) -> Result<Option<Member>, Error> + Send + 'static,
    ) -> Result<Option<Identity>, Denial> {
        let (app, held) = (self.app.clone(), Arc::clone(&self.lookups).acquire_owned());
        // Behind a database that hangs, the queue would only grow.
        let held = tokio::time::timeout(PATIENCE, held).await.map_err(down)?;
        let found = tokio::task::spawn_blocking(move || (find(app.store()), held).0).await;
        Ok(found.map_err(down)?.map_err(down)?.as_ref().map(identity_of))
    }
}

/// The log has a warning for the outage, so each request that it fails is only noted.
fn down(cause: impl Display) -> Denial {
    tracing::info!("cannot check a token: {cause}");
    Denial::Unavailable(DATABASE_DOWN.to_owned())
}
