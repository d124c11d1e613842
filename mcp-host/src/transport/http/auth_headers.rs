//! What proves to the server who is calling: a token, the author's own headers, or a sign-in.

use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue};
use url::Url;

use super::settings::Settings;
#[cfg(feature = "oauth")]
use crate::oauth::authorizer::Authorizer;
use crate::{connection::Connection, error::Error, web};

/// A shorter header value is no secret, and would be found in ordinary words.
const MIN_SECRET_BYTES: usize = 8;

pub(super) struct AuthHeaders {
    fixed: HeaderMap,
    #[cfg(feature = "oauth")]
    pub(super) authorizer: Option<Authorizer>,
}

impl AuthHeaders {
    #[cfg_attr(not(feature = "oauth"), allow(unused_variables))]
    pub(super) fn new(
        url: &Url,
        settings: &Settings,
        connection: &Connection,
    ) -> Result<Self, Error> {
        let mut fixed = HeaderMap::new();
        for (name, value) in &settings.headers {
            insert_secret(&mut fixed, name, value)?;
        }
        if let Some(token) = &settings.token {
            insert_secret(&mut fixed, AUTHORIZATION.as_str(), &format!("Bearer {token}"))?;
        }
        let has_own_token = fixed.contains_key(AUTHORIZATION);
        if has_own_token && !web::is_secure(url) {
            let host = url.host_str().unwrap_or_default();
            let message = format!("a token is not sent to {host} in the clear; use https://");
            return Err(Error::Unreachable(message));
        }
        Ok(Self {
            fixed,
            #[cfg(feature = "oauth")]
            authorizer: match &settings.oauth {
                Some(oauth) if !has_own_token => Some(Authorizer::new(url, oauth, connection)),
                _ => None,
            },
        })
    }

    /// The headers for the next request.
    pub(super) async fn current(&self) -> Result<HeaderMap, Error> {
        #[cfg(feature = "oauth")]
        if let Some(authorizer) = &self.authorizer
            && let Some(token) = authorizer.token().await
        {
            let mut headers = self.fixed.clone();
            insert_secret(&mut headers, AUTHORIZATION.as_str(), &format!("Bearer {token}"))?;
            return Ok(headers);
        }
        Ok(self.fixed.clone())
    }
}

/// The token among `headers`, if there is one.
#[cfg(feature = "oauth")]
pub(super) fn token_in(headers: &HeaderMap) -> Option<&str> {
    headers.get(AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")
}

/// What of `headers` must not get into an error.
pub(super) fn secrets_in(headers: &HeaderMap) -> Vec<&str> {
    let values = headers.values().filter_map(|value| value.to_str().ok());
    let last_words = values.filter_map(|value| value.split(' ').next_back());
    last_words.filter(|word| word.len() >= MIN_SECRET_BYTES).collect()
}

fn insert_secret(headers: &mut HeaderMap, name: &str, value: &str) -> Result<(), Error> {
    let invalid =
        || Error::Unreachable(format!("the header `{name}` has a character that HTTP forbids"));
    let mut value = HeaderValue::from_str(value).map_err(|_| invalid())?;
    value.set_sensitive(true);
    headers.insert(HeaderName::try_from(name).map_err(|_| invalid())?, value);
    Ok(())
}
