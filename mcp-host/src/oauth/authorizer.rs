//! One server's token: handing it out, and getting a better one when the server refuses it.
//!
//! A token is used until it is refused, and is then renewed in the cheapest way that works: by what
//! another request or program has got meanwhile, by a refresh, or by a new authorization.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{OnceCell, OwnedMutexGuard, watch};
use url::Url;

use super::{
    addresses::AddressRule,
    attempts::{Attempts, Failed, endless_demand},
    browser::UserSeat,
    challenge::{Challenge, Scopes},
    discovery::{Discovered, discover},
    failure::{Failure, refused},
    grants::Grants,
    settings::OAuth,
    store::Credentials,
};
use crate::{connection::Connection, web};

/// The right to renew, which one request has at a time.
type Turn = Arc<OwnedMutexGuard<()>>;

#[derive(Clone)]
pub(crate) struct Authorizer(Arc<Shared>);

struct Shared {
    grants: Grants,
    /// What the store knows this server by.
    key: String,
    first_load: OnceCell<()>,
    current: Mutex<Option<Credentials>>,
    /// What the store held when it was last read or written.
    stored: Mutex<Option<Credentials>>,
    turn: Arc<tokio::sync::Mutex<()>>,
    latest_failure: watch::Sender<Failed>,
}

impl Authorizer {
    pub(crate) fn new(server: &Url, settings: &OAuth, connection: &Connection) -> Self {
        let options = &connection.options;
        let questions = Arc::clone(&connection.questions);
        let grants = Grants {
            server: server.clone(),
            settings: settings.clone(),
            rule: AddressRule::new(server, &settings.allowed_hosts),
            user: UserSeat { questions, server_name: options.server_name() },
            host_name: options.info.name.clone(),
        };
        let key = match &settings.client {
            Some(client) => format!("{server} as {}", client.id),
            None => server.to_string(),
        };
        Self(Arc::new(Shared {
            grants,
            key,
            first_load: OnceCell::new(),
            current: Mutex::default(),
            stored: Mutex::default(),
            turn: Arc::default(),
            latest_failure: watch::Sender::default(),
        }))
    }

    /// Each request begins with this.
    pub(crate) fn no_attempts(&self) -> Attempts {
        Attempts::new(self.0.latest_failure.subscribe())
    }

    /// The token to send, if there is one. This never waits for a renewal.
    pub(crate) async fn token(&self) -> Option<String> {
        self.0.first_load.get_or_init(|| self.take_news_from_the_store()).await;
        Some(self.0.current.lock().as_ref()?.access_token.clone())
    }

    /// Gets a token that may meet `challenge`, which the server has sent in answer to `refused_token`.
    pub(crate) async fn meet(
        &self,
        challenge: &Challenge,
        refused_token: Option<&str>,
        attempts: &mut Attempts,
    ) -> Result<(), Failure> {
        attempts.count_challenge()?;
        let turn = Arc::new(Arc::clone(&self.0.turn).lock_owned().await);

        self.take_news_from_the_store().await;
        if self.token().await.as_deref() != refused_token {
            return Ok(());
        }
        attempts.share_a_recent_failure(challenge)?;

        let renewed = self.renew(challenge, attempts, &turn).await;
        if let Err(failure) = &renewed {
            self.0.latest_failure.send_replace(Some((challenge.clone(), failure.clone())));
        }
        renewed
    }

    async fn renew(
        &self,
        challenge: &Challenge,
        attempts: &mut Attempts,
        turn: &Turn,
    ) -> Result<(), Failure> {
        let old = self.0.current.lock().clone();
        let discovered = Arc::new(self.discover(challenge, old.as_ref()).await?);
        // Nothing that one issuer has given goes to another.
        let old = old.filter(|old| {
            old.issuer == discovered.provider.issuer && old.resource == discovered.resource
        });
        let mut registration = old.as_ref().and_then(|old| old.registration.clone());

        if let Some(old) = &old {
            if challenge.wants_more_scope {
                check_that_more_can_help(challenge, old)?;
            } else if attempts.take_refresh() {
                match self.refresh(&discovered, old, turn).await {
                    // The issuer may have forgotten the client too, and would not send the browser back.
                    Err(Failure::Refused(_)) => registration = None,
                    refreshed => return refreshed,
                }
            }
        }

        let scopes = self.scopes_for(challenge, &discovered, old.as_ref());
        attempts.count_authorization(challenge, &scopes)?;
        self.keep(self.0.grants.authorize(&discovered, scopes, registration).await?).await;
        Ok(())
    }

    async fn discover(
        &self,
        challenge: &Challenge,
        old: Option<&Credentials>,
    ) -> Result<Discovered, Failure> {
        let Grants { server, settings, rule, .. } = &self.0.grants;
        if !web::is_secure(server) {
            let host = server.host_str().unwrap_or_default();
            return Err(refused(format!(
                "a token is not sent to {host} in the clear; use https://"
            )));
        }
        let mut preferred_issuer = old.map(|old| old.issuer.as_str());
        if let Some(client) = &settings.client {
            if let Some(issuer) = preferred_issuer {
                // This fails only for a client that names its issuer, and that one counts.
                let _ = client.bind_to(issuer);
            }
            preferred_issuer = client.bound_issuer();
        }
        discover(rule, server, challenge, preferred_issuer).await
    }

    /// A refresh token may be good for one use. So the new one is kept even if the request that has
    /// caused this is dropped, and until then nobody else has the turn.
    async fn refresh(
        &self,
        discovered: &Arc<Discovered>,
        old: &Credentials,
        turn: &Turn,
    ) -> Result<(), Failure> {
        let refresh_token =
            old.refresh_token.clone().ok_or(refused("there is no refresh token"))?;
        let this = self.clone();
        let discovered = Arc::clone(discovered);
        let old = old.clone();
        let turn = Arc::clone(turn);
        let refreshing = tokio::spawn(async move {
            let _turn = turn;
            this.keep(this.0.grants.refresh(&discovered, old, &refresh_token).await?).await;
            Ok(())
        });
        refreshing.await.map_err(|error| Failure::Unreachable(error.to_string()))?
    }

    /// What the challenge names, or else what the metadata does, and all that was asked for before.
    fn scopes_for(
        &self,
        challenge: &Challenge,
        discovered: &Discovered,
        old: Option<&Credentials>,
    ) -> Scopes {
        let named =
            if challenge.scopes.is_empty() { &discovered.basic_scopes } else { &challenge.scopes };
        let mut scopes = named | &self.0.grants.settings.scopes;
        if let Some(old) = old {
            scopes.extend(old.requested_scopes.iter().cloned());
        }
        scopes
    }

    /// Another program may have signed in or refreshed.
    async fn take_news_from_the_store(&self) {
        match self.0.grants.settings.store.load(&self.0.key).await {
            Ok(Some(loaded)) if loaded.is_usable() => {
                let before = self.0.stored.lock().replace(loaded.clone());
                if before.as_ref() != Some(&loaded) {
                    *self.0.current.lock() = Some(loaded);
                }
            }
            Ok(_) => {}
            Err(error) => tracing::warn!(%error, "cannot load the stored tokens"),
        }
    }

    async fn keep(&self, credentials: Credentials) {
        *self.0.current.lock() = Some(credentials.clone());
        match self.0.grants.settings.store.save(&self.0.key, &credentials).await {
            Ok(()) => *self.0.stored.lock() = Some(credentials),
            Err(error) => tracing::warn!(%error, "cannot store the new tokens"),
        }
    }
}

/// A server that demands what the token has already would demand it of the next one too.
fn check_that_more_can_help(challenge: &Challenge, old: &Credentials) -> Result<(), Failure> {
    if !challenge.scopes.is_empty() && challenge.scopes.is_subset(&old.granted_scopes) {
        return Err(endless_demand(challenge));
    }
    Ok(())
}
