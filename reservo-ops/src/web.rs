//! Reservo over HTTP, for many members: sign-in, health checks and metrics around the MCP endpoint.

mod health;
mod metrics;
#[cfg(feature = "sign-in")]
mod sign_in;

use std::{
    future::ready,
    io::{Write, stdout},
    net::SocketAddr,
    sync::Arc,
};

use anyhow::{Context, Result};
use http::StatusCode;
use mcp_runtime::{
    ServerBuilder,
    http::{Endpoint, shutdown_signal},
};
use tokio::net::TcpListener;

use self::{health::Health, metrics::Metrics};
use crate::{app::App, http_options::HttpOptions, live::DatabaseFollower};

/// Listens on `address`, prints the endpoint's URL, and serves until a signal to stop.
pub(crate) async fn serve(
    app: &App,
    server: ServerBuilder,
    follower: DatabaseFollower,
    address: SocketAddr,
    options: &HttpOptions,
) -> Result<()> {
    #[cfg(unix)]
    raise_open_file_limit();
    let listener = TcpListener::bind(address).await.with_context(|| {
        format!("cannot listen on {address} (try another port, or 0 for any free one)")
    })?;
    let address = listener.local_addr()?;
    let endpoint = endpoint(app, server, follower, address, options).await?;
    let shutdown = shutdown_signal()?;
    writeln!(stdout(), "http://{address}/mcp")?;
    endpoint.serve(listener, shutdown).await;
    Ok(())
}

async fn endpoint(
    app: &App,
    server: ServerBuilder,
    follower: DatabaseFollower,
    address: SocketAddr,
    options: &HttpOptions,
) -> Result<Endpoint> {
    let public_url = options.public_url(address)?;
    let metrics = Metrics::new();
    let server = server.layer(metrics.clone()).build()?;
    let health = Arc::new(Health::new(app.clone(), server.clone(), metrics.clone()));

    let mut builder = Endpoint::builder(server)
        .setting_names("--public-url", "--allow-origin")
        .allow_host(public_url.host().unwrap_or_default());
    for origin in &options.allow_origin {
        builder = builder.allow_origin(origin);
    }
    #[cfg(feature = "sign-in")]
    if !options.no_auth {
        builder = builder.auth(sign_in::auth(app, &public_url, options.oauth_issuer.as_deref())?);
    }
    let health_for_page = Arc::clone(&health);
    let metrics_for_page = metrics.clone();
    let endpoint = builder
        .page("/healthz", health::alive)
        .page("/readyz", move || Arc::clone(&health_for_page).ready())
        .page("/metrics", move || ready(metrics_for_page.page()))
        .on_response(move |status| record_response(&metrics, status))
        .build();

    health.start().await?;
    #[cfg(feature = "sign-in")]
    let endpoint_for_follower = endpoint.clone();
    follower.follow_always(move |news| {
        #[cfg(feature = "sign-in")]
        if news.as_ref().is_ok_and(|news| news.access_changed) {
            endpoint_for_follower.recheck_tokens();
        }
        health.record_poll(news.err());
    })?;
    Ok(endpoint)
}

fn record_response(metrics: &Metrics, status: StatusCode) {
    metrics.count_response(status);
    if !status.is_success() {
        tracing::info!(status = status.as_u16(), "refused over HTTP");
    }
}

/// The usual soft limit of 1024 open files is far below the limit of connections.
#[cfg(unix)]
fn raise_open_file_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let maximum = getrlimit(Resource::Nofile).maximum;
    // macOS refuses an unlimited one.
    let current = maximum.or(Some(10_240));
    let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
}
