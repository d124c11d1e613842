//! All that is settled before a handler runs: who is calling, which route serves them, and whether they may use it.

use std::sync::Arc;

use mcp_protocol::{
    jsonrpc::{Fields, Request},
    meta::RequestMeta,
};

use super::{
    ConnectionState, Headers,
    call::{Admission, Call},
    client, input_required, mirror,
};
use crate::{Error, ErrorKind, Identity, error::serde_reason, seam::RouteSettings};

pub(super) fn accept(
    connection: &Arc<ConnectionState>,
    request: &Request<'_>,
    headers: Option<&dyn Headers>,
    admission: Admission,
) -> Result<Arc<Call>, Error> {
    let Request { id, method, params } = request;
    let mut meta = decode_meta(params)?;
    if let Some(headers) = headers {
        mirror::check_version(headers, method, meta.protocol_version.as_deref())?;
    }
    let client = client::identify(connection, method, params, &mut meta)?;
    let is_stateless = client.is_stateless();

    // Only in the stateless era do headers repeat the body.
    let mirrored = headers.filter(|_| is_stateless);
    if let Some(headers) = mirrored {
        mirror::check_method(headers, method)?;
    }
    let route = connection.server().router.find(method, client.revision)?;
    authorize(&route.settings, &connection.identity)?;
    if let Some(headers) = mirrored {
        mirror::check_params(headers, &route.settings, params, &connection.identity)?;
    }

    let call = Arc::new(Call::new(connection, route, id.clone(), client, meta, admission));
    if is_stateless && route.settings.may_ask {
        input_required::resume(&call, params)?;
    }
    Ok(call)
}

fn decode_meta(params: &Fields<'_>) -> Result<RequestMeta, Error> {
    let Some(meta) = params.get("_meta") else { return Ok(RequestMeta::default()) };
    let invalid = |why| Error::invalid_params(format!("Invalid `_meta`: {}", serde_reason(&why)));
    meta.decode().map_err(invalid)
}

fn authorize(route: &RouteSettings, identity: &Identity) -> Result<(), Error> {
    if let Some(allows) = &route.authorize
        && !allows(identity)
    {
        let message = format!("You may not use `{}`.", route.method);
        return Err(Error::new(ErrorKind::Forbidden, message));
    }
    identity.require_scopes(&route.scopes)
}
