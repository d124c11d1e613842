//! The host's half: keeping a view's tools from the model, and calling them for the view.
//!
//! Drawing the view in a sandbox, and passing its messages on, is the application's own work.
//! [The crate's front page](crate#on-the-host) has an example.

use mcp_host::{Application, Error, Extension, Seat, ToolFilter};
use mcp_protocol::{
    ListMethod, Method, PageParams,
    tools::{CallTool, CallToolParams, CallToolResult, ListTools, ListToolsResult, ToolInfo},
};
use serde_json::Value;

use crate::{EXTENSION, ToolMeta, Visibility, wire::host_settings};

/// Declares the extension, and keeps view-only tools from the model's seat: it neither lists nor calls them.
#[derive(Debug, Clone, Copy)]
pub struct ShowViews;

impl Extension for ShowViews {
    fn id(&self) -> &str {
        EXTENSION
    }

    fn settings(&self) -> Value {
        host_settings()
    }

    fn tool_filter(&self) -> Option<ToolFilter> {
        Some(Box::new(|tool| ToolMeta::of(tool).is_visible_to(Visibility::Model)))
    }
}

/// The tools that a view of this server may call.
pub async fn tools_for_views(application: &Seat<Application>) -> Result<Vec<ToolInfo>, Error> {
    let mut tools = application.list(ListForView).await?;
    tools.retain(|tool| ToolMeta::of(tool).is_visible_to(Visibility::App));
    Ok(tools)
}

/// Calls a tool for a view, if it is [one that views may call](tools_for_views).
///
/// `application` must be the seat of the server that the view came from.
pub async fn call_for_view(
    application: &Seat<Application>,
    name: &str,
    arguments: Value,
) -> Result<CallToolResult, Error> {
    let tools = tools_for_views(application).await?;
    if !tools.iter().any(|tool| tool.name == name) {
        return Err(Error::Unsupported(format!(
            "the server lists no tool `{name}` for views, or this host lacks `ShowViews`"
        )));
    }
    application.send(CallForView, CallToolParams::new(name).arguments(arguments)).await
}

/// `tools/list`, with another decider.
struct ListForView;

impl Method for ListForView {
    const NAME: &'static str = ListTools::NAME;
    const CACHEABLE: bool = ListTools::CACHEABLE;
    type Decider = Application;
    type Params = PageParams;
    type Result = ListToolsResult;
}

impl ListMethod for ListForView {
    const FIELD: &'static str = ListTools::FIELD;
    type Item = ToolInfo;
}

/// `tools/call`, with another decider.
struct CallForView;

impl Method for CallForView {
    const NAME: &'static str = CallTool::NAME;
    const SUBJECT: Option<&'static str> = CallTool::SUBJECT;
    const MAY_ASK: bool = CallTool::MAY_ASK;
    type Decider = Application;
    type Params = CallToolParams;
    type Result = CallToolResult;
}
