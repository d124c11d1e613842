//! `mcp_protocol::prompts`, as released in 0.1.0.

use std::{
    collections::BTreeMap,
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Content, Downgrade, Empty, Icon, JsonObject, ListMethod, Method, Notification, PageParams,
    Role, User,
    prompts::{
        GetPrompt, GetPromptParams, GetPromptResult, ListPrompts, ListPromptsResult,
        PromptArgument, PromptInfo, PromptListChanged, PromptMessage,
    },
    subscriptions::Change,
};
use serde::{Serialize, de::DeserializeOwned};

fn list_prompts() {
    implements!(ListPrompts: Debug + Clone + Copy);
    implements!(ListPrompts: Method<
        Decider = User,
        Params = PageParams,
        Result = ListPromptsResult,
    >);
    implements!(ListPrompts: ListMethod<Item = PromptInfo>);
    implements!(ListPrompts: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ListPrompts = ListPrompts;
}

fn get_prompt() {
    implements!(GetPrompt: Debug + Clone + Copy);
    implements!(GetPrompt: Method<
        Decider = User,
        Params = GetPromptParams,
        Result = GetPromptResult,
    >);
    implements!(GetPrompt: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: GetPrompt = GetPrompt;
}

fn prompt_list_changed() {
    implements!(PromptListChanged: Debug + Clone + Copy + Notification<Params = Empty> + Change);
    implements!(PromptListChanged: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: PromptListChanged = PromptListChanged;
}

fn prompt_info() {
    implements!(PromptInfo: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(PromptInfo: Downgrade);
    implements!(PromptInfo: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: PromptInfo) {
        let _: String = value.name;
        let _: Option<String> = value.title;
        let _: Option<String> = value.description;
        let _: Option<Vec<PromptArgument>> = value.arguments;
        let _: Option<Vec<Icon>> = value.icons;
        let _: Option<JsonObject> = value.meta;
    }

    fn new(name: impl Into<String>, description: impl Into<String>) -> PromptInfo {
        PromptInfo::new(name, description)
    }

    fn title(this: PromptInfo, title: impl Into<String>) -> PromptInfo {
        PromptInfo::title(this, title)
    }

    fn arguments(this: PromptInfo, arguments: impl Into<Vec<PromptArgument>>) -> PromptInfo {
        PromptInfo::arguments(this, arguments)
    }

    fn icons(this: PromptInfo, icons: impl Into<Vec<Icon>>) -> PromptInfo {
        PromptInfo::icons(this, icons)
    }

    fn meta(this: PromptInfo, meta: impl Into<JsonObject>) -> PromptInfo {
        PromptInfo::meta(this, meta)
    }
}

fn prompt_argument() {
    implements!(PromptArgument: Debug + Clone + Default + PartialEq + Eq + Serialize);
    implements!(PromptArgument: DeserializeOwned);
    implements!(PromptArgument: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: PromptArgument) {
        let _: String = value.name;
        let _: Option<String> = value.title;
        let _: Option<String> = value.description;
        let _: Option<bool> = value.required;
    }

    fn new(name: impl Into<String>) -> PromptArgument {
        PromptArgument::new(name)
    }

    fn title(this: PromptArgument, title: impl Into<String>) -> PromptArgument {
        PromptArgument::title(this, title)
    }

    fn description(this: PromptArgument, description: impl Into<String>) -> PromptArgument {
        PromptArgument::description(this, description)
    }

    fn required(this: PromptArgument, required: impl Into<bool>) -> PromptArgument {
        PromptArgument::required(this, required)
    }
}

fn prompt_message() {
    implements!(PromptMessage: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(PromptMessage: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: PromptMessage) {
        let _: Role = value.role;
        let _: Content = value.content;
    }

    fn user(content: impl Into<Content>) -> PromptMessage {
        PromptMessage::user(content)
    }

    fn assistant(content: impl Into<Content>) -> PromptMessage {
        PromptMessage::assistant(content)
    }
}

fn list_prompts_result() {
    implements!(ListPromptsResult: Debug + Clone + Default + PartialEq + Serialize);
    implements!(ListPromptsResult: DeserializeOwned + Downgrade);
    implements!(ListPromptsResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ListPromptsResult) {
        let _: Vec<PromptInfo> = value.prompts;
        let _: Option<String> = value.next_cursor;
    }
}

fn get_prompt_params() {
    implements!(GetPromptParams: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(GetPromptParams: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: GetPromptParams) {
        let _: String = value.name;
        let _: Option<BTreeMap<String, String>> = value.arguments;
    }

    fn new(name: impl Into<String>) -> GetPromptParams {
        GetPromptParams::new(name)
    }

    fn argument(
        this: GetPromptParams,
        name: impl Into<String>,
        value: impl Into<String>,
    ) -> GetPromptParams {
        GetPromptParams::argument(this, name, value)
    }
}

fn get_prompt_result() {
    implements!(GetPromptResult: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(GetPromptResult: Downgrade);
    implements!(GetPromptResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Vec<PromptMessage>) -> GetPromptResult = GetPromptResult::new;

    fn fields(value: GetPromptResult) {
        let _: Option<String> = value.description;
        let _: Vec<PromptMessage> = value.messages;
    }

    fn description(this: GetPromptResult, description: impl Into<String>) -> GetPromptResult {
        GetPromptResult::description(this, description)
    }
}
