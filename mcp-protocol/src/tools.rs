//! Tools: the **model** decides to call one.

mod structured;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

pub use self::structured::StructuredResult;
use crate::{
    Content, Empty, Icon, JsonObject, ListMethod, Method, Model, Notification, PageParams,
    jsonrpc::Raw, subscriptions::Change,
};

/// `tools/list`: which tools are there?
#[derive(Debug, Clone, Copy)]
pub struct ListTools;

impl Method for ListTools {
    const NAME: &'static str = "tools/list";
    const CACHEABLE: bool = true;
    type Decider = Model;
    type Params = PageParams;
    type Result = ListToolsResult;
}

impl ListMethod for ListTools {
    const FIELD: &'static str = "tools";
    type Item = ToolInfo;
}

/// `tools/call`: run a tool.
#[derive(Debug, Clone, Copy)]
pub struct CallTool;

impl Method for CallTool {
    const NAME: &'static str = "tools/call";
    const SUBJECT: Option<&'static str> = Some("name");
    const MAY_ASK: bool = true;
    type Decider = Model;
    type Params = CallToolParams;
    type Result = CallToolResult;
}

/// The list of tools has changed.
#[derive(Debug, Clone, Copy)]
pub struct ToolListChanged;

impl Notification for ToolListChanged {
    const NAME: &'static str = "notifications/tools/list_changed";
    type Params = Empty;
}

impl Change for ToolListChanged {
    const FILTER: &'static str = "toolsListChanged";
}

/// A tool as it is listed: the spec's `Tool`.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ToolInfo {
    /// What the model calls it.
    pub name: String,
    /// What people are shown.
    pub title: Option<String>,
    /// What tells the model when to use it.
    pub description: Option<String>,
    /// The JSON Schema of its arguments.
    pub input_schema: JsonObject,
    /// The JSON Schema of its structured result.
    pub output_schema: Option<JsonObject>,
    /// What calling it does to the world.
    pub annotations: Option<ToolAnnotations>,
    /// Pictures for it.
    pub icons: Option<Vec<Icon>>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

/// What calling a tool does to the world. A host that hears nothing assumes the worst.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ToolAnnotations {
    /// What people are shown, on the revision that has no other place for it.
    pub title: Option<String>,
    /// It changes nothing.
    pub read_only_hint: Option<bool>,
    /// It may remove or overwrite, and not only add.
    pub destructive_hint: Option<bool>,
    /// A second call with the same arguments changes nothing more.
    pub idempotent_hint: Option<bool>,
    /// It reaches things outside the server, such as the web.
    pub open_world_hint: Option<bool>,
}

impl ToolInfo {
    /// A tool with no schema yet.
    pub fn new(name: impl Into<String>, description: impl Into<String>) -> Self {
        Self { name: name.into(), description: Some(description.into()), ..Self::default() }
    }

    setters!(title: String, output_schema: JsonObject, icons: Vec<Icon>, meta: JsonObject);

    /// Sets [`input_schema`](field@Self::input_schema).
    #[must_use]
    pub fn input_schema(self, input_schema: JsonObject) -> Self {
        Self { input_schema, ..self }
    }

    /// Sets [`ToolAnnotations::read_only_hint`].
    #[must_use]
    pub fn read_only(mut self, hint: bool) -> Self {
        self.annotations.get_or_insert_default().read_only_hint = Some(hint);
        self
    }

    /// Sets [`ToolAnnotations::destructive_hint`].
    #[must_use]
    pub fn destructive(mut self, hint: bool) -> Self {
        self.annotations.get_or_insert_default().destructive_hint = Some(hint);
        self
    }

    /// Sets [`ToolAnnotations::idempotent_hint`].
    #[must_use]
    pub fn idempotent(mut self, hint: bool) -> Self {
        self.annotations.get_or_insert_default().idempotent_hint = Some(hint);
        self
    }

    /// Sets [`ToolAnnotations::open_world_hint`].
    #[must_use]
    pub fn open_world(mut self, hint: bool) -> Self {
        self.annotations.get_or_insert_default().open_world_hint = Some(hint);
        self
    }
}

/// One page of tools.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ListToolsResult {
    /// The tools.
    pub tools: Vec<ToolInfo>,
    /// Where the next page starts, if there is one.
    pub next_cursor: Option<String>,
}

/// Which tool to call, and with what.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CallToolParams {
    /// The tool.
    pub name: String,
    /// An object that fits the tool's input schema.
    pub arguments: Option<Value>,
}

impl CallToolParams {
    /// A call of `name` with no arguments.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), arguments: None }
    }

    setters!(arguments: Value);
}

/// What a tool returns.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CallToolResult {
    /// The result as the model reads it.
    pub content: Vec<Content>,
    /// The result as a program reads it.
    pub structured_content: Option<Value>,
    /// Whether the tool failed. That is still a result, so that the model reads why and tries again.
    pub is_error: Option<bool>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl CallToolResult {
    /// A success.
    pub fn new(content: Vec<Content>) -> Self {
        Self { content, structured_content: None, is_error: None, meta: None }
    }

    /// A failure that the model is to read.
    pub fn error(message: impl Into<String>) -> Self {
        Self { is_error: Some(true), ..Self::new(vec![Content::text(message)]) }
    }

    setters!(structured_content: Value, meta: JsonObject);

    /// Whether the tool failed.
    pub fn failed(&self) -> bool {
        self.is_error == Some(true)
    }

    /// Every block of text, each on lines of its own.
    pub fn text(&self) -> String {
        self.content.iter().filter_map(Content::as_text).collect::<Vec<_>>().join("\n")
    }

    /// The structured result, read from its mirror in the text on revisions that have no other.
    pub fn data(&self) -> Option<Value> {
        if self.structured_content.is_some() {
            return self.structured_content.clone();
        }
        Raw::parse(&self.text(), usize::MAX)?.decode().ok()
    }
}
