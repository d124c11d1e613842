//! The methods that a host sends, and the function that serves each.
//!
//! `mount` runs once, when the server is built, and gives the runtime a `Route` for each method. The runtime then decodes
//! a request's `params` as the type that the function takes. A `Reply` holds the method's result, whatever its type.

mod headers;

use std::sync::Arc;

use mcp_protocol::{
    PageParams,
    jsonrpc::RawBuf,
    tools::{CallTool, ListTools},
};
use mcp_runtime::{Context, Error, Mount, Primitive, Reply, Route};
use serde::Deserialize;
use serde_json::json;

use crate::{Tools, input::Arguments, output};

impl Primitive for Tools {
    fn mount(self, mount: &mut Mount) {
        let tools = Arc::new(self);
        mount.capability("tools", json!({ "listChanged": true }));
        // From now on clients can hear when the list changes.
        tools.catalog.register(mount);

        mount.route(Route::with_state(ListTools, &tools, list_tools));
        mount.route(Route::with_state(CallTool, &tools, call_tool).mirror(headers::of(&tools)));
    }
}

/// `tools/list`: the host shows this to the model, which chooses from it.
async fn list_tools(tools: Arc<Tools>, params: PageParams, cx: Context) -> Result<Reply, Error> {
    tools.catalog.page(params, &cx)
}

/// [`CallToolParams`](mcp_protocol::tools::CallToolParams), with the arguments left as JSON text: only the tool
/// knows their type.
#[derive(Deserialize)]
struct CallParams {
    name: String,
    arguments: Option<RawBuf>,
}

/// `tools/call`: the model has chosen a tool, and written its arguments.
async fn call_tool(tools: Arc<Tools>, params: CallParams, cx: Context) -> Result<Reply, Error> {
    // An unknown name is a protocol error, which lists the names that there are.
    let tool = tools.catalog.find(&params.name, cx.caller().identity())?;
    let sent = params.arguments.as_ref().map(RawBuf::as_raw);
    let arguments = Arguments { sent, ignored: &tools.ignored_arguments };

    match tool.call(arguments, cx).await {
        Ok(reply) => Ok(reply),
        // The model reads results and not protocol errors, so a failure that it could put right is a result.
        Err(error) if output::is_for_the_model(&error) => output::failure(&error),
        Err(error) => Err(error),
    }
}
