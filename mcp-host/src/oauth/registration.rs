//! Dynamic client registration (RFC 7591), for a host that the authorization server does not know.

use reqwest::{
    Method, Request,
    header::{CONTENT_TYPE, HeaderValue},
};
use serde_json::{Value, json};
use url::Url;

use super::{
    addresses::AddressRule,
    challenge::{Scopes, joined},
    discovery::Provider,
    failure::{Failure, quoted, refused},
    fetch,
    store::Registration,
};
use crate::web;

/// A host on the user's machine cannot keep a secret from them, so it prefers to have none.
const AUTH_METHODS: [&str; 3] = ["none", "client_secret_basic", "client_secret_post"];

/// Some providers let a client ask only for the scopes that it has registered. Others refuse a
/// registration with a scope that is not their own, so that is tried again with none.
pub(super) async fn register(
    rule: &AddressRule,
    provider: &Provider,
    host_name: &str,
    redirect_uri: &str,
    scopes: &Scopes,
) -> Result<Registration, Failure> {
    match try_to_register(rule, provider, host_name, redirect_uri, scopes).await {
        Err(Failure::Refused(_)) if !scopes.is_empty() => {
            try_to_register(rule, provider, host_name, redirect_uri, &Scopes::new()).await
        }
        registered => registered,
    }
}

async fn try_to_register(
    rule: &AddressRule,
    provider: &Provider,
    host_name: &str,
    redirect_uri: &str,
    scopes: &Scopes,
) -> Result<Registration, Failure> {
    let Some(endpoint) = &provider.registration_endpoint else {
        return Err(refused(format!(
            "{} takes only clients that it knows; \
             register one there, and give it to `OAuth::client`",
            quoted(&provider.issuer)
        )));
    };
    let supported = provider.token_endpoint_auth_methods_supported.as_deref().unwrap_or_default();
    let auth_method =
        AUTH_METHODS.map(str::to_owned).into_iter().find(|own| supported.contains(own));
    let is_native = Url::parse(redirect_uri).is_ok_and(|url| web::is_loopback(&url));
    let mut metadata = json!({
        "client_name": host_name,
        "application_type": if is_native { "native" } else { "web" },
        "redirect_uris": [redirect_uri],
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
        "token_endpoint_auth_method": auth_method.as_deref().unwrap_or("none"),
    });
    if !scopes.is_empty() {
        metadata["scope"] = joined(scopes).into();
    }

    let mut request =
        Request::new(Method::POST, rule.check("the registration endpoint", endpoint)?);
    request.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    *request.body_mut() = Some(metadata.to_string().into());
    let fetched = fetch::send(rule, request).await?;

    match serde_json::from_slice::<Registration>(&fetched.body) {
        Ok(registration) if fetched.status.is_success() => {
            Ok(Registration { redirect_uri: redirect_uri.to_owned(), ..registration })
        }
        _ if provider.is_assumed => {
            Err(refused("the server wants a token, and offers no OAuth to get one by"))
        }
        _ => {
            let error: Value = serde_json::from_slice(&fetched.body).unwrap_or_default();
            let why = error["error_description"].as_str().or(error["error"].as_str());
            let why = quoted(why.unwrap_or("it gave no client id"));
            Err(refused(format!("registering has failed with HTTP {}: {why}", fetched.status)))
        }
    }
}
