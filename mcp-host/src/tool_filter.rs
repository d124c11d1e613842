//! Keeping tools from the model: they are left out of its list, and its calls of them are refused.

use std::sync::Arc;

use mcp_protocol::{
    ListMethod, Method,
    tools::{ListTools, ToolInfo},
};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    connection::{Connection, Request},
    error::Error,
    request,
};

/// Says whether the model may see and call a tool.
pub type ToolFilter = Box<dyn Fn(&ToolInfo) -> bool + Send + Sync>;

/// The filters of one seat. A tool must pass them all.
#[derive(Clone, Default)]
pub(crate) struct ToolFilters(Arc<[ToolFilter]>);

impl ToolFilters {
    pub(crate) fn new(filters: impl Iterator<Item = ToolFilter>) -> Self {
        Self(filters.collect())
    }

    /// If `result` is a page of tools, takes out those that do not pass.
    pub(crate) fn apply_to_page(&self, method: &str, result: &mut Value) {
        if let Some(Value::Array(tools)) = result.get_mut(ListTools::FIELD) {
            self.apply(method, tools);
        }
    }

    /// If `items` are tools, takes out those that do not pass.
    pub(crate) fn apply(&self, method: &str, items: &mut Vec<Value>) {
        if !self.0.is_empty() && method == ListTools::NAME {
            items.retain(|tool| ToolInfo::deserialize(tool).is_ok_and(|tool| self.allow(&tool)));
        }
    }

    /// If `request` is a call, fails unless its tool is listed and passes.
    ///
    /// The list is fetched each time: it may have changed, and the server need not have said so.
    pub(crate) async fn check_call(
        &self,
        connection: &Arc<Connection>,
        request: &Request,
    ) -> Result<(), Error> {
        if self.0.is_empty() {
            return Ok(());
        }
        let Some(name) = request.called_tool() else { return Ok(()) };
        let options = request.options.timeout_alone();
        let mut tools = request::all_pages::<ListTools>(connection, &options).await?;
        self.apply(ListTools::NAME, &mut tools);
        if tools.iter().any(|tool| tool["name"] == name) {
            return Ok(());
        }
        Err(Error::Unsupported(format!("the model has no tool `{name}`; see its list of tools")))
    }

    fn allow(&self, tool: &ToolInfo) -> bool {
        self.0.iter().all(|filter| filter(tool))
    }
}
