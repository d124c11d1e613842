//! Version negotiation: finding out which era a server speaks.
//!
//! A server of the stateless era answers `server/discover`. One of the older handshake era fails
//! it or ignores it, and wants `initialize`. The spec has a host try them in that order.

use std::{pin::pin, sync::Arc, time::Duration};

use mcp_protocol::{
    Feature, Method, Revision,
    jsonrpc::{ErrorObject, code},
    lifecycle::{Discover, DiscoverResult, Implementation},
    meta::SERVER_INFO,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    connection::{Connection, Request},
    error::Error,
    host::Host,
    session,
};

/// How long `server/discover` may go unanswered before the handshake is tried too.
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);

/// Connects in the newest era that the server has, or in that of the pinned revision.
pub(crate) async fn negotiate(connection: Arc<Connection>) -> Result<Host, Error> {
    if connection.has_handshake() {
        return handshake(connection).await;
    }
    let request = Request::new(Discover::NAME, json!({}));
    let mut probe = pin!(discover(&connection, &request));
    let timeout = connection.options.timeout;
    if connection.options.pinned_revision.is_some() {
        let response = connection.within(timeout, &request.pauses, probe).await?;
        return follow_probe(Arc::clone(&connection), response).await;
    }
    match connection.within(timeout.min(PROBE_TIMEOUT), &request.pauses, &mut probe).await {
        Ok(response) => follow_probe(Arc::clone(&connection), response).await,
        Err(_) => race_with_handshake(&connection, &request, probe).await,
    }
}

/// Sends `server/discover`. A refusal that lists the very revision which it refuses gets a second
/// try, as the spec has a host pick one from that list: replicas may differ during an upgrade.
async fn discover(connection: &Arc<Connection>, request: &Request) -> Result<Value, Error> {
    let revision = connection.revision().to_string();
    match connection.exchange_untimed(connection.next_id(), request).await {
        Err(Error::Server(error)) if supported_by(&error).contains(&revision) => {
            connection.exchange_untimed(connection.next_id(), request).await
        }
        response => response,
    }
}

/// The revisions that a server names when it refuses one.
fn supported_by(error: &ErrorObject) -> Vec<String> {
    let Some(data) = &error.data else { return Vec::new() };
    Vec::deserialize(&data["supported"]).unwrap_or_default()
}

/// Connects in the handshake era.
pub(crate) async fn handshake(connection: Arc<Connection>) -> Result<Host, Error> {
    let result = session::initialize(&connection).await?;
    Ok(Host {
        connection,
        server: Some(result.server_info),
        capabilities: result.capabilities,
        instructions: result.instructions,
        extensions: Arc::default(),
    })
}

/// Acts on the response to `server/discover`.
async fn follow_probe(
    connection: Arc<Connection>,
    response: Result<Value, Error>,
) -> Result<Host, Error> {
    let may_fall_back = connection.options.pinned_revision.is_none();
    let result = match response {
        Ok(result) => result,
        Err(Error::Server(error)) if error.code == code::UNSUPPORTED_VERSION => {
            return fall_back(connection, &supported_by(&error)).await;
        }
        Err(error) if may_fall_back && may_mean_an_older_server(&error) => {
            return handshake(connection).await;
        }
        Err(error) => return Err(error),
    };
    let discovered = match DiscoverResult::deserialize(&result) {
        Ok(discovered) => discovered,
        Err(_) if may_fall_back => return handshake(connection).await,
        Err(error) => return Err(error.into()),
    };
    if !discovered.supported_versions.contains(&connection.revision().to_string()) {
        return fall_back(connection, &discovered.supported_versions).await;
    }
    Ok(Host {
        connection,
        server: Implementation::deserialize(&result["_meta"][SERVER_INFO]).ok(),
        capabilities: discovered.capabilities,
        instructions: discovered.instructions,
        extensions: Arc::default(),
    })
}

/// The server lacks our revision, and has named those that it has.
async fn fall_back(connection: Arc<Connection>, supported: &[String]) -> Result<Host, Error> {
    let mut known = supported.iter().filter_map(|version| version.parse::<Revision>().ok());
    let has_handshake = known.any(|revision| revision.has(Feature::Handshake));
    if has_handshake && connection.options.pinned_revision.is_none() {
        return handshake(connection).await;
    }
    let supported = supported.join(", ");
    Err(Error::Unsupported(format!("the server speaks only these revisions: {supported}")))
}

/// Silence may mean an older server, or one that is slow to start. So the handshake is begun while
/// the probe stays open, and a late response to the probe still counts.
async fn race_with_handshake(
    connection: &Arc<Connection>,
    request: &Request,
    probe: impl Future<Output = Result<Value, Error>>,
) -> Result<Host, Error> {
    let mut probe = pin!(probe);
    let mut handshake = pin!(handshake(Arc::clone(connection)));
    let response = tokio::select! {
        biased;
        response = &mut probe => {
            if !offers_latest(&response) {
                return handshake.await;
            }
            response
        }
        outcome = &mut handshake => {
            if !is_unsupported_version(&outcome) {
                return outcome;
            }
            // A stateless server has refused `initialize`, so it will answer the probe.
            let timeout = connection.options.timeout;
            let response = connection.within(timeout, &request.pauses, probe).await.flatten();
            if !offers_latest(&response) {
                return outcome;
            }
            response
        }
    };
    connection.set_revision(Revision::LATEST);
    follow_probe(Arc::clone(connection), response).await
}

fn offers_latest(response: &Result<Value, Error>) -> bool {
    let Ok(result) = response else { return false };
    let Ok(discovered) = DiscoverResult::deserialize(result) else { return false };
    discovered.supported_versions.contains(&Revision::LATEST.to_string())
}

fn is_unsupported_version(outcome: &Result<Host, Error>) -> bool {
    matches!(outcome, Err(Error::Server(error)) if error.code == code::UNSUPPORTED_VERSION)
}

/// No rule says which error an older server gives for a method that it does not know. So any will
/// do, but for those that only the stateless era has, and those about sign-in or a rate limit.
fn may_mean_an_older_server(error: &Error) -> bool {
    match error {
        Error::Server(error) => {
            ![code::HEADER_MISMATCH, code::MISSING_CAPABILITY].contains(&error.code)
        }
        Error::Http { status: 401 | 403 | 429, .. } => false,
        Error::Http { status: 400..500, .. } => true,
        _ => false,
    }
}
