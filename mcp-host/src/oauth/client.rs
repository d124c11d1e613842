//! A client: who the host is to an authorization server, and how it proves that.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use jsonwebtoken::{Algorithm, AlgorithmFamily, EncodingKey, Header, get_current_timestamp};
use oauth2::CsrfToken;
use serde_json::json;

use super::{
    discovery::is_same_issuer,
    failure::{Failure, quoted, refused},
};
use crate::error::Error;

const ASSERTION_LIFETIME_SECONDS: u64 = 120;

/// A client that was registered with an authorization server beforehand.
#[derive(Clone)]
#[must_use]
pub struct Client {
    pub(super) id: String,
    pub(super) secret: Option<String>,
    pub(super) key: Option<PrivateKey>,
    /// How it proves who it is, if that is not left to the issuer's metadata.
    pub(super) auth_method: Option<String>,
    /// Copies share it, so that one client never goes to two issuers.
    issuer: Arc<OnceLock<String>>,
}

#[derive(Clone)]
pub(super) struct PrivateKey {
    header: Header,
    key: Arc<EncodingKey>,
}

impl Client {
    /// A public client, until it is given a secret or a key.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), secret: None, key: None, auth_method: None, issuer: Arc::default() }
    }

    /// The authorization server that it is registered with. It is never shown to another.
    ///
    /// Without this, it is bound to the first that a server names. So give it with any secret.
    pub fn issuer(mut self, issuer: impl Into<String>) -> Self {
        self.issuer = Arc::new(OnceLock::from(issuer.into()));
        self
    }

    /// Its secret.
    pub fn secret(mut self, secret: impl Into<String>) -> Self {
        self.secret = Some(secret.into());
        self
    }

    /// Its secret, for a client that is registered to send that in the body (`client_secret_post`).
    pub fn secret_in_body(mut self, secret: impl Into<String>) -> Self {
        self.auth_method = Some("client_secret_post".to_owned());
        self.secret(secret)
    }

    /// Its private key in PEM, with which it signs a JWT for each token (`private_key_jwt`).
    ///
    /// `algorithm` is one such as ES256, RS256 or EdDSA. `key_id` is needed if it has several keys.
    pub fn private_key(
        mut self,
        pem: &str,
        algorithm: &str,
        key_id: Option<&str>,
    ) -> Result<Self, Error> {
        let unknown = || Error::SignIn(format!("`{algorithm}` is no algorithm for a private key"));
        let mut header = Header::new(algorithm.parse::<Algorithm>().map_err(|_| unknown())?);
        header.kid = key_id.map(str::to_owned);
        let key = match header.alg.family() {
            AlgorithmFamily::Rsa => EncodingKey::from_rsa_pem(pem.as_bytes()),
            AlgorithmFamily::Ec => EncodingKey::from_ec_pem(pem.as_bytes()),
            AlgorithmFamily::Ed => EncodingKey::from_ed_pem(pem.as_bytes()),
            _ => return Err(unknown()),
        };
        let unreadable = |_| Error::SignIn(format!("the key is not one for {algorithm} in PEM"));
        self.key = Some(PrivateKey { header, key: Arc::new(key.map_err(unreadable)?) });
        Ok(self)
    }

    pub(super) fn bound_issuer(&self) -> Option<&str> {
        self.issuer.get().map(String::as_str)
    }

    /// Fails if it belongs to another issuer.
    pub(super) fn bind_to(&self, issuer: &str) -> Result<(), Failure> {
        let bound = self.issuer.get_or_init(|| issuer.to_owned());
        if is_same_issuer(bound, issuer) {
            return Ok(());
        }
        Err(refused(format!(
            "the client `{}` is registered with {bound}, and the server names {}",
            self.id,
            quoted(issuer)
        )))
    }
}

impl PrivateKey {
    /// A JWT that tells `issuer` who the client is (RFC 7523).
    pub(super) fn assertion(&self, client_id: &str, issuer: &str) -> Result<String, Failure> {
        let now = get_current_timestamp();
        let claims = json!({
            "iss": client_id,
            "sub": client_id,
            "aud": issuer,
            "iat": now,
            "exp": now + ASSERTION_LIFETIME_SECONDS,
            "jti": CsrfToken::new_random(),
        });
        jsonwebtoken::encode(&self.header, &claims, &self.key)
            .map_err(|error| refused(format!("the client's key cannot sign: {error}")))
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").field("id", &self.id).finish_non_exhaustive()
    }
}
