//! Bearer tokens: the challenge, the metadata that it points to, and streams that outlive their token.

use std::{sync::Arc, time::Duration};

use http::{Method, StatusCode, header, request::Parts};
use serde_json::json;
use tokio::sync::watch;

use super::{Body, Response, refusal::Refusal};
use crate::{
    Identity,
    auth::{Auth, Denial, METADATA_PATH},
    dispatch::Headers,
};

const MOST_TOKEN_BYTES: usize = 16 << 10;
/// How long a stream can go on after its token has expired.
const RECHECK: Duration = Duration::from_secs(60);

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
        if request.method != Method::GET || !(rest.is_empty() || rest.starts_with('/')) {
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
    pub(super) async fn around<F: Future<Output = Result<Response, Refusal>>>(
        &self,
        request: &Parts,
        serve: impl FnOnce(Identity) -> F,
    ) -> Result<Response, Refusal> {
        let token = self.token(request)?;
        // Before the token is verified, so that a revocation just after is not missed.
        let asked = self.recheck.subscribe();
        let identity = self.auth.verifier.verify(token).await.map_err(|it| self.refuse(it))?;
        let mut response = serve(identity.clone()).await?;
        if let Some(challenge) = response.headers_mut().get_mut(header::WWW_AUTHENTICATE)
            && let Ok(Ok(whole)) = challenge.to_str().map(|it| self.with_metadata(it).try_into())
        {
            *challenge = whole;
        }
        Ok(response.map(|body| {
            body.until(lapse(Arc::clone(&self.auth), token.to_owned(), identity, asked))
        }))
    }

    fn token<'a>(&self, request: &'a Parts) -> Result<&'a str, Refusal> {
        let sent = request.headers.single(header::AUTHORIZATION.as_str());
        let sent = sent.map_err(|()| self.refuse(Denial::Invalid))?.unwrap_or_default();
        let (scheme, token) = sent.split_once(' ').unwrap_or((sent, ""));
        if !scheme.eq_ignore_ascii_case("bearer") {
            // RFC 6750: a request that tried no token gets no error code.
            return Err(self.unauthorized("Sign in, and send `Authorization: Bearer TOKEN`.", ""));
        }
        let token =
            Some(token.trim_ascii()).filter(|it| (1..=MOST_TOKEN_BYTES).contains(&it.len()));
        token.ok_or_else(|| self.refuse(Denial::Invalid))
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
async fn lapse(auth: Arc<Auth>, token: String, identity: Identity, mut asked: watch::Receiver<()>) {
    let mut wait = RECHECK;
    loop {
        if let Ok(Err(_closed)) = tokio::time::timeout(wait, asked.changed()).await {
            tokio::time::sleep(wait).await;
        }
        wait = match auth.verifier.verify(&token).await {
            Ok(now) if now == identity => RECHECK,
            Err(Denial::Unavailable(_)) => RECHECK / 10,
            _ => return,
        };
    }
}
