//! Bearer tokens, scopes, and streams that outlive their token.

use std::{collections::HashMap, sync::Arc, time::Duration};

use http_body_util::{BodyExt, Full};
use mcp_runtime::{
    Identity, ServerBuilder, async_trait,
    auth::{Auth, Denial, Verifier},
    http::Endpoint,
};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout};
use tower_service::Service;

use crate::{
    fixture::{Echo, Run, builder, running},
    web::*,
};

const METADATA: &str =
    r#"resource_metadata="https://rooms.example/.well-known/oauth-protected-resource/mcp""#;

/// A token is its owner's name and then their scopes, unless the test has set another verdict.
#[derive(Clone, Default)]
pub struct Names(Arc<Mutex<HashMap<&'static str, Result<Identity, Denial>>>>);

#[async_trait]
impl Verifier for Names {
    async fn verify(&self, token: &str) -> Result<Identity, Denial> {
        let mut words = token.split('+').map(str::to_owned);
        let named = Identity::new(words.next().unwrap()).with_scopes(words);
        self.0.lock().get(token).cloned().unwrap_or(Ok(named))
    }
}

pub fn guarded(server: ServerBuilder, names: &Names) -> Endpoint {
    let auth = Auth::new(names.clone()).suggest_scopes(&["openid", "email"]);
    let auth = auth.oauth("https://rooms.example/mcp", "https://id.example/tenant").unwrap();
    let page = || async { http::Response::new("fine".to_owned()) };
    Endpoint::builder(server.build().unwrap()).auth(auth).page("/healthz", page).build()
}

async fn get(endpoint: &Endpoint, path: &str, headers: Headers<'_>) -> (u16, String) {
    let request = head("GET", headers).uri(path).body(Full::<bytes::Bytes>::default()).unwrap();
    let (status, _, body) = whole(endpoint.clone().call(request).await.unwrap()).await;
    (status, body)
}

#[tokio::test]
async fn each_denial_has_its_status_and_only_a_401_has_a_challenge() {
    let names = Names::default();
    names.0.lock().extend([
        ("stale", Err(Denial::Invalid)),
        ("stranger", Err(Denial::Forbidden("Not a member.".into()))),
        ("later", Err(Denial::Unavailable("Down.".into()))),
    ]);
    let endpoint = guarded(builder(), &names);
    let challenge =
        |error| Some(format!(r#"Bearer realm="mcp"{error}, {METADATA}, scope="openid email""#));
    let invalid = challenge(r#", error="invalid_token""#);
    let long = format!("Bearer {}", "x".repeat(20_000));
    for (authorization, expected) in [
        ("", (401, challenge(""))),
        ("Basic YTpi", (401, challenge(""))),
        ("Bearer", (401, invalid.clone())),
        ("Bearer stale", (401, invalid.clone())),
        (&long, (401, invalid.clone())),
        ("Bearer stranger", (403, None)),
        ("Bearer later", (503, None)),
        ("bearer  ana", (200, None)),
    ] {
        let (status, headers, _) = echo(&endpoint, &[("authorization", authorization)]).await;
        let sent = headers.get("www-authenticate").map(|it| it.to_str().unwrap().to_owned());
        assert_eq!((status, sent), expected, "{authorization:.20}");
    }
    for verb in ["GET", "DELETE"] {
        assert_eq!(send(&endpoint, verb, &[], &json!({})).await.status(), 401);
    }
}

#[tokio::test]
async fn metadata_pages_and_preflights_need_no_token() {
    let endpoint = guarded(builder(), &Names::default());
    for path in
        ["/.well-known/oauth-protected-resource/mcp", "/.well-known/oauth-protected-resource"]
    {
        let document: Value = serde_json::from_str(&get(&endpoint, path, &[]).await.1).unwrap();
        assert_eq!(document["resource"], "https://rooms.example/mcp");
        assert_eq!(document["authorization_servers"], json!(["https://id.example/tenant"]));
    }
    assert_eq!(get(&endpoint, "/healthz", &[("host", "10.0.0.7")]).await, (200, "fine".into()));
    assert_eq!(send(&endpoint, "OPTIONS", &[], &json!({})).await.status(), 204);
}

#[tokio::test]
async fn a_missing_scope_is_a_challenge_that_names_all_that_are_needed() {
    let server = running(|_, cx| async move {
        tokio::task::yield_now().await;
        cx.caller().identity().require_scopes(&["run"])?;
        Ok(json!({ "by": cx.caller().identity().subject() }))
    });
    let endpoint = guarded(server.scope(Echo, "read").scope(Echo, "say"), &Names::default());
    let ask = async |method, token| {
        whole(stateless(&endpoint, method, json!({}), &[("authorization", token)]).await).await
    };
    for (method, scopes) in [("test/echo", "read say"), ("test/run", "run")] {
        let (status, headers, _) = ask(method, "Bearer ana+read").await;
        let expected =
            format!(r#"Bearer error="insufficient_scope", scope="{scopes}", {METADATA}"#);
        assert_eq!((status, headers["www-authenticate"].to_str().unwrap()), (403, &*expected));
    }
    assert_eq!(ask("test/echo", "Bearer ana+read+say").await.0, 200);
    assert!(ask("test/run", "Bearer ana+run").await.2.contains(r#""by":"ana""#));
    assert!(builder().scope(Run, "run").build().unwrap_err().to_string().contains("not mounted"));
}

#[tokio::test(start_paused = true)]
async fn a_stream_ends_when_its_token_lapses_and_not_while_that_cannot_be_told() {
    let names = Names::default();
    let endpoint = guarded(builder(), &names);
    let listen = async |token| {
        let params = json!({ "notifications": {} });
        stateless(&endpoint, "subscriptions/listen", params, &[("authorization", token)]).await
    };
    let streams = [
        listen("Bearer a").await,
        listen("Bearer b+admin").await,
        listen("Bearer c").await,
        listen("Bearer d").await,
    ];
    let [revoked, demoted, expired, mut unknown] = streams.map(|it| tokio::spawn(it.collect()));

    let started = Instant::now();
    names.0.lock().extend([
        ("a", Err(Denial::Invalid)),
        ("b+admin", Ok(Identity::new("b"))),
        ("d", Err(Denial::Unavailable("Down.".into()))),
    ]);
    endpoint.recheck_tokens();
    revoked.await.unwrap().unwrap();
    demoted.await.unwrap().unwrap();
    assert_eq!(started.elapsed(), Duration::ZERO);

    tokio::time::sleep(Duration::from_secs(1)).await;
    names.0.lock().insert("c", Err(Denial::Invalid));
    expired.await.unwrap().unwrap();
    assert_eq!(started.elapsed(), Duration::from_secs(60));
    assert!(timeout(Duration::from_secs(600), &mut unknown).await.is_err());
}
