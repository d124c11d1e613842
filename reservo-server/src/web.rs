//! Reservo over HTTP, for many members: sign-in, probes and metrics around the one endpoint.

mod health;
mod metrics;
mod sign_in;

use std::sync::Arc;

use anyhow::Result;
use mcp_resources::Resources;
use mcp_runtime::{
    ServerBuilder,
    auth::{Auth, Issuer},
    http::Endpoint,
};

use self::{health::Health, metrics::Metrics, sign_in::SignIn};
use crate::{
    app::{App, Callers},
    live,
};

/// How hosts reach the server.
pub(crate) struct Reach {
    /// The endpoint's URL, as they know it.
    pub(crate) url: String,
    pub(crate) host: String,
    /// The web pages that may use it.
    pub(crate) origins: Vec<String>,
    pub(crate) oauth_issuer: Option<String>,
}

pub(crate) async fn endpoint(
    app: App,
    server: ServerBuilder,
    resources: Resources,
    reach: &Reach,
) -> Result<Endpoint> {
    let metrics = Metrics::new();
    let server = server.layer(metrics.clone()).build()?;
    let health = Arc::new(Health::new(app.clone(), server.clone(), metrics.clone()));

    let mut endpoint = Endpoint::builder(server)
        .setting_names("--public-url", "--allow-origin")
        .allow_host(&reach.host);
    for origin in &reach.origins {
        endpoint = endpoint.allow_origin(origin);
    }
    if let Callers::SignedIn = app.callers() {
        endpoint = endpoint.auth(auth(&app, reach)?);
    }
    let (readiness, counter) = (Arc::clone(&health), metrics.clone());
    let endpoint = endpoint
        .page("/healthz", health::alive)
        .page("/readyz", move || Arc::clone(&readiness).ready())
        .page("/metrics", move || std::future::ready(metrics.page()))
        .on_response(move |status| {
            counter.count_response(status);
            if !status.is_success() {
                tracing::info!(status = status.as_u16(), "refused over HTTP");
            }
        })
        .build();

    health.start().await?;
    let streams = endpoint.clone();
    live::follow_always(app, resources, move |news| {
        if news.as_ref().is_ok_and(|news| news.access_changed) {
            streams.recheck_tokens();
        }
        health.record(news.map(drop));
    })?;
    Ok(endpoint)
}

fn auth(app: &App, reach: &Reach) -> Result<Auth> {
    let Some(url) = &reach.oauth_issuer else {
        return Ok(Auth::new(SignIn::new(app.clone(), None)));
    };
    let issuer =
        Issuer::new(url, &reach.url).map_err(|why| anyhow::anyhow!("--oauth-issuer: {why}"))?;
    let auth = Auth::new(SignIn::new(app.clone(), Some(issuer.clone()))).oauth(&reach.url, url)?;
    tokio::spawn(async move { issuer.prefetch().await });
    // Membership is what gives access, so no scope is required. These make providers tell the address.
    Ok(auth.suggest_scopes(&["openid", "email"]))
}
