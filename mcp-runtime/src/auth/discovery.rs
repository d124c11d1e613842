//! Fetching an issuer's key set, by way of its metadata.

use std::time::Duration;

use reqwest::{Client, Url, redirect::Policy};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::split_url;
use crate::{BuildError, Quoted, error::with_sources, http::is_loopback};

const TIMEOUT: Duration = Duration::from_secs(5);
/// Some firewalls block a request that has none.
const USER_AGENT: &str = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
const MOST_BYTES: usize = 1 << 20;

pub(super) struct Discovery {
    issuer: String,
    /// Where its metadata may be, in the order that the spec gives.
    places: Vec<String>,
    client: Client,
}

#[derive(Deserialize)]
struct Metadata {
    issuer: String,
    jwks_uri: String,
}

#[derive(Deserialize)]
struct KeySet {
    keys: Vec<Value>,
}

impl Discovery {
    pub(super) fn new(issuer: &str) -> Result<Self, BuildError> {
        let (origin, path) = split_url(issuer)?;
        let url = secure(issuer).map_err(BuildError::new)?;
        let mut places = vec![
            format!("{origin}/.well-known/oauth-authorization-server{path}"),
            format!("{origin}/.well-known/openid-configuration{path}"),
            format!("{origin}{path}/.well-known/openid-configuration"),
        ];
        places.dedup();
        // A redirect could lead to plain HTTP.
        let mut client =
            Client::builder().user_agent(USER_AGENT).timeout(TIMEOUT).redirect(Policy::none());
        if is_loopback(url.authority()) {
            client = client.no_proxy();
        }
        let client = client.build().map_err(|error| BuildError::new(with_sources(&error)))?;
        Ok(Self { issuer: issuer.to_owned(), places, client })
    }

    /// The URL of the issuer's keys.
    pub(super) async fn locate(&self) -> Result<Url, String> {
        let mut failures = Vec::new();
        for place in &self.places {
            match self.get::<Metadata>(secure(place)?).await {
                Ok(found) if found.issuer == self.issuer => return secure(&found.jwks_uri),
                Ok(found) => failures.push(format!(
                    "{place} names the issuer {}, which must be given exactly so",
                    Quoted(&found.issuer)
                )),
                Err(failure) => failures.push(failure),
            }
        }
        Err(failures.join("; "))
    }

    /// Each key as JSON, so that one of an unknown kind does not spoil the rest.
    pub(super) async fn keys(&self, url: Url) -> Result<Vec<Value>, String> {
        self.get::<KeySet>(url).await.map(|set| set.keys)
    }

    async fn get<T: DeserializeOwned>(&self, url: Url) -> Result<T, String> {
        let failed =
            |error: reqwest::Error| format!("{url}: {}", with_sources(&error.without_url()));
        let response = self.client.get(url.clone()).header("accept", "application/json").send();
        let (mut response, mut body) = (response.await.map_err(failed)?, Vec::new());
        if !response.status().is_success() {
            return Err(format!("{url}: {}", response.status()));
        }
        while let Some(chunk) = response.chunk().await.map_err(failed)? {
            body.extend_from_slice(&chunk);
            if body.len() > MOST_BYTES {
                return Err(format!("{url} is larger than the limit of {MOST_BYTES} bytes"));
            }
        }
        serde_json::from_slice(&body).map_err(|error| format!("{url}: {error}"))
    }
}

/// Whoever can alter keys on their way can sign any token.
fn secure(url: &str) -> Result<Url, String> {
    let is_secure = |url: &Url| {
        url.scheme() == "https" || url.scheme() == "http" && is_loopback(url.authority())
    };
    let parsed = Url::parse(url).ok().filter(is_secure);
    parsed.ok_or_else(|| format!("{} must be https, or on loopback", Quoted(url)))
}
