//! The HTTP requests of signing in, each to an address that the [`AddressRule`] allows.

use std::time::Duration;

use reqwest::{
    Method, Request, StatusCode,
    header::{ACCEPT, HeaderValue},
    redirect::{Attempt, Policy},
};
use serde::de::DeserializeOwned;
use url::Url;

use super::{
    addresses::{AddressRule, PrivateAddress},
    failure::{Failure, quoted, refused},
};
use crate::web::{self, MAX_REDIRECTS};

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_BODY_BYTES: usize = 1 << 20;

pub(super) struct Fetched {
    pub(super) status: StatusCode,
    pub(super) body: Vec<u8>,
}

/// The JSON document at `url`. None if there is none there.
pub(super) async fn document<T: DeserializeOwned>(
    rule: &AddressRule,
    url: &Url,
) -> Result<Option<T>, Failure> {
    let fetched = send(rule, Request::new(Method::GET, url.clone())).await?;
    // Many sites answer any path with their home page.
    if !fetched.status.is_success() || !fetched.body.trim_ascii().starts_with(b"{") {
        return Ok(None);
    }
    let unreadable = |error: serde_json::Error| {
        refused(format!("{} is unreadable: {}", web::shown(url), quoted(&error.to_string())))
    };
    serde_json::from_slice(&fetched.body).map(Some).map_err(unreadable)
}

/// A server that is down or busy is a failure here, and any other status is left to the caller.
pub(super) async fn send(rule: &AddressRule, mut request: Request) -> Result<Fetched, Failure> {
    let shown = web::shown(request.url());
    let mut client = web::client_for(request.url()).timeout(TIMEOUT);
    if let Some(resolver) = rule.resolver_for(request.url()) {
        client = client.dns_resolver(resolver);
    }
    if request.method() == Method::GET {
        client = client.redirect(Policy::custom(follow_on_the_same_origin));
    }
    request.headers_mut().insert(ACCEPT, HeaderValue::from_static("application/json"));

    let unreachable = |why: &dyn std::fmt::Display| Failure::Unreachable(format!("{shown}: {why}"));
    let sent = async { client.build()?.execute(request).await };
    let response = sent.await.map_err(|error| match web::root_cause(&error) {
        cause if cause.is::<PrivateAddress>() => refused(cause.to_string()),
        cause => unreachable(&cause),
    })?;
    let status = response.status();
    if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS {
        return Err(unreachable(&status));
    }
    let body = web::read_body(response, MAX_BODY_BYTES).await;
    Ok(Fetched { status, body: body.map_err(|error| unreachable(&error))? })
}

fn follow_on_the_same_origin(attempt: Attempt<'_>) -> reqwest::redirect::Action {
    let is_same_origin =
        attempt.previous().iter().all(|url| url.origin() == attempt.url().origin());
    if is_same_origin && attempt.previous().len() <= MAX_REDIRECTS {
        attempt.follow()
    } else {
        attempt.stop()
    }
}
