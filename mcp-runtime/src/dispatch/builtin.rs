//! Serving the protocol's own methods.

use std::{future::ready, sync::Arc};

use mcp_protocol::{
    Empty,
    jsonrpc::Fields,
    lifecycle::{DiscoverResult, InitializeResult},
    reporting::SetLevel,
};

use super::{call::Call, router::Builtin, subscribe};
use crate::{Error, Reply, Route, Work};

pub(super) fn start(
    method: &Builtin,
    call: &Arc<Call>,
    params: &Fields<'_>,
) -> Result<Work, Error> {
    let reply = match method {
        Builtin::Discover => discover(call),
        Builtin::Initialize => initialize(call),
        Builtin::Ping => Reply::new(Empty {}),
        Builtin::SetLevel => set_level(call, &Route::decode(params)?),
        Builtin::Subscribe { topic, key } => {
            subscribe::subscribe(call, topic, &item(params, key)?)?
        }
        Builtin::Unsubscribe { topic, key } => {
            subscribe::unsubscribe(call, topic, &item(params, key)?)
        }
        Builtin::Listen => {
            subscribe::ensure_may_stay_open(call, params)?;
            return Ok(Box::pin(subscribe::listen(Arc::clone(call), Route::decode(params)?)));
        }
    };
    Ok(Box::pin(ready(Ok(reply))))
}

fn discover(call: &Call) -> Reply {
    let server = call.server();
    let mut result = DiscoverResult::new(server.capabilities_for(call.revision()));
    result.instructions.clone_from(&server.instructions);
    Reply::new(result)
}

/// The revision was settled when the client was identified; this only says so.
fn initialize(call: &Call) -> Reply {
    let server = call.server();
    let capabilities = server.capabilities_for(call.revision());
    let mut result = InitializeResult::new(call.revision(), capabilities, server.info.clone());
    result.instructions.clone_from(&server.instructions);
    Reply::new(result)
}

fn set_level(call: &Call, params: &SetLevel) -> Reply {
    call.connection.session.set_log_level(params.level);
    Reply::new(Empty {})
}

fn item(params: &Fields<'_>, key: &str) -> Result<String, Error> {
    let item = params.text(key).map(String::from);
    item.ok_or_else(|| Error::invalid_params(format!("Invalid params: `{key}` must be a string")))
}
