//! Header mirroring. It matters only over HTTP, so skip it on a first reading.
//!
//! A schema can mark an argument with `x-mcp-header`. A client must then repeat it in an `Mcp-Param-*` header, so that a
//! proxy can route by it. This says which headers a call must carry, and the runtime compares.

use std::sync::Arc;

use mcp_protocol::{headers::Mirror, jsonrpc::Fields};
use mcp_runtime::{Identity, Mirrored};
use serde_json::Value;

use crate::Tools;

pub(super) fn of(tools: &Arc<Tools>) -> impl Fn(&Fields<'_>, &Identity) -> Mirrored + use<> {
    let tools = Arc::clone(tools);
    move |params, identity| expected_headers(&tools, params, identity).unwrap_or_default()
}

/// None if there are none.
fn expected_headers(tools: &Tools, params: &Fields<'_>, identity: &Identity) -> Option<Mirrored> {
    let tool = tools.catalog.get(&params.text("name")?, identity)?;
    if tool.mirrors.is_empty() {
        return None;
    }
    let arguments: Option<Value> = params.get("arguments").and_then(|json| json.decode().ok());
    let arguments = arguments.unwrap_or_default();
    let header = |mirror: &Mirror| (mirror.header().to_owned(), mirror.value(&arguments));
    Some(tool.mirrors.iter().map(header).collect())
}
