//! One server's token: handing it out, and getting a better one when the server refuses it.
//!
//! A token is used until it is refused, and is then renewed in the cheapest way that works: by what
//! another request or program has got meanwhile, by a refresh, or by a new authorization.

use std::sync::Arc;

use tokio::sync::{Mutex, watch};
use url::Url;

use super::{
    addresses::AddressRule,
    attempts::{Attempts, Failed, endless_demand},
    browser::UserSeat,
    challenge::{Challenge, Scopes},
    discovery::{Discovered, discover},
    failure::{Failure, refused},
    grants::Grants,
    keeper::Keeper,
    settings::OAuth,
    store::Credentials,
};
use crate::{connection::Connection, web};

pub(crate) struct Authorizer {
    grants: Arc<Grants>,
    keeper: Arc<Keeper>,
    /// One request at a time refreshes, and one authorizes. A slow user thus holds up no refresh.
    turn_to_refresh: Arc<Mutex<()>>,
    turn_to_authorize: Mutex<()>,
    latest_failure: watch::Sender<Failed>,
}

/// What has come of trying to refresh.
enum Refresh {
    Done,
    NotPossible,
}

impl Authorizer {
    pub(crate) fn new(server: &Url, settings: &OAuth, connection: &Connection) -> Self {
        let options = &connection.options;
        let questions = Arc::clone(&connection.questions);
        let keeper = Keeper::new(Arc::clone(&settings.store), settings.key_for(server));
        let grants = Grants {
            server: server.clone(),
            settings: settings.clone(),
            rule: AddressRule::new(server, &settings.allowed_hosts),
            user: UserSeat { questions, server_name: options.server_name() },
            host_name: options.info.name.clone(),
        };
        Self {
            grants: Arc::new(grants),
            keeper: Arc::new(keeper),
            turn_to_refresh: Arc::default(),
            turn_to_authorize: Mutex::default(),
            latest_failure: watch::Sender::default(),
        }
    }

    /// The token to send, if there is one. This never waits for a renewal.
    pub(crate) async fn token(&self) -> Option<String> {
        self.keeper.token().await
    }

    pub(crate) async fn wait_for_another_token(&self) {
        self.keeper.wait_for_a_change().await;
    }

    /// Each request begins with this. One that is not `worth_a_sign_in` only ever refreshes.
    pub(crate) fn no_attempts(&self, worth_a_sign_in: bool) -> Attempts {
        Attempts::new(self.latest_failure.subscribe(), worth_a_sign_in)
    }

    /// Gets a token that may meet `challenge`, which the server has sent in answer to `refused_token`.
    pub(crate) async fn meet(
        &self,
        challenge: &Challenge,
        refused_token: Option<&str>,
        attempts: &mut Attempts,
    ) -> Result<(), Failure> {
        attempts.count_challenge()?;
        if !challenge.wants_more_scope && attempts.take_refresh() {
            match self.refresh(challenge, refused_token, attempts).await? {
                Refresh::Done => return Ok(()),
                Refresh::NotPossible => {}
            }
        }

        attempts.check_that_it_is_worth_a_sign_in()?;
        let _turn = self.turn_to_authorize.lock().await;
        if self.keeper.has_replaced(refused_token).await {
            return Ok(());
        }
        attempts.share_a_recent_failure(challenge)?;
        let authorized = self.authorize(challenge, attempts).await;
        authorized.inspect_err(|failure| self.publish(challenge, failure))
    }

    async fn refresh(
        &self,
        challenge: &Challenge,
        refused_token: Option<&str>,
        attempts: &Attempts,
    ) -> Result<Refresh, Failure> {
        let turn = Arc::clone(&self.turn_to_refresh).lock_owned().await;
        let lock = self.keeper.lock().await;
        if self.keeper.has_replaced(refused_token).await {
            return Ok(Refresh::Done);
        }
        attempts.share_a_recent_failure(challenge)?;
        if self.keeper.current().is_none_or(|old| old.refresh_token.is_none()) {
            return Ok(Refresh::NotPossible);
        }
        let discovery = self.discover(challenge).await;
        let (discovered, Some(old)) = discovery.inspect_err(|why| self.publish(challenge, why))?
        else {
            return Ok(Refresh::NotPossible);
        };

        // A refresh token may be good for one use. So the new one is kept even if the request that
        // has caused this is dropped, and until then nobody else has the turn.
        let grants = Arc::clone(&self.grants);
        let keeper = Arc::clone(&self.keeper);
        let refreshing = tokio::spawn(async move {
            let _held = (turn, lock);
            match grants.refresh(&discovered, old).await {
                Ok(new) => keeper.keep(new).await,
                Err(Failure::Refused(_)) => {
                    keeper.forget_refresh_token_and_client();
                    return Ok(Refresh::NotPossible);
                }
                Err(outage) => return Err(outage),
            }
            Ok(Refresh::Done)
        });
        let refreshed =
            refreshing.await.map_err(|error| Failure::Unreachable(error.to_string()))?;
        refreshed.inspect_err(|failure| self.publish(challenge, failure))
    }

    async fn authorize(
        &self,
        challenge: &Challenge,
        attempts: &mut Attempts,
    ) -> Result<(), Failure> {
        let (discovered, old) = self.discover(challenge).await?;
        let named =
            if challenge.scopes.is_empty() { &discovered.basic_scopes } else { &challenge.scopes };
        let mut scopes: Scopes = named | &self.grants.settings.scopes;
        let mut registration = None;
        if let Some(old) = old {
            check_that_more_can_help(challenge, &old)?;
            scopes.extend(old.requested_scopes);
            registration = old.registration;
        }
        attempts.count_authorization(challenge, &scopes)?;
        self.keeper.keep(self.grants.authorize(&discovered, scopes, registration).await?).await;
        Ok(())
    }

    /// Also returns the credentials so far, if they are from that issuer. None go to another.
    async fn discover(
        &self,
        challenge: &Challenge,
    ) -> Result<(Discovered, Option<Credentials>), Failure> {
        let Grants { server, rule, .. } = &*self.grants;
        if !web::is_secure(server) {
            let host = server.host_str().unwrap_or_default();
            return Err(refused(format!(
                "a token is not sent to {host} in the clear; use https://"
            )));
        }
        let old = self.keeper.current();
        // Not every challenge says again where the metadata is.
        let known_url = old.as_ref().and_then(|old| old.resource_metadata.as_deref());
        let metadata_url = challenge.resource_metadata.as_deref().or(known_url);
        let discovered =
            discover(rule, server, metadata_url, self.expected_issuer(old.as_ref())?).await?;

        let is_from_there = |old: &Credentials| {
            old.issuer == discovered.provider.issuer && old.resource == discovered.resource
        };
        let old = old.filter(is_from_there);
        Ok((discovered, old))
    }

    fn expected_issuer<'a>(
        &'a self,
        old: Option<&'a Credentials>,
    ) -> Result<Option<&'a str>, Failure> {
        let earlier = old.map(|old| old.issuer.as_str());
        let Some(client) = &self.grants.settings.client else { return Ok(earlier) };
        let is_one_of_several = self.grants.user.server_name.is_some();
        if is_one_of_several && client.secret.is_some() && client.bound_issuer().is_none() {
            return Err(refused(
                "among several servers, a client with a secret needs its `issuer`",
            ));
        }
        if let Some(issuer) = earlier {
            // This fails only for a client that names its issuer, and that one counts.
            let _ = client.bind_to(issuer);
        }
        Ok(client.bound_issuer())
    }

    fn publish(&self, challenge: &Challenge, failure: &Failure) {
        self.latest_failure.send_replace(Some((challenge.clone(), failure.clone())));
    }
}

/// A server that demands what the token has already would demand it of the next one too.
fn check_that_more_can_help(challenge: &Challenge, old: &Credentials) -> Result<(), Failure> {
    let has_all = !challenge.scopes.is_empty() && challenge.scopes.is_subset(&old.granted_scopes);
    if challenge.wants_more_scope && has_all {
        return Err(endless_demand(challenge));
    }
    Ok(())
}
