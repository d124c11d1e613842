//! `mcp_protocol::tools`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Content, Downgrade, Empty, Encode, Encoded, Icon, JsonObject, ListMethod, Method, Model,
    Notification, PageParams,
    subscriptions::Change,
    tools::{
        CallTool, CallToolParams, CallToolResult, ListTools, ListToolsResult, StructuredResult,
        ToolAnnotations, ToolInfo, ToolListChanged,
    },
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

fn list_tools() {
    implements!(ListTools: Debug + Clone + Copy);
    implements!(ListTools: Method<Decider = Model, Params = PageParams, Result = ListToolsResult>);
    implements!(ListTools: ListMethod<Item = ToolInfo>);
    implements!(ListTools: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ListTools = ListTools;
}

fn call_tool() {
    implements!(CallTool: Debug + Clone + Copy);
    implements!(CallTool: Method<
        Decider = Model,
        Params = CallToolParams,
        Result = CallToolResult,
    >);
    implements!(CallTool: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: CallTool = CallTool;
}

fn tool_list_changed() {
    implements!(ToolListChanged: Debug + Clone + Copy + Notification<Params = Empty> + Change);
    implements!(ToolListChanged: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ToolListChanged = ToolListChanged;
}

fn tool_info() {
    implements!(ToolInfo: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(ToolInfo: Downgrade);
    implements!(ToolInfo: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(ToolInfo, JsonObject) -> ToolInfo = ToolInfo::input_schema;
    let _: fn(ToolInfo, bool) -> ToolInfo = ToolInfo::read_only;
    let _: fn(ToolInfo, bool) -> ToolInfo = ToolInfo::destructive;
    let _: fn(ToolInfo, bool) -> ToolInfo = ToolInfo::idempotent;
    let _: fn(ToolInfo, bool) -> ToolInfo = ToolInfo::open_world;

    fn fields(value: ToolInfo) {
        let _: String = value.name;
        let _: Option<String> = value.title;
        let _: Option<String> = value.description;
        let _: JsonObject = value.input_schema;
        let _: Option<JsonObject> = value.output_schema;
        let _: Option<ToolAnnotations> = value.annotations;
        let _: Option<Vec<Icon>> = value.icons;
        let _: Option<JsonObject> = value.meta;
    }

    fn new(name: impl Into<String>, description: impl Into<String>) -> ToolInfo {
        ToolInfo::new(name, description)
    }

    fn title(this: ToolInfo, title: impl Into<String>) -> ToolInfo {
        ToolInfo::title(this, title)
    }

    fn output_schema(this: ToolInfo, output_schema: impl Into<JsonObject>) -> ToolInfo {
        ToolInfo::output_schema(this, output_schema)
    }

    fn icons(this: ToolInfo, icons: impl Into<Vec<Icon>>) -> ToolInfo {
        ToolInfo::icons(this, icons)
    }

    fn meta(this: ToolInfo, meta: impl Into<JsonObject>) -> ToolInfo {
        ToolInfo::meta(this, meta)
    }
}

fn tool_annotations() {
    implements!(ToolAnnotations: Debug + Clone + Default + PartialEq + Eq + Serialize);
    implements!(ToolAnnotations: DeserializeOwned);
    implements!(ToolAnnotations: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ToolAnnotations) {
        let _: Option<String> = value.title;
        let _: Option<bool> = value.read_only_hint;
        let _: Option<bool> = value.destructive_hint;
        let _: Option<bool> = value.idempotent_hint;
        let _: Option<bool> = value.open_world_hint;
    }
}

fn list_tools_result() {
    implements!(ListToolsResult: Debug + Clone + Default + PartialEq + Serialize);
    implements!(ListToolsResult: DeserializeOwned + Downgrade);
    implements!(ListToolsResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ListToolsResult) {
        let _: Vec<ToolInfo> = value.tools;
        let _: Option<String> = value.next_cursor;
    }
}

fn call_tool_params() {
    implements!(CallToolParams: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(CallToolParams: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: CallToolParams) {
        let _: String = value.name;
        let _: Option<Value> = value.arguments;
    }

    fn new(name: impl Into<String>) -> CallToolParams {
        CallToolParams::new(name)
    }

    fn arguments(this: CallToolParams, arguments: impl Into<Value>) -> CallToolParams {
        CallToolParams::arguments(this, arguments)
    }
}

fn call_tool_result() {
    implements!(CallToolResult: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(CallToolResult: Downgrade);
    implements!(CallToolResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Vec<Content>) -> CallToolResult = CallToolResult::new;
    let _: fn(&CallToolResult) -> bool = CallToolResult::failed;
    let _: fn(&CallToolResult) -> String = CallToolResult::text;
    let _: fn(&CallToolResult) -> Option<Value> = CallToolResult::data;

    fn fields(value: CallToolResult) {
        let _: Vec<Content> = value.content;
        let _: Option<Value> = value.structured_content;
        let _: Option<bool> = value.is_error;
        let _: Option<JsonObject> = value.meta;
    }

    fn error(message: impl Into<String>) -> CallToolResult {
        CallToolResult::error(message)
    }

    fn structured_content(
        this: CallToolResult,
        structured_content: impl Into<Value>,
    ) -> CallToolResult {
        CallToolResult::structured_content(this, structured_content)
    }

    fn meta(this: CallToolResult, meta: impl Into<JsonObject>) -> CallToolResult {
        CallToolResult::meta(this, meta)
    }
}

fn structured_result() {
    implements!(StructuredResult: Debug + Clone + Encode);
    implements!(StructuredResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Encoded) -> StructuredResult = StructuredResult;
}
