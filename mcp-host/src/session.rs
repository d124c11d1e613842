//! The session of the handshake era: `initialize`, keeping to the server's capabilities, and
//! renewing a session that the server has forgotten.

use std::sync::Arc;

use mcp_protocol::{
    Downgrade, Empty, Feature, Method, Notification, Revision,
    lifecycle::{Initialize, InitializeParams, InitializeResult, Initialized},
    reporting::SetLevel,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    connection::{Connection, Request},
    error::Error,
};

/// Begins a session with the handshake: `initialize`, then `notifications/initialized`.
pub(crate) async fn initialize(connection: &Arc<Connection>) -> Result<InitializeResult, Error> {
    let options = &connection.options;
    let proposed = options.pinned_revision.unwrap_or(Revision::LATEST_HANDSHAKE);
    connection.set_revision(proposed);

    let mut info = options.info.clone();
    info.downgrade(proposed);
    let mut capabilities = options.capabilities.clone();
    capabilities.downgrade(proposed);
    let params = InitializeParams::new(proposed, capabilities, info);
    let result = connection.exchange(&Request::new(Initialize::NAME, json!(params))).await?;
    let result = InitializeResult::deserialize(result)?;

    let offered = &result.protocol_version;
    let Some(revision) = acceptable_revision(offered, options.pinned_revision) else {
        let message = format!("the server offers revision {offered} in place of {proposed}");
        return Err(Error::Unsupported(message));
    };
    connection.set_revision(revision);
    *connection.session.server_capabilities.lock() = result.capabilities.clone();
    connection.notify(Initialized::NAME, &Empty {}).await?;

    if let Some(level) = options.log_level
        && result.capabilities.has(&["logging"])
    {
        connection.exchange(&Request::new(SetLevel::NAME, json!(SetLevel::new(level)))).await?;
    }
    restore_subscriptions(connection).await;
    Ok(result)
}

fn acceptable_revision(offered: &str, pinned: Option<Revision>) -> Option<Revision> {
    let offered: Revision = offered.parse().ok()?;
    let is_wanted = pinned.is_none() || pinned == Some(offered);
    (is_wanted && offered.has(Feature::Handshake)).then_some(offered)
}

/// Subscribes again to whatever was watched in an earlier session.
async fn restore_subscriptions(connection: &Arc<Connection>) {
    for (keyed, item) in connection.session.watched_items() {
        let subscribe = Request::new(keyed.subscribe, json!({ keyed.key: item }));
        // An item that is gone meanwhile has no more changes to tell of.
        let _ = connection.exchange(&subscribe).await;
    }
}

/// One request and its response: within the session, if the era has one.
pub(crate) async fn exchange(
    connection: &Arc<Connection>,
    request: &Request,
) -> Result<Value, Error> {
    if !connection.has_handshake() {
        return connection.exchange(request).await;
    }
    ensure_offered(connection, &request.method)?;
    let generation = renew_if_lost(connection, None).await?;
    match connection.exchange(request).await {
        // A server that has forgotten the session has not run the request, so it is sent again.
        Err(Error::Http { status: 404, .. }) => {
            renew_if_lost(connection, Some(generation)).await?;
            connection.exchange(request).await
        }
        outcome => outcome,
    }
}

/// Returns the generation of a session that works, as far as is known.
///
/// A caller that has found a session lost passes its generation. If another request has renewed it
/// since, there is nothing left to do.
async fn renew_if_lost(
    connection: &Arc<Connection>,
    lost_generation: Option<u64>,
) -> Result<u64, Error> {
    let session = &connection.session;
    let mut is_lost = session.is_lost.lock().await;
    if lost_generation == Some(*session.generation.borrow()) {
        *is_lost = true;
    }
    if *is_lost {
        initialize(connection).await?;
        *is_lost = false;
        session.generation.send_modify(|generation| *generation += 1);
    }
    Ok(*session.generation.borrow())
}

/// The spec forbids using a capability that the server did not declare.
pub(crate) fn ensure_offered(connection: &Connection, method: &str) -> Result<(), Error> {
    let Some(path) = required_capability(method, connection.revision()) else { return Ok(()) };
    if connection.session.server_capabilities.lock().has(&path) {
        return Ok(());
    }
    Err(Error::Unsupported(format!("the server does not offer `{}`", path.join("."))))
}

/// None also for an extension's method, which is left to the server to judge.
fn required_capability(method: &str, revision: Revision) -> Option<Vec<&str>> {
    let segments: Vec<&str> = method.split('/').collect();
    match segments[..] {
        ["resources", "subscribe"] => Some(vec!["resources", "subscribe"]),
        [primitive @ ("tools" | "resources" | "prompts"), ..] => Some(vec![primitive]),
        ["notifications", primitive @ ("tools" | "resources" | "prompts"), "list_changed"] => {
            Some(vec![primitive, "listChanged"])
        }
        ["completion", _] if revision.has(Feature::CompletionsCapability) => {
            Some(vec!["completions"])
        }
        _ => None,
    }
}
