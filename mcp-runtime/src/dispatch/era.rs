//! The two eras, made one.
//!
//! A client introduces itself either once, in `initialize`, or in the `_meta` of every request. Both end
//! here as the same [`Client`]. The choice is made for each request, so one connection can carry both.

use std::sync::Arc;

use mcp_protocol::{
    Capabilities, Feature, Method, Revision,
    jsonrpc::{Fields, code},
    lifecycle::{Implementation, Initialize, InitializeParams, Ping},
    meta::{CLIENT_CAPABILITIES, PROTOCOL_VERSION, RequestMeta},
    reporting::LogLevel,
};
use serde::Deserialize;
use serde_json::{json, value::RawValue};

use super::Link;
use crate::{Error, Quoted, Route, caller::Client};

const MOST_REMEMBERED_BYTES: usize = 16 << 10;
/// A parsed value takes many times its bytes on the wire, so they are counted too.
const MOST_REMEMBERED_VALUES: usize = 256;

/// Refuses the parameter `name` if it is too much to keep for a whole session or stream.
pub(crate) fn ensure_small(name: &str, raw: &RawValue) -> Result<(), Error> {
    let text = raw.get();
    if text.len() <= MOST_REMEMBERED_BYTES
        && text.matches([',', '{', '[']).count() <= MOST_REMEMBERED_VALUES
    {
        return Ok(());
    }
    Err(Error::invalid_params(format!(
        "`{name}` is past the limit of {MOST_REMEMBERED_BYTES} bytes or {MOST_REMEMBERED_VALUES} values."
    )))
}

/// A request's `_meta`, if it has one.
pub(super) fn meta(params: &Fields<'_>) -> Result<Option<RequestMeta>, Error> {
    let decoded = params.get("_meta").map(RequestMeta::deserialize).transpose();
    decoded.map_err(|error| {
        Error::invalid_params(format!("Invalid `_meta`: {}", crate::schema::reason(&error)))
    })
}

/// Who sent this request. An `initialize` takes effect here, before the next frame is read.
pub(super) fn identify(
    link: &Link,
    method: &str,
    params: &Fields<'_>,
    meta: Option<&mut RequestMeta>,
) -> Result<Arc<Client>, Error> {
    let stateless = meta.as_ref().is_some_and(|meta| meta.protocol_version.is_some());
    if method == Initialize::NAME && (!stateless || params.get("protocolVersion").is_some()) {
        let client = Arc::new(from_handshake(params)?);
        link.session.begin(link, Arc::clone(&client));
        return Ok(client);
    }

    let mut missing: &[&str] = &[PROTOCOL_VERSION, CLIENT_CAPABILITIES];
    if let Some(meta) = meta {
        match (&meta.protocol_version, meta.client_capabilities.take()) {
            (Some(version), capabilities) => {
                let revision = named_revision(version)?;
                if let Some(capabilities) = capabilities {
                    let (info, log_level) = (meta.client_info.take(), meta.log_level);
                    return Ok(Arc::new(Client { revision, info, capabilities, log_level }));
                }
                missing = &[CLIENT_CAPABILITIES];
                if !revision.has(Feature::Handshake) {
                    return Err(unintroduced(missing));
                }
            }
            (None, Some(_)) => missing = &[PROTOCOL_VERSION],
            (None, None) => {}
        }
    }

    match link.session.client() {
        Some(client) => Ok(client),
        // The handshake era allows a ping at any time.
        None if method == Ping::NAME => Ok(Arc::new(Client {
            revision: Revision::LATEST_HANDSHAKE,
            info: None,
            capabilities: Capabilities::default(),
            log_level: None,
        })),
        None => Err(unintroduced(missing)),
    }
}

/// The revision that `version` names, or the error that lists the ones there are.
pub(crate) fn named_revision(version: &str) -> Result<Revision, Error> {
    version.parse().map_err(|_| {
        let supported = Revision::supported();
        let message = format!(
            "Unsupported protocol version {}. Use one of: {}.",
            Quoted(version),
            supported.join(", ")
        );
        let requested: String = version.chars().take(120).collect();
        Error::protocol(code::UNSUPPORTED_VERSION, message)
            .with_data(json!({ "supported": supported, "requested": requested }))
    })
}

fn from_handshake(fields: &Fields<'_>) -> Result<Client, Error> {
    // A session holds on to these for as long as it lasts.
    let check = |name: &str| fields.get(name).map_or(Ok(()), |raw| ensure_small(name, raw));
    check("capabilities")?;
    let mut params: InitializeParams = Route::decode(fields)?;
    if check("clientInfo").is_err() {
        let short = |text: &str| text.chars().take(200).collect::<String>();
        params.client_info =
            params.client_info.map(|it| Implementation::new(short(&it.name), short(&it.version)));
    }
    let asked = params.protocol_version.parse::<Revision>().ok();
    Ok(Client {
        revision: asked
            .filter(|it| it.has(Feature::Handshake))
            .unwrap_or(Revision::LATEST_HANDSHAKE),
        info: params.client_info,
        capabilities: params.capabilities,
        // Until `logging/setLevel`, the choice is the server's.
        log_level: Some(LogLevel::Info),
    })
}

fn unintroduced(missing: &[&str]) -> Error {
    let missing = missing.join("` and `");
    Error::invalid_params(format!(
        "`params._meta` lacks `{missing}`. Send that with every request, or begin with `initialize`."
    ))
}
