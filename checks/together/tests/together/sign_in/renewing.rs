//! Signing in once, and getting by with as few questions as can be after that.

use std::time::Duration;

use axum::http::StatusCode;
use futures_util::future::join_all;
use mcp_host::{Error, Revision, Servers, Status, User, oauth::OAuth};
use mcp_protocol::elicitation::ElicitResult;
use serde_json::json;
use tokio::sync::mpsc;

use super::provider::{Provider, greet, refusal};
use crate::setup::host;

#[tokio::test]
async fn the_user_signs_in_once_in_either_era() {
    for revision in [Revision::LATEST, Revision::LATEST_HANDSHAKE] {
        let provider = Provider::start().await;
        let host = provider.host(OAuth::user()).revision(revision).http(&provider.url).await;
        assert_eq!(greet(&host.unwrap()).await.unwrap(), "Hi");
        assert_eq!(provider.facts().pages, ["read"]);
    }
}

#[tokio::test]
async fn requests_that_find_a_token_expired_together_share_one_refresh() {
    let provider = Provider::start().await;
    let host = provider.connect().await.unwrap();
    provider.facts().access_token = None;

    for greeting in join_all((0..20).map(|_| greet(&host))).await {
        assert_eq!(greeting.unwrap(), "Hi");
    }
    assert_eq!(provider.facts().grants, ["authorization_code", "refresh_token"]);
}

#[tokio::test]
async fn a_refresh_is_not_lost_when_the_request_that_began_it_is_dropped() {
    let provider = Provider::start().await;
    let host = provider.connect().await.unwrap();
    provider.token_requested.notified().await;
    provider.facts().access_token = None;

    let gate = provider.token_gate.acquire().await.unwrap();
    tokio::select! {
        _ = greet(&host) => panic!("it has an answer with no token"),
        () = provider.token_requested.notified() => drop(gate),
    }
    assert_eq!(greet(&host).await.unwrap(), "Hi");
    assert_eq!(provider.facts().grants, ["authorization_code", "refresh_token"]);
}

#[tokio::test]
async fn a_refresh_that_is_refused_means_signing_in_again_and_an_outage_does_not() {
    let provider = Provider::start().await;
    let host = provider.connect().await.unwrap();

    provider.facts().access_token = None;
    provider.facts().token_status = Some(StatusCode::BAD_GATEWAY);
    assert!(matches!(greet(&host).await, Err(Error::Unreachable(_))));
    assert_eq!(provider.facts().pages.len(), 1);

    provider.facts().token_status = None;
    provider.facts().refresh_token = None;
    assert_eq!(greet(&host).await.unwrap(), "Hi");
    assert_eq!(provider.facts().pages.len(), 2);
}

#[tokio::test]
async fn stepping_up_keeps_the_scopes_that_were_granted_and_the_client() {
    let provider = Provider::start().await;
    let host = provider.connect().await.unwrap();
    provider.facts().demand = Some(|_| "write".to_owned());

    assert_eq!(greet(&host).await.unwrap(), "Hi");
    assert_eq!(provider.facts().pages, ["read", "read write"]);
    assert_eq!(provider.facts().registrations, ["read"]);
}

#[tokio::test]
async fn a_refresh_token_is_asked_for_where_that_takes_a_scope() {
    let provider = Provider::start().await;
    provider.facts().provider_metadata = json!({ "scopes_supported": ["offline_access"] });
    provider.connect().await.unwrap();
    assert_eq!(provider.facts().pages, ["offline_access read"]);
}

#[tokio::test]
async fn a_no_fails_all_requests_that_wait_and_a_later_one_asks_again() {
    let provider = Provider::start().await;
    let (sender, mut questions) = mpsc::unbounded_channel();
    let builder =
        host().oauth(OAuth::user()).answers_with(User, move |asked| sender.send(asked).unwrap());
    let sign_in = async |questions: &mut mpsc::UnboundedReceiver<_>| {
        let asked = questions.recv().await.unwrap();
        let redirect = provider.sign_in(&asked).to_string();
        asked.answer(ElicitResult::accept([("redirect", redirect)]));
    };
    let (host, ()) = tokio::join!(builder.http(&provider.url), sign_in(&mut questions));
    let host = host.unwrap();

    provider.facts().demand = Some(|_| "write".to_owned());
    let decline = async {
        let asked = questions.recv().await.unwrap();
        asked.answer(ElicitResult::decline());
    };
    let (outcomes, ()) = tokio::join!(join_all((0..5).map(|_| greet(&host))), decline);
    for outcome in outcomes {
        assert_eq!(refusal(outcome), "the user did not agree to sign in");
    }

    let (greeting, ()) = tokio::join!(greet(&host), sign_in(&mut questions));
    assert_eq!(greeting.unwrap(), "Hi");
}

#[tokio::test]
async fn the_time_that_the_user_takes_is_no_timeout_and_no_sign_of_an_older_server() {
    let provider = Provider::start().await;
    let (sender, mut questions) = mpsc::unbounded_channel();
    let builder = host().oauth(OAuth::user());
    let builder = builder.answers_with(User, move |asked| sender.send(asked).unwrap());
    let slow_user = async {
        let asked = questions.recv().await.unwrap();
        tokio::time::pause();
        tokio::time::sleep(Duration::from_secs(5 * 60 + 5)).await;
        tokio::time::resume();
        let redirect = provider.sign_in(&asked).to_string();
        asked.answer(ElicitResult::accept([("redirect", redirect)]));
    };
    let (host, ()) = tokio::join!(builder.http(&provider.url), slow_user);
    assert_eq!(host.unwrap().revision(), Revision::LATEST);
}

#[tokio::test]
async fn a_client_that_is_limited_to_its_scopes_registers_anew_to_step_up() {
    let provider = Provider::start().await;
    provider.facts().limits_clients = true;
    let host = provider.connect().await.unwrap();
    provider.facts().demand = Some(|_| "write".to_owned());
    greet(&host).await.unwrap();
    assert_eq!(provider.facts().registrations, ["read", "read write"]);
}

#[tokio::test]
async fn a_token_s_answer_may_stray_from_the_standard() {
    let provider = Provider::start().await;
    provider.facts().tokens = json!({ "expires_in": "3600", "scope": ["read"] });
    provider.connect().await.unwrap();

    provider.facts().tokens = json!({ "error": "bad_verification_code" });
    assert!(refusal(provider.connect().await).contains("bad_verification_code"));
    provider.facts().tokens = json!({ "access_token": "a\nb" });
    assert!(refusal(provider.connect().await).contains("characters that HTTP forbids"));
}

#[tokio::test]
async fn a_sign_in_that_the_user_has_left_open_holds_up_no_refresh_and_no_other_timeout() {
    let provider = Provider::start().await;
    let oauth = OAuth::user();
    provider.host(oauth.clone()).http(&provider.url).await.unwrap();
    let (sender, mut questions) = mpsc::unbounded_channel();
    let builder = host().oauth(oauth).answers_with(User, move |asked| sender.send(asked).unwrap());
    let host = builder.http(&provider.url).await.unwrap();

    provider.facts().demand = Some(|_| "write".to_owned());
    let meanwhile = async {
        let left_open = questions.recv().await.unwrap();
        assert!(left_open.is_sign_in());
        provider.facts().demand = None;
        provider.facts().access_token = None;
        assert_eq!(greet(&host).await.unwrap(), "Hi");

        let model = host.seats().model.with_timeout(Duration::from_millis(50));
        assert!(matches!(model.call_tool("hang", json!({})).await, Err(Error::Timeout(_))));
    };
    tokio::select! {
        outcome = greet(&host) => panic!("{outcome:?}"),
        () = meanwhile => {}
    }
}

#[tokio::test]
async fn servers_that_share_one_redirect_uri_take_turns_and_get_no_fixed_token() {
    let (port, url) = crate::setup::listener().await;
    drop(port);
    let oauth = OAuth::user().redirect_uri(url);
    let servers = Servers::new(host().token("for one server alone"));
    for name in ["first", "second"] {
        let provider = Provider::start().await;
        let oauth = oauth.clone();
        servers.add(name, |host| async move {
            provider.with_user(host.oauth(oauth)).http(&provider.url).await
        });
    }
    servers.ready().await;
    assert!(servers.status().iter().all(|(_, status)| *status == Status::Connected), "{servers:?}");
}
