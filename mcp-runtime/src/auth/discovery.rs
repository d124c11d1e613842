//! Fetching an issuer's key set, by way of its metadata.

use std::time::Duration;

use reqwest::{Client, Url, redirect::Policy};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::url::SplitUrl;
use crate::{BuildError, Quoted, error::with_sources, loopback::is_loopback};

const FETCH_TIMEOUT: Duration = Duration::from_secs(5);
/// Some firewalls block a request that has none.
const USER_AGENT: &str = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
const MAX_DOCUMENT_BYTES: usize = 1 << 20;

pub(super) struct Discovery {
    issuer: String,
    /// Where its metadata may be, in the order that the spec gives.
    metadata_urls: Vec<String>,
    client: Client,
}

#[derive(Deserialize)]
struct Metadata {
    issuer: String,
    jwks_uri: String,
}

#[derive(Deserialize)]
struct Jwks {
    keys: Vec<Value>,
}

impl Discovery {
    pub(super) fn new(issuer: &str) -> Result<Self, BuildError> {
        let SplitUrl { origin, path } = SplitUrl::new(issuer)?;
        let url = secure_url(issuer).map_err(BuildError::new)?;
        let mut metadata_urls = vec![
            format!("{origin}/.well-known/oauth-authorization-server{path}"),
            format!("{origin}/.well-known/openid-configuration{path}"),
            format!("{origin}{path}/.well-known/openid-configuration"),
        ];
        metadata_urls.dedup();
        // A redirect could lead to plain HTTP.
        let mut client = Client::builder()
            .user_agent(USER_AGENT)
            .timeout(FETCH_TIMEOUT)
            .redirect(Policy::none());
        if is_loopback(url.authority()) {
            client = client.no_proxy();
        }
        let client = client.build().map_err(|error| BuildError::new(with_sources(&error)))?;
        Ok(Self { issuer: issuer.to_owned(), metadata_urls, client })
    }

    /// The URL of the issuer's keys.
    pub(super) async fn locate(&self) -> Result<Url, String> {
        let mut failures = Vec::new();
        for url in &self.metadata_urls {
            match self.get::<Metadata>(secure_url(url)?).await {
                Ok(metadata) if metadata.issuer == self.issuer => {
                    return secure_url(&metadata.jwks_uri);
                }
                Ok(metadata) => failures.push(format!(
                    "{url} names the issuer {}, which must be given exactly so",
                    Quoted(&metadata.issuer)
                )),
                Err(failure) => failures.push(failure),
            }
        }
        Err(failures.join("; "))
    }

    /// Each key as JSON, so that one of an unknown kind does not spoil the rest.
    pub(super) async fn keys(&self, url: Url) -> Result<Vec<Value>, String> {
        self.get::<Jwks>(url).await.map(|set| set.keys)
    }

    async fn get<T: DeserializeOwned>(&self, url: Url) -> Result<T, String> {
        let failed =
            |error: reqwest::Error| format!("{url}: {}", with_sources(&error.without_url()));
        let request = self.client.get(url.clone()).header("accept", "application/json");
        let mut response = request.send().await.map_err(failed)?;
        if !response.status().is_success() {
            return Err(format!("{url}: {}", response.status()));
        }
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(failed)? {
            body.extend_from_slice(&chunk);
            if body.len() > MAX_DOCUMENT_BYTES {
                let limit = MAX_DOCUMENT_BYTES;
                return Err(format!("{url} is larger than the limit of {limit} bytes"));
            }
        }
        serde_json::from_slice(&body).map_err(|error| format!("{url}: {error}"))
    }
}

/// Whoever can alter keys on their way can sign any token.
fn secure_url(url: &str) -> Result<Url, String> {
    match Url::parse(url) {
        Ok(parsed) if parsed.scheme() == "https" => Ok(parsed),
        Ok(parsed) if parsed.scheme() == "http" && is_loopback(parsed.authority()) => Ok(parsed),
        _ => Err(format!("{} must be https, or on loopback", Quoted(url))),
    }
}
