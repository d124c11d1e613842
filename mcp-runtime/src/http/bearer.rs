//! Bearer tokens: the challenge, the metadata that it points to, and streams that outlive their token.

use std::{sync::Arc, time::Duration};

use http::{Method, StatusCode, header, request::Parts};
use serde_json::json;
use tokio::sync::watch;

use super::{
    body::{Body, Response},
    refusal::Refusal,
};
use crate::{
    Identity,
    auth::{Auth, Denial, METADATA_PATH},
    connection::Headers,
};

const MAX_TOKEN_BYTES: usize = 16 << 10;
/// How long a stream can go on after its token has expired.
const RECHECK_INTERVAL: Duration = Duration::from_secs(60);
/// The same while the token cannot be checked.
const RETRY_INTERVAL: Duration = Duration::from_secs(6);

pub(super) struct Bearer {
    auth: Arc<Auth>,
    recheck: watch::Sender<()>,
}

impl Bearer {
    pub(super) fn new(auth: Auth) -> Self {
        Self { auth: Arc::new(auth), recheck: watch::Sender::new(()) }
    }

    pub(super) fn recheck(&self) {
        self.recheck.send_replace(());
    }

    /// The document of RFC 9728, if `request` is for it. A proxy may have changed the path that follows.
    pub(super) fn metadata(&self, request: &Parts) -> Option<Response> {
        let oauth = self.auth.oauth.as_ref()?;
        let rest = request.uri.path().strip_prefix(METADATA_PATH)?;
        let is_metadata_path = rest.is_empty() || rest.starts_with('/');
        if request.method != Method::GET || !is_metadata_path {
            return None;
        }
        let mut document = json!({
            "resource": oauth.resource,
            "authorization_servers": [oauth.issuer],
            "bearer_methods_supported": ["header"],
        });
        if !self.auth.scopes.is_empty() {
            document["scopes_supported"] = json!(self.auth.scopes);
        }
        Some(Body::json(StatusCode::OK, document.to_string().into()))
    }

    /// Has `serve` answer for the token's owner, for as long as the token is good.
    pub(super) async fn with_token_owner<F: Future<Output = Result<Response, Refusal>>>(
        &self,
        request: &Parts,
        serve: impl FnOnce(Identity) -> F,
    ) -> Result<Response, Refusal> {
        let token = self.token(request)?;
        // Before the token is verified, so that a revocation just after is not missed.
        let recheck = self.recheck.subscribe();
        let identity =
            self.auth.verifier.verify(token).await.map_err(|denial| self.refuse(denial))?;
        let mut response = serve(identity.clone()).await?;

        if let Some(header) = response.headers_mut().get_mut(header::WWW_AUTHENTICATE)
            && let Ok(challenge) = header.to_str()
            && let Ok(completed) = self.with_metadata(challenge).try_into()
        {
            *header = completed;
        }
        let lapsed = wait_until_lapsed(Arc::clone(&self.auth), token.to_owned(), identity, recheck);
        Ok(response.map(|body| body.until(lapsed)))
    }

    fn token<'a>(&self, request: &'a Parts) -> Result<&'a str, Refusal> {
        let Ok(sent) = request.headers.single(header::AUTHORIZATION.as_str()) else {
            return Err(self.refuse(Denial::Invalid));
        };
        let sent = sent.unwrap_or_default();
        let (scheme, token) = sent.split_once(' ').unwrap_or((sent, ""));
        if !scheme.eq_ignore_ascii_case("bearer") {
            // RFC 6750: a request that tried no token gets no error code.
            return Err(self.unauthorized("Sign in, and send `Authorization: Bearer TOKEN`.", ""));
        }
        let token = token.trim_ascii();
        if token.is_empty() || token.len() > MAX_TOKEN_BYTES {
            return Err(self.refuse(Denial::Invalid));
        }
        Ok(token)
    }

    fn refuse(&self, denial: Denial) -> Refusal {
        match denial {
            Denial::Invalid => {
                self.unauthorized("The token is not valid.", r#", error="invalid_token""#)
            }
            Denial::Forbidden(why) => Refusal::new(StatusCode::FORBIDDEN, why),
            Denial::Unavailable(why) => Refusal::new(StatusCode::SERVICE_UNAVAILABLE, why),
        }
    }

    fn unauthorized(&self, why: &str, error: &str) -> Refusal {
        let mut challenge = self.with_metadata(&format!(r#"Bearer realm="mcp"{error}"#));
        if !self.auth.scopes.is_empty() {
            challenge += &format!(r#", scope="{}""#, self.auth.scopes.join(" "));
        }
        Refusal::new(StatusCode::UNAUTHORIZED, why).header(header::WWW_AUTHENTICATE, challenge)
    }

    fn with_metadata(&self, challenge: &str) -> String {
        match &self.auth.oauth {
            Some(oauth) => format!(r#"{challenge}, resource_metadata="{}""#, oauth.metadata_url),
            None => challenge.to_owned(),
        }
    }
}

/// Completes once `token` no longer stands for `identity`. While that cannot be told, it stands.
async fn wait_until_lapsed(
    auth: Arc<Auth>,
    token: String,
    identity: Identity,
    mut recheck: watch::Receiver<()>,
) {
    let mut interval = RECHECK_INTERVAL;
    loop {
        let woken = tokio::time::timeout(interval, recheck.changed()).await;
        let is_endpoint_gone = matches!(woken, Ok(Err(_)));
        if is_endpoint_gone {
            tokio::time::sleep(interval).await;
        }
        interval = match auth.verifier.verify(&token).await {
            Ok(owner) if owner == identity => RECHECK_INTERVAL,
            Err(Denial::Unavailable(_)) => RETRY_INTERVAL,
            _ => return,
        };
    }
}
