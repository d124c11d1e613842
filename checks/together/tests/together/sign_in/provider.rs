//! A protected server that is its own authorization server, and a user with a browser.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Router,
    extract::{Request, State},
    http::{StatusCode, header::WWW_AUTHENTICATE},
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use mcp_host::{Asked, Error, Host, HostBuilder, User, oauth::OAuth};
use mcp_protocol::elicitation::{Action, ElicitResult};
use mcp_runtime::http::Endpoint;
use mcp_tools::{NoArguments, ToolInfo, Tools};
use serde_json::{Value, json};
use tokio::sync::{Notify, Semaphore};
use url::{Url, form_urlencoded};

use crate::setup::{host, listener, server};

/// What a test can change, and what it can look at.
#[derive(Default)]
pub struct Facts {
    /// Laid over the two metadata documents.
    pub resource_metadata: Value,
    pub provider_metadata: Value,
    /// Laid over the query that the browser brings back.
    pub redirect: Vec<(&'static str, &'static str)>,
    /// The scope that the server demands, of a token that has been issued so many times.
    pub demand: Option<fn(usize) -> String>,
    /// Laid over each answer that gives a token.
    pub tokens: Value,
    /// A client may ask only for the scopes that it has registered.
    pub limits_clients: bool,
    pub withheld_scope: &'static str,
    pub token_status: Option<StatusCode>,
    pub refuses_every_token: bool,
    /// The one token that is good.
    pub access_token: Option<String>,
    pub refresh_token: Option<String>,
    pub granted: String,
    pub issued: usize,
    /// The `scope` of each registration.
    pub registrations: Vec<Value>,
    /// The `scope` of each sign-in page that the user was asked to open.
    pub pages: Vec<String>,
    /// The `grant_type` of each request for a token.
    pub grants: Vec<String>,
}

#[derive(Clone)]
pub struct Provider {
    pub url: String,
    pub origin: String,
    facts: Arc<Mutex<Facts>>,
    pub token_requested: Arc<Notify>,
    /// A test that holds the one permit keeps the token endpoint from answering.
    pub token_gate: Arc<Semaphore>,
}

impl Provider {
    pub async fn start() -> Self {
        let (listener, url) = listener().await;
        let provider = Self {
            origin: url.trim_end_matches("/mcp").to_owned(),
            url,
            facts: Arc::default(),
            token_requested: Arc::default(),
            token_gate: Arc::new(Semaphore::new(1)),
        };
        let greet =
            mcp_tools::from_fn(ToolInfo::new("greet", ""), async |_: NoArguments, _| Ok("Hi"));
        let hang = mcp_tools::from_fn(ToolInfo::new("hang", ""), async |_: NoArguments, _| {
            Ok(std::future::pending::<String>().await)
        });
        let tools = Tools::new().with(greet).with(hang);
        let endpoint = Endpoint::builder(server().with(tools).build().unwrap());
        let app = Router::new()
            .nest_service("/mcp", endpoint.build())
            .route_layer(from_fn_with_state(provider.clone(), guard))
            .route("/.well-known/oauth-protected-resource/mcp", get(resource_metadata))
            .route("/.well-known/oauth-authorization-server", get(provider_metadata))
            .route("/register", post(register))
            .route("/token", post(token))
            .with_state(provider.clone());
        tokio::spawn(async { axum::serve(listener, app).await });
        provider
    }

    pub fn facts(&self) -> MutexGuard<'_, Facts> {
        self.facts.lock().unwrap()
    }

    /// A host whose user opens each page in a browser, and signs in.
    pub fn host(&self, oauth: OAuth) -> HostBuilder {
        self.with_user(host().oauth(oauth))
    }

    pub fn with_user(&self, host: HostBuilder) -> HostBuilder {
        let provider = self.clone();
        host.answers_with(User, move |asked| {
            let browser = reqwest::Client::builder().no_proxy().build().unwrap();
            tokio::spawn(browser.get(provider.sign_in(&asked)).send());
            asked.answer(ElicitResult::new(Action::Accept));
        })
    }

    pub async fn connect(&self) -> Result<Host, Error> {
        self.host(OAuth::user()).http(&self.url).await
    }

    /// The URL that the page sends the browser back to.
    pub fn sign_in(&self, asked: &Asked<User>) -> Url {
        let page: Url = asked.question().url.as_ref().unwrap().parse().unwrap();
        let query: HashMap<_, _> = page.query_pairs().collect();
        assert_eq!(query["resource"], self.url);
        let scope = query.get("scope").cloned().unwrap_or_default();
        let mut facts = self.facts();
        facts.pages.push(scope.to_string());

        let mut back = HashMap::from([("state", &*query["state"]), ("code", "secret-code")]);
        back.extend(facts.redirect.iter().copied());
        Url::parse_with_params(&query["redirect_uri"], back).unwrap()
    }
}

pub async fn greet(host: &Host) -> Result<String, Error> {
    Ok(host.seats().model.call_tool("greet", json!({})).await?.text())
}

/// Why signing in has failed.
#[track_caller]
pub fn refusal<T>(outcome: Result<T, Error>) -> String {
    match outcome {
        Err(Error::SignIn(why)) => why,
        Err(other) => panic!("{other}"),
        Ok(_) => panic!("it has signed in"),
    }
}

async fn guard(State(provider): State<Provider>, request: Request, next: Next) -> Response {
    let sent = request.headers().get("authorization").map(|value| value.to_str().unwrap());
    let challenge = {
        let facts = provider.facts();
        let good = facts.access_token.as_ref().map(|token| format!("Bearer {token}"));
        let demanded = facts.demand.map(|demand| demand(facts.issued));
        let missing = demanded.filter(|scope| !facts.granted.split(' ').any(|has| has == scope));
        if sent.is_none() || sent != good.as_deref() || facts.refuses_every_token {
            Some((
                StatusCode::UNAUTHORIZED,
                r#"Basic realm="a, b", Bearer scope="read""#.to_owned(),
            ))
        } else {
            let header = |scope| format!(r#"Bearer error="insufficient_scope", scope="{scope}""#);
            missing.map(|scope| (StatusCode::FORBIDDEN, header(scope)))
        }
    };
    match challenge {
        Some((status, header)) => (status, [(WWW_AUTHENTICATE, header)]).into_response(),
        None => next.run(request).await,
    }
}

fn laid_over(mut document: Value, changes: &Value) -> String {
    for (name, value) in changes.as_object().into_iter().flatten() {
        document[name] = value.clone();
    }
    document.to_string()
}

async fn resource_metadata(State(provider): State<Provider>) -> String {
    let document = json!({ "resource": provider.url, "authorization_servers": [provider.origin] });
    laid_over(document, &provider.facts().resource_metadata)
}

async fn provider_metadata(State(provider): State<Provider>) -> String {
    let origin = &provider.origin;
    let document = json!({
        "issuer": origin,
        "authorization_endpoint": format!("{origin}/authorize"),
        "token_endpoint": format!("{origin}/token"),
        "registration_endpoint": format!("{origin}/register"),
        "code_challenge_methods_supported": ["S256"],
    });
    laid_over(document, &provider.facts().provider_metadata)
}

async fn register(State(provider): State<Provider>, body: String) -> String {
    let mut facts = provider.facts();
    let asked: Value = body.parse().unwrap();
    facts.registrations.push(asked["scope"].clone());
    let scope = facts.limits_clients.then_some(&asked["scope"]);
    json!({ "client_id": "registered", "scope": scope }).to_string()
}

/// A refresh token is good for one use. An error repeats the whole request, as careless servers do.
async fn token(State(provider): State<Provider>, body: String) -> (StatusCode, String) {
    let answer = issue(&provider, &body);
    provider.token_requested.notify_one();
    let _open = provider.token_gate.acquire().await;
    match answer {
        Ok(tokens) => (StatusCode::OK, laid_over(tokens, &provider.facts().tokens)),
        Err(status) => {
            (status, json!({ "error": "invalid_grant", "error_description": body }).to_string())
        }
    }
}

fn issue(provider: &Provider, body: &str) -> Result<Value, StatusCode> {
    let form: HashMap<_, _> = form_urlencoded::parse(body.as_bytes()).collect();
    let mut facts = provider.facts();
    facts.grants.push(form["grant_type"].to_string());
    if let Some(status) = facts.token_status {
        return Err(status);
    }
    match form.get("refresh_token") {
        Some(sent) if facts.refresh_token.as_deref() == Some(sent) => {}
        Some(_) => return Err(StatusCode::BAD_REQUEST),
        None => {
            let asked = facts.pages.last().cloned().unwrap_or_default();
            let granted = asked.split(' ').filter(|scope| *scope != facts.withheld_scope);
            facts.granted = Vec::from_iter(granted).join(" ");
        }
    }
    facts.issued += 1;
    facts.access_token = Some(format!("secret-access-{}", facts.issued));
    facts.refresh_token = Some(format!("secret-refresh-{}", facts.issued));
    Ok(json!({
        "token_type": "bearer",
        "access_token": facts.access_token,
        "refresh_token": facts.refresh_token,
        "scope": facts.granted,
    }))
}
