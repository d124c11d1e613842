//! Member tokens and OAuth accounts: from a bearer token to a member.
//!
//! Nothing is cached, so a revocation applies to the next request.

use std::{fmt::Display, sync::Arc, time::Duration};

use anyhow::anyhow;
use async_trait::async_trait;
use http::Uri;
use jiff::Timestamp;
use mcp_runtime::{
    Identity,
    auth::{Auth, Claims, Denial, Issuer, Verifier},
};
use reservo_core::{Error, Member, Store, Token};
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use crate::{advice, app::App, error::DATABASE_DOWN, identity::identity_of};

/// Lookups have connections of their own, so that a flood of bad tokens takes none from members.
const MAX_LOOKUPS: usize = 4;
/// Behind a database that hangs, the queue of lookups would only grow.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(5);

const NO_ACCESS: &str = "This account has no access to the venue. Ask its operator.";

/// Lets in members with a token and, if there is an OAuth issuer, those who sign in there.
pub(super) fn auth(app: &App, public_url: &Uri, issuer_url: Option<&str>) -> anyhow::Result<Auth> {
    let Some(issuer_url) = issuer_url else { return Ok(Auth::new(SignIn::new(app, None))) };
    let audience = public_url.to_string();
    let issuer =
        Issuer::new(issuer_url, &audience).map_err(|why| anyhow!("--oauth-issuer: {why}"))?;
    let auth = Auth::new(SignIn::new(app, Some(issuer.clone()))).oauth(&audience, issuer_url)?;
    tokio::spawn(async move { issuer.prefetch().await });
    // Membership is what gives access, so no scope is required. These make a provider put the
    // e-mail address into its tokens.
    Ok(auth.suggest_scopes(&["openid", "email"]))
}

struct SignIn {
    app: App,
    issuer: Option<Issuer>,
    lookups: Arc<Semaphore>,
}

#[async_trait]
impl Verifier for SignIn {
    async fn verify(&self, token: &str) -> Result<Identity, Denial> {
        if Token::looks_like(token) {
            self.verify_member_token(token.to_owned()).await
        } else {
            self.verify_oauth_token(token).await
        }
    }
}

impl SignIn {
    fn new(app: &App, issuer: Option<Issuer>) -> Self {
        Self { app: app.clone(), issuer, lookups: Arc::new(Semaphore::new(MAX_LOOKUPS)) }
    }

    async fn verify_member_token(&self, token: String) -> Result<Identity, Denial> {
        let owner = self.look_up(move |store| store.token_owner(&token, Timestamp::now())).await?;
        owner.ok_or(Denial::Invalid)
    }

    async fn verify_oauth_token(&self, token: &str) -> Result<Identity, Denial> {
        let issuer = self.issuer.as_ref().ok_or(Denial::Invalid)?;
        let claims = issuer.claims(token).await?;
        let issuer_url = issuer.url().to_owned();
        let owner = self.look_up(move |store| account_owner(store, &issuer_url, &claims)).await?;
        owner.ok_or_else(|| Denial::Forbidden(NO_ACCESS.to_owned()))
    }

    /// Runs `find` on a thread that may block.
    async fn look_up(
        &self,
        find: impl FnOnce(&Store) -> Result<Option<Member>, Error> + Send + 'static,
    ) -> Result<Option<Identity>, Denial> {
        let queued = Arc::clone(&self.lookups).acquire_owned();
        let permit = timeout(QUEUE_TIMEOUT, queued).await.map_err(unavailable)?;
        let app = self.app.clone();
        let thread = spawn_blocking(move || {
            let _permit = permit;
            find(app.store())
        });
        let found = thread.await.map_err(unavailable)?;
        let member = found.map_err(advice::with_commands).map_err(unavailable)?;
        Ok(member.as_ref().map(identity_of))
    }
}

/// The member whose OAuth account this is. If there is none, the log says why.
fn account_owner(store: &Store, issuer: &str, claims: &Claims) -> Result<Option<Member>, Error> {
    let subject = claims.subject();
    let email = claims.verified_email();
    let owner = store.account_owner(issuer, subject, email)?;
    if owner.is_none() {
        let why = if email.is_none() {
            "its token has no `email`, or `email_verified` is not true"
        } else {
            "its address is no member's, or that member has another account; see `member unpin`"
        };
        tracing::info!(subject, email, why, "refused an account");
    }
    Ok(owner)
}

/// The log has a warning for the outage, so each request that it fails is only noted.
fn unavailable(cause: impl Display) -> Denial {
    tracing::info!("cannot check a token: {cause}");
    Denial::Unavailable(DATABASE_DOWN.to_owned())
}
