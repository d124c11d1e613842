//! What the HTTP transport and sign-in share: making a client, and reading what it gets.

use reqwest::{Client, ClientBuilder, Response, redirect::Policy};
use url::{Host, Url};

use crate::error::Error;

/// Some firewalls block a request that has none.
const USER_AGENT: &str = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));

pub(crate) const MAX_REDIRECTS: usize = 5;

/// A client for the origin of `url`. It follows no redirect, which could carry a secret elsewhere.
pub(crate) fn client_for(url: &Url) -> ClientBuilder {
    let mut client = Client::builder().user_agent(USER_AGENT).redirect(Policy::none());
    if url.scheme() == "http" {
        // This needs no certificates, which a machine may lack.
        client = client.tls_certs_only([]);
    }
    if is_loopback(url) {
        client = client.no_proxy();
    }
    client
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// Whether nobody else can read what is sent there.
pub(crate) fn is_secure(url: &Url) -> bool {
    url.scheme() == "https" || (url.scheme() == "http" && is_loopback(url))
}

/// `url` for a message: without its query and its password, which may be secrets.
pub(crate) fn shown(url: &Url) -> String {
    if url.has_host() {
        format!(
            "{}://{}{}",
            url.scheme(),
            &url[url::Position::BeforeHost..url::Position::AfterPort],
            url.path()
        )
    } else {
        format!("a `{}:` URL", url.scheme())
    }
}

pub(crate) async fn read_body(mut response: Response, max_bytes: usize) -> Result<Vec<u8>, Error> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(transport_error)? {
        body.extend_from_slice(&chunk);
        check_size(body.len(), max_bytes)?;
    }
    Ok(body)
}

pub(crate) fn check_size(bytes: usize, max_bytes: usize) -> Result<(), Error> {
    if bytes > max_bytes {
        let message = format!("a message is longer than the limit of {max_bytes} bytes");
        return Err(Error::Protocol(message));
    }
    Ok(())
}

/// Servers quote what they have refused, and an error may end up in a log.
pub(crate) fn without_secrets(text: &str, secrets: &[impl AsRef<str>]) -> String {
    let mut text = text.to_owned();
    for secret in secrets.iter().map(AsRef::as_ref).filter(|secret| !secret.is_empty()) {
        text = text.replace(secret, "[secret]");
    }
    text
}

/// Tells a request that was never sent from one that may have taken effect.
pub(crate) fn transport_error(error: reqwest::Error) -> Error {
    let cause = root_cause(&error).to_string();
    if error.is_connect() || error.is_builder() {
        Error::Unreachable(cause)
    } else {
        Error::Interrupted(cause)
    }
}

/// The innermost cause is the one that says something: "Connection refused".
pub(crate) fn root_cause(error: &reqwest::Error) -> &(dyn std::error::Error + 'static) {
    let mut cause: &dyn std::error::Error = error;
    while let Some(source) = cause.source() {
        cause = source;
    }
    cause
}
