//! Which client sent a request, in either era.
//!
//! A client describes itself either once, in `initialize`, or in the `_meta` of every request. Both end
//! here as the same [`Client`]. The choice is made for each request, so one connection can carry both eras.

use std::sync::Arc;

use mcp_protocol::{
    Capabilities, Feature, Method, Revision,
    jsonrpc::{Fields, Raw},
    lifecycle::{Implementation, Initialize, InitializeParams, Ping},
    meta::{CLIENT_CAPABILITIES, PROTOCOL_VERSION, RequestMeta},
    reporting::LogLevel,
};

use super::{
    ConnectionState,
    version::{missing_meta, parse_revision},
};
use crate::{Error, Route, caller::Client};

/// The limit of a parameter that is kept for a whole session or stream.
const MAX_KEPT_BYTES: usize = 16 << 10;
/// A parsed value takes many times its bytes on the wire, so they are counted too.
const MAX_KEPT_VALUES: usize = 256;
/// What is left of the name and of the version in a `clientInfo` that is past those limits.
const MAX_NAME_CHARS: usize = 200;

/// Takes what `meta` says of the client. An `initialize` takes effect here, before the next frame is read.
pub(super) fn identify(
    connection: &ConnectionState,
    method: &str,
    params: &Fields<'_>,
    meta: &mut RequestMeta,
) -> Result<Arc<Client>, Error> {
    let is_handshake = method == Initialize::NAME
        && (meta.protocol_version.is_none() || params.get("protocolVersion").is_some());
    if is_handshake {
        return begin_session(connection, params);
    }
    if let Some(mut client) = from_meta(meta)? {
        connection.server().hold_back(&mut client.capabilities, client.revision);
        return Ok(Arc::new(client));
    }
    if let Some(client) = connection.session.client() {
        return Ok(client);
    }
    // The handshake era allows a ping at any time.
    if method == Ping::NAME {
        return Ok(Arc::new(unknown_client()));
    }
    match meta.protocol_version {
        Some(_) => Err(missing_meta(&[CLIENT_CAPABILITIES])),
        None => Err(missing_meta(&[PROTOCOL_VERSION, CLIENT_CAPABILITIES])),
    }
}

/// None if the request leaves it to its session.
fn from_meta(meta: &mut RequestMeta) -> Result<Option<Client>, Error> {
    let revision = meta.protocol_version.as_deref().map(parse_revision).transpose()?;
    match (revision, meta.client_capabilities.take()) {
        (Some(revision), Some(capabilities)) => {
            let info = meta.client_info.take();
            Ok(Some(Client { revision, info, capabilities, log_level: meta.log_level }))
        }
        (Some(revision), None) if revision.has(Feature::Handshake) => Ok(None),
        (Some(_), None) => Err(missing_meta(&[CLIENT_CAPABILITIES])),
        (None, Some(_)) => Err(missing_meta(&[PROTOCOL_VERSION])),
        (None, None) => Ok(None),
    }
}

fn begin_session(connection: &ConnectionState, params: &Fields<'_>) -> Result<Arc<Client>, Error> {
    let mut client = from_initialize(params)?;
    connection.server().hold_back(&mut client.capabilities, client.revision);
    let client = Arc::new(client);
    connection.session.initialize(Arc::clone(&client));
    // In the handshake era a client hears of every changed list, unasked.
    connection.subscriber().subscribe_to_lists(&connection.server().topics);
    Ok(client)
}

fn from_initialize(fields: &Fields<'_>) -> Result<Client, Error> {
    ensure_small_enough_to_keep(fields, "capabilities")?;
    let params: InitializeParams = Route::decode(fields)?;
    let info = match ensure_small_enough_to_keep(fields, "clientInfo") {
        Ok(()) => params.client_info,
        Err(_) => params.client_info.as_ref().map(shortened),
    };
    let revision = match params.protocol_version.parse::<Revision>() {
        Ok(requested) if requested.has(Feature::Handshake) => requested,
        _ => Revision::LATEST_HANDSHAKE,
    };
    // Until `logging/setLevel`, the choice is the server's.
    let log_level = Some(LogLevel::Info);
    Ok(Client { revision, info, capabilities: params.capabilities, log_level })
}

fn shortened(info: &Implementation) -> Implementation {
    let shorten = |text: &str| text.chars().take(MAX_NAME_CHARS).collect::<String>();
    Implementation::new(shorten(&info.name), shorten(&info.version))
}

fn unknown_client() -> Client {
    Client {
        revision: Revision::LATEST_HANDSHAKE,
        info: None,
        capabilities: Capabilities::default(),
        log_level: None,
    }
}

/// Refuses the parameter `name` if it is too much to keep for a whole session or stream.
pub(super) fn ensure_small_enough_to_keep(params: &Fields<'_>, name: &str) -> Result<(), Error> {
    let Some(json) = params.get(name).map(Raw::json) else { return Ok(()) };
    if json.len() <= MAX_KEPT_BYTES && Raw::parse(json, MAX_KEPT_VALUES).is_some() {
        return Ok(());
    }
    Err(Error::invalid_params(format!(
        "`{name}` is past the limit of {MAX_KEPT_BYTES} bytes or {MAX_KEPT_VALUES} values."
    )))
}
