//! The handshake era's session: beginning it, keeping to what it offers, and beginning again when it is lost.

use std::sync::Arc;

use mcp_protocol::{
    Capabilities, Downgrade, Empty, Feature, Method, Notification, Revision,
    lifecycle::{Initialize, InitializeParams, InitializeResult, Initialized},
    meta::RequestFields,
    reporting::SetLevel,
};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::{Error, connection::Connection};

#[derive(Default)]
pub(crate) struct Session {
    offered: Mutex<Capabilities>,
    /// It is held while a session is begun again, so that requests which lose it together renew it once.
    is_lost: tokio::sync::Mutex<bool>,
    /// How often it has been begun again. Each time, changes may have been missed.
    pub(crate) number: watch::Sender<u64>,
}

/// Initializes, and asks again for whatever an earlier session had been asked for.
pub(crate) async fn begin(connection: &Arc<Connection>) -> Result<InitializeResult, Error> {
    let plain = RequestFields::default();
    let send = |method, params| {
        connection.exchange(method, None, params, &plain, connection.options.timeout)
    };
    let options = &connection.options;
    let proposed = options.revision.unwrap_or(Revision::LATEST_HANDSHAKE);
    connection.speak(proposed);
    let (mut info, mut capabilities) = (options.info.clone(), options.capabilities.clone());
    info.downgrade(proposed);
    capabilities.downgrade(proposed);
    let result = InitializeResult::deserialize(
        send(Initialize::NAME, json!(InitializeParams::new(proposed, capabilities, info))).await?,
    )?;

    let offered =
        result.protocol_version.parse::<Revision>().ok().filter(|it| it.has(Feature::Handshake));
    let Some(revision) =
        offered.filter(|offered| options.revision.is_none_or(|pinned| pinned == *offered))
    else {
        let offered = result.protocol_version;
        return Err(Error::Unsupported(format!(
            "the server offers revision {offered} in place of {proposed}"
        )));
    };
    connection.speak(revision);
    connection.session.offered.lock().clone_from(&result.capabilities);
    connection.notify(Initialized::NAME, &Empty {}).await?;
    if let Some(level) = options.log_level.filter(|_| result.capabilities.has(&["logging"])) {
        send(SetLevel::NAME, json!(SetLevel::new(level))).await?;
    }
    let watched: Vec<_> = connection.watched.lock().keys().cloned().collect();
    for (keyed, item) in watched {
        // An item that is gone meanwhile has no more changes to tell of.
        let _ = send(keyed.subscribe, json!({ keyed.key: item })).await;
    }
    Ok(result)
}

/// One request in either era. A server that has forgotten the session has not run it, so it is sent again.
pub(crate) async fn exchange(
    connection: &Arc<Connection>,
    method: &'static str,
    subject: Option<&'static str>,
    params: &Value,
    retry: &RequestFields,
) -> Result<Value, Error> {
    let send =
        || connection.exchange(method, subject, params.clone(), retry, connection.options.timeout);
    if !connection.revision().has(Feature::Handshake) {
        return send().await;
    }
    ensure_offered(connection, method)?;
    let number = renew(connection, None).await?;
    match send().await {
        Err(Error::Http { status: 404, .. }) => renew(connection, Some(number)).await?,
        outcome => return outcome,
    };
    send().await
}

/// The number of a session that works, as far as is known, now that the one numbered `lost` does not.
async fn renew(connection: &Arc<Connection>, lost: Option<u64>) -> Result<u64, Error> {
    let Session { is_lost, number, .. } = &connection.session;
    let mut is_lost = is_lost.lock().await;
    *is_lost |= lost == Some(*number.borrow());
    if *is_lost {
        begin(connection).await?;
        *is_lost = false;
        number.send_modify(|number| *number += 1);
    }
    Ok(*number.borrow())
}

/// The spec forbids using what was not negotiated. An extension's methods are left to the server to judge.
pub(crate) fn ensure_offered(connection: &Connection, method: &str) -> Result<(), Error> {
    let path = match method.split('/').collect::<Vec<_>>()[..] {
        ["resources", "subscribe"] => vec!["resources", "subscribe"],
        [kind @ ("tools" | "resources" | "prompts"), ..] => vec![kind],
        ["notifications", kind @ ("tools" | "resources" | "prompts"), "list_changed"] => {
            vec![kind, "listChanged"]
        }
        ["completion", _] if connection.revision().has(Feature::CompletionsCapability) => {
            vec!["completions"]
        }
        _ => return Ok(()),
    };
    let refusal = || Error::Unsupported(format!("the server does not offer `{}`", path.join(".")));
    connection.session.offered.lock().has(&path).then_some(()).ok_or_else(refusal)
}
