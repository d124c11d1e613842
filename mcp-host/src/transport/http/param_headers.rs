//! The `Mcp-Param-*` headers: a tool's schema can mark arguments that are sent as headers too.

use std::collections::HashMap;

use mcp_protocol::{
    ListMethod,
    headers::{self, Mirror},
    tools::ListTools,
};
use parking_lot::Mutex;
use reqwest::RequestBuilder;
use serde_json::Value;

#[derive(Default)]
pub(super) struct ParamHeaders {
    /// The marked arguments of each tool that has been listed.
    by_tool: Mutex<HashMap<String, Vec<Mirror>>>,
}

impl ParamHeaders {
    /// Reads a page of `tools/list`. A tool with faulty marks is removed from it, as the spec says.
    pub(super) fn learn_from(&self, page: &mut Value) {
        let Some(Value::Array(tools)) = page.get_mut(ListTools::FIELD) else { return };
        for tool in std::mem::take(tools) {
            let name = tool["name"].as_str().unwrap_or_default();
            let found = match tool["inputSchema"].as_object() {
                Some(schema) => Mirror::find_all(schema),
                None => Ok(Vec::new()),
            };
            match found {
                Ok(mirrors) => {
                    self.by_tool.lock().insert(name.to_owned(), mirrors);
                    tools.push(tool);
                }
                Err(error) => tracing::warn!(tool = name, %error, "left a tool out"),
            }
        }
    }

    pub(super) fn add_to(
        &self,
        mut request: RequestBuilder,
        tool: &str,
        arguments: &Value,
    ) -> RequestBuilder {
        let by_tool = self.by_tool.lock();
        let Some(mirrors) = by_tool.get(tool) else { return request };
        for mirror in mirrors {
            let text = match mirror.value(arguments) {
                None => continue,
                Some(Value::String(text)) => text.clone(),
                Some(other) => other.to_string(),
            };
            request = request.header(mirror.header(), &*headers::encode(&text));
        }
        request
    }
}
