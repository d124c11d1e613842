//! Access tokens that are JWTs.

use std::{fmt, sync::Arc};

use async_trait::async_trait;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use jsonwebtoken::{AlgorithmFamily, Header, Validation, errors::ErrorKind};
use mcp_protocol::{JsonObject, jsonrpc::Raw};
use serde_json::Value;

use super::{
    Denial, Verifier,
    discovery::Discovery,
    keys::{Keys, Known},
};
use crate::{BuildError, Identity};

/// How far the issuer's clock may be ahead of ours, in seconds.
const CLOCK_SKEW: u64 = 60;

/// An OAuth or OpenID provider whose JWTs are trusted. Clones share its keys.
///
/// A token is checked for its signature, issuer, audience and time. The keys are found by discovery at first
/// use, and kept while the provider is down. As a [`Verifier`], it makes an identity of `sub` and `scope`.
#[derive(Clone)]
pub struct Issuer {
    url: String,
    audience: String,
    keys: Arc<Keys>,
}

/// What a good token says.
#[derive(Debug, Clone)]
pub struct Claims(JsonObject);

impl Issuer {
    /// The provider that calls itself `url`, for tokens meant for `audience`: the endpoint's public URL.
    pub fn new(url: &str, audience: &str) -> Result<Self, BuildError> {
        let keys = Arc::new(Keys::new(Discovery::new(url)?));
        Ok(Self { url: url.to_owned(), audience: audience.to_owned(), keys })
    }

    /// What the provider calls itself.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Fetches the keys ahead of the first token, so that a mistake is in the log at once.
    pub async fn prefetch(&self) {
        self.keys.refreshed().await;
    }

    /// The claims of `token`, if it is good.
    pub async fn claims(&self, token: &str) -> Result<Claims, Denial> {
        // Anyone can write a header, and it is decoded before anything is verified.
        let json = BASE64.decode(token.split('.').next().unwrap_or_default()).unwrap_or_default();
        str::from_utf8(&json)
            .ok()
            .and_then(|it| Raw::parse(it, 100))
            .ok_or_else(|| invalid("its header is malformed"))?;
        // This refuses `"alg": "none"` too.
        let header = jsonwebtoken::decode_header(token)
            .map_err(|_| invalid("it is malformed, or its algorithm is not supported"))?;
        if header.alg.family() == AlgorithmFamily::Hmac {
            return Err(invalid("it is signed with a shared secret"));
        }
        if let Some(known) = self.keys.cached()
            && let Some(verdict) = self.check(token, &header, &known)
        {
            return verdict;
        }
        let known = self.keys.refreshed().await.ok_or_else(|| {
            Denial::Unavailable(
                "The sign-in provider cannot be reached. Try again shortly.".to_owned(),
            )
        })?;
        self.check(token, &header, &known)
            .unwrap_or_else(|| Err(invalid("no key of the issuer signed it")))
    }

    /// The verdict, if one of the keys signed the token.
    fn check(&self, token: &str, header: &Header, known: &Known) -> Option<Result<Claims, Denial>> {
        let mut rules = Validation::new(header.alg);
        rules.set_required_spec_claims(&["aud", "exp", "iss", "sub"]);
        rules.set_issuer(&[&self.url]);
        // Some hosts add a slash to the URL that they were given.
        let audience = self.audience.trim_end_matches('/');
        rules.set_audience(&[audience, &format!("{audience}/")]);
        rules.validate_nbf = true;
        // The two cancel out for `exp`: a token may be a little early, and never late.
        (rules.leeway, rules.reject_tokens_expiring_in_less_than) = (CLOCK_SKEW, CLOCK_SKEW);

        let mut outcomes =
            known.fitting(header).map(|key| jsonwebtoken::decode(token, key, &rules));
        let signed = outcomes
            .find(|it| !it.as_ref().is_err_and(|it| *it.kind() == ErrorKind::InvalidSignature))?;
        let explain = |error: jsonwebtoken::errors::Error| match error.kind() {
            ErrorKind::InvalidAudience => {
                invalid(format_args!("its `aud` is not {}", self.audience))
            }
            ErrorKind::InvalidIssuer => invalid(format_args!("its `iss` is not {}", self.url)),
            _ => invalid(error),
        };
        Some(signed.map_err(explain).and_then(|token| match Claims(token.claims) {
            claims if claims.subject().is_empty() => Err(invalid("its subject is empty")),
            claims if claims.get("cnf").is_some() => {
                Err(invalid("it is bound to a key, so no bearer token"))
            }
            claims => Ok(claims),
        }))
    }
}

#[async_trait]
impl Verifier for Issuer {
    async fn verify(&self, token: &str) -> Result<Identity, Denial> {
        let claims = self.claims(token).await?;
        Ok(Identity::new(claims.subject()).with_scopes(claims.scopes()))
    }
}

impl fmt::Debug for Issuer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Issuer").field("url", &self.url).finish_non_exhaustive()
    }
}

impl Claims {
    /// The issuer's lasting name for the token's owner.
    pub fn subject(&self) -> &str {
        self.get("sub").and_then(Value::as_str).unwrap_or_default()
    }

    /// The owner's e-mail address, if the issuer says that it has verified it.
    pub fn verified_email(&self) -> Option<&str> {
        let verified = self.get("email_verified").is_some_and(|it| *it == true || *it == "true");
        self.get("email")?.as_str().filter(|_| verified)
    }

    /// The scopes granted, from `scope` or `scp`, as text or as a list.
    pub fn scopes(&self) -> impl Iterator<Item = &str> {
        let granted = self.get("scope").or_else(|| self.get("scp"));
        let parts = granted
            .map_or(&[][..], |it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
        parts.iter().filter_map(Value::as_str).flat_map(str::split_whitespace)
    }

    /// Any claim.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }
}

/// The caller is told nothing, so the reason is logged for whoever sets the provider up.
fn invalid(why: impl fmt::Display) -> Denial {
    tracing::info!(why = %crate::Quoted(&why.to_string()), "refused a JWT");
    Denial::Invalid
}
