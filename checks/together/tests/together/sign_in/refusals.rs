//! What must not be believed, and what must not get out.

use axum::http::StatusCode;
use mcp_host::oauth::{Client, OAuth};
use serde_json::{Value, json};

use super::provider::{Provider, greet, refusal};
use crate::setup::host;

/// Also checks that nobody was sent anywhere.
async fn refusal_with_metadata(of_the_resource: Value, of_the_provider: Value) -> String {
    let provider = Provider::start().await;
    provider.facts().resource_metadata = of_the_resource;
    provider.facts().provider_metadata = of_the_provider;
    let why = refusal(provider.connect().await);
    assert!(provider.facts().pages.is_empty() && provider.facts().grants.is_empty(), "{why}");
    why
}

#[tokio::test]
async fn metadata_that_cannot_be_trusted_is_refused_with_the_cause() {
    for (changes, cause) in [
        (json!({ "issuer": "https://other.example" }), "is that of https://other.example"),
        (
            json!({ "authorization_endpoint": "http://a.example/" }),
            "page must be HTTPS or on loopback",
        ),
        (json!({ "authorization_endpoint": "javascript:alert(1)" }), "a `javascript:` URL"),
        (json!({ "token_endpoint": "http://a.example/" }), "token endpoint must be HTTPS"),
        (json!({ "code_challenge_methods_supported": ["plain"] }), "PKCE"),
        (json!({ "registration_endpoint": null }), "`OAuth::client`"),
        (json!({ "token_endpoint": 7 }), "is unreadable"),
    ] {
        let why = refusal_with_metadata(Value::Null, changes).await;
        assert!(why.contains(cause), "{why}");
    }
    for (changes, cause) in [
        (
            json!({ "resource": "https://bank.example/mcp" }),
            "for the resource https://bank.example",
        ),
        (json!({ "authorization_servers": [] }), "names no authorization server"),
    ] {
        let why = refusal_with_metadata(changes, Value::Null).await;
        assert!(why.contains(cause), "{why}");
    }
}

#[tokio::test]
async fn a_resource_on_the_same_origin_must_still_cover_the_server_s_path() {
    for path in ["/mc", "/mcp/admin", "/other"] {
        let provider = Provider::start().await;
        let resource = format!("{}{path}", provider.origin);
        provider.facts().resource_metadata = json!({ "resource": resource });
        assert!(refusal(provider.connect().await).contains("for the resource"));
    }
}

#[tokio::test]
async fn a_browser_that_comes_back_wrongly_has_its_code_go_nowhere() {
    let denied = ("error", "access_denied");
    for (query, cause) in [
        (vec![("state", "forged")], "the wrong `state`"),
        (vec![("iss", "https://other.example")], "from the issuer https://other.example"),
        (vec![denied], "has refused: access_denied"),
        (vec![denied, ("iss", "https://other.example")], "from the issuer"),
    ] {
        let provider = Provider::start().await;
        provider.facts().redirect = query;
        let why = refusal(provider.connect().await);
        assert!(why.contains(cause), "{why}");
        assert!(provider.facts().grants.is_empty());
    }
}

#[tokio::test]
async fn a_server_that_demands_a_new_scope_for_ever_is_given_up_on() {
    let provider = Provider::start().await;
    let host = provider.connect().await.unwrap();
    provider.facts().demand = Some(|issued| format!("level-{issued}"));
    assert!(refusal(greet(&host).await).contains("goes on demanding more scope"));
    assert_eq!(provider.facts().pages.len(), 1 + 3);
}

#[tokio::test]
async fn a_scope_that_is_never_granted_is_asked_for_once() {
    let provider = Provider::start().await;
    let host = provider.connect().await.unwrap();
    provider.facts().demand = Some(|_| "admin".to_owned());
    provider.facts().withheld_scope = "admin";
    assert!(refusal(greet(&host).await).contains("(`admin`)"));
    assert_eq!(provider.facts().pages, ["read", "admin read"]);
}

#[tokio::test]
async fn a_server_that_takes_no_token_does_not_keep_the_user_signing_in() {
    let provider = Provider::start().await;
    provider.facts().refuses_every_token = true;
    assert!(refusal(provider.connect().await).contains("refuses the token that was just issued"));
    assert_eq!(provider.facts().pages.len(), 1);
}

#[tokio::test]
async fn a_registered_client_is_shown_to_no_other_issuer() {
    let provider = Provider::start().await;
    let client = Client::new("mine").secret("secret-of-mine").issuer("https://sso.example");
    let why = refusal(host().oauth(OAuth::client_credentials(client)).http(&provider.url).await);
    assert!(why.contains("is registered with https://sso.example"), "{why}");
    assert!(provider.facts().grants.is_empty());
}

#[tokio::test]
async fn a_client_that_names_no_issuer_stays_with_its_first() {
    let (first, second) = (Provider::start().await, Provider::start().await);
    let builder = host().oauth(OAuth::client_credentials(Client::new("mine").secret("secret")));
    builder.clone().http(&first.url).await.unwrap();
    assert!(refusal(builder.http(&second.url).await).contains("is registered with"));
    assert!(second.facts().grants.is_empty());
}

#[tokio::test]
async fn no_secret_gets_into_an_error_or_into_debug_output() {
    let provider = Provider::start().await;
    provider.facts().token_status = Some(StatusCode::BAD_REQUEST);
    provider.facts().provider_metadata =
        json!({ "token_endpoint_auth_methods_supported": ["client_secret_post"] });
    let oauth = OAuth::user().client(Client::new("mine").secret("secret-of-mine"));

    let why = refusal(provider.host(oauth.clone()).http(&provider.url).await);
    assert!(why.contains("invalid_grant") && why.contains("code=[secret]"), "{why}");
    assert!(!format!("{why} {oauth:?}").contains("secret-"), "{why}");
}

#[tokio::test]
async fn a_host_that_takes_no_questions_while_it_connects_is_told_how_to() {
    let provider = Provider::start().await;
    let builder = host().answers(mcp_host::User).oauth(OAuth::user());
    assert!(refusal(builder.http(&provider.url).await).contains("`answers_with`"));
}

#[tokio::test]
async fn a_token_of_the_author_s_own_is_not_replaced_by_a_sign_in() {
    let provider = Provider::start().await;
    let outcome = provider.host(OAuth::user()).token("wrong").http(&provider.url).await;
    assert!(matches!(outcome, Err(mcp_host::Error::Http { status: 401, .. })));
    assert!(provider.facts().pages.is_empty());
}
