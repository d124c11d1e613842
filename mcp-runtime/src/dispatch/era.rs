//! The two eras, made one.
//!
//! A client introduces itself either once, in `initialize`, or in the `_meta` of every request. Both end
//! here as the same [`Client`]. The choice is made for each request, so one connection can carry both.

use std::sync::Arc;

use mcp_protocol::{
    Capabilities, Feature, Method, Revision,
    jsonrpc::{Fields, Raw, code},
    lifecycle::{Implementation, Initialize, InitializeParams, Ping},
    meta::{CLIENT_CAPABILITIES, PROTOCOL_VERSION, RequestMeta},
    reporting::LogLevel,
};
use serde_json::json;

use super::{Headers, Link, mirror};
use crate::{Error, Quoted, Route, caller::Client};

const MOST_REPEATED_BYTES: usize = 2 << 10;
const MOST_REMEMBERED_BYTES: usize = 16 << 10;
/// A parsed value takes many times its bytes on the wire, so they are counted too.
const MOST_REMEMBERED_VALUES: usize = 256;

/// Refuses the parameter `name` if it is too much to keep for a whole session or stream.
pub(crate) fn ensure_small(name: &str, raw: Raw<'_>) -> Result<(), Error> {
    let text = raw.json();
    if text.len() <= MOST_REMEMBERED_BYTES && Raw::parse(text, MOST_REMEMBERED_VALUES).is_some() {
        return Ok(());
    }
    Err(Error::invalid_params(format!(
        "`{name}` is past the limit of {MOST_REMEMBERED_BYTES} bytes or {MOST_REMEMBERED_VALUES} values."
    )))
}

/// Who sent a request, and its `_meta` if that has anything for a handler.
pub(super) fn introduce(
    link: &Link,
    method: &str,
    params: &Fields<'_>,
    headers: Option<&dyn Headers>,
) -> Result<(Arc<Client>, Option<Box<RequestMeta>>), Error> {
    // A stateless client describes itself anew in every request. While it does so in the very same bytes, they
    // need not be decoded again.
    let raw = params.get("_meta");
    let repeatable = raw
        .map(Raw::json)
        .filter(|it| it.len() <= MOST_REPEATED_BYTES && method != Initialize::NAME);
    if let Some(client) = repeatable.and_then(|text| link.visitor.recall(text)) {
        return mirror::check_version(headers, method, Some(client.revision.as_str()))
            .map(|()| (client, None));
    }

    let mut meta = raw.map(decode).transpose()?;
    mirror::check_version(
        headers,
        method,
        meta.as_ref().and_then(|it| it.protocol_version.as_deref()),
    )?;
    let client = identify(link, method, params, meta.as_deref_mut())?;
    let meta = meta.filter(|meta| meta.progress_token.is_some() || !meta.other.is_empty());
    if let Some(text) = repeatable.filter(|_| meta.is_none())
        && !client.revision.has(Feature::Handshake)
    {
        link.visitor.remember(text, &client);
    }
    Ok((client, meta))
}

fn decode(meta: Raw<'_>) -> Result<Box<RequestMeta>, Error> {
    meta.decode().map_err(|error| {
        Error::invalid_params(format!("Invalid `_meta`: {}", crate::schema::reason(&error)))
    })
}

/// An `initialize` takes effect here, before the next frame is read.
fn identify(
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
            (None, Some(_)) => return Err(unintroduced(&[PROTOCOL_VERSION])),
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

pub(super) fn unintroduced(missing: &[&str]) -> Error {
    let missing = missing.join("` and `");
    Error::invalid_params(format!(
        "`params._meta` lacks `{missing}`. Send that with every request, or begin with `initialize`."
    ))
}
