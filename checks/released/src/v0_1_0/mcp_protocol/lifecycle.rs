//! `mcp_protocol::lifecycle`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Capabilities, Downgrade, Empty, Icon, Method, Notification, Plumbing, Revision,
    jsonrpc::RequestId,
    lifecycle::{
        Cancelled, Discover, DiscoverResult, Implementation, Initialize, InitializeParams,
        InitializeResult, Initialized, Ping,
    },
};
use serde::{Serialize, de::DeserializeOwned};

fn discover() {
    implements!(Discover: Debug + Clone + Copy);
    implements!(Discover: Method<Decider = Plumbing, Params = Empty, Result = DiscoverResult>);
    implements!(Discover: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Discover = Discover;
}

fn initialize() {
    implements!(Initialize: Debug + Clone + Copy);
    implements!(Initialize: Method<
        Decider = Plumbing,
        Params = InitializeParams,
        Result = InitializeResult,
    >);
    implements!(Initialize: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Initialize = Initialize;
}

fn ping() {
    implements!(Ping: Debug + Clone + Copy);
    implements!(Ping: Method<Decider = Plumbing, Params = Empty, Result = Empty>);
    implements!(Ping: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Ping = Ping;
}

fn initialized() {
    implements!(Initialized: Debug + Clone + Copy + Notification<Params = Empty>);
    implements!(Initialized: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Initialized = Initialized;
}

fn cancelled() {
    implements!(Cancelled: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Cancelled: Notification<Params = Cancelled>);
    implements!(Cancelled: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(RequestId) -> Cancelled = Cancelled::new;

    fn fields(value: Cancelled) {
        let _: RequestId = value.request_id;
        let _: Option<String> = value.reason;
    }

    fn reason(this: Cancelled, reason: impl Into<String>) -> Cancelled {
        Cancelled::reason(this, reason)
    }
}

fn implementation() {
    implements!(Implementation: Debug + Clone + Default + PartialEq + Eq + Serialize);
    implements!(Implementation: DeserializeOwned + Downgrade);
    implements!(Implementation: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Implementation) {
        let _: String = value.name;
        let _: Option<String> = value.title;
        let _: String = value.version;
        let _: Option<String> = value.description;
        let _: Option<String> = value.website_url;
        let _: Option<Vec<Icon>> = value.icons;
    }

    fn new(name: impl Into<String>, version: impl Into<String>) -> Implementation {
        Implementation::new(name, version)
    }

    fn title(this: Implementation, title: impl Into<String>) -> Implementation {
        Implementation::title(this, title)
    }

    fn description(this: Implementation, description: impl Into<String>) -> Implementation {
        Implementation::description(this, description)
    }

    fn website_url(this: Implementation, website_url: impl Into<String>) -> Implementation {
        Implementation::website_url(this, website_url)
    }

    fn icons(this: Implementation, icons: impl Into<Vec<Icon>>) -> Implementation {
        Implementation::icons(this, icons)
    }
}

fn initialize_params() {
    implements!(InitializeParams: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(InitializeParams: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Revision, Capabilities, Implementation) -> InitializeParams = InitializeParams::new;

    fn fields(value: InitializeParams) {
        let _: String = value.protocol_version;
        let _: Capabilities = value.capabilities;
        let _: Option<Implementation> = value.client_info;
    }
}

fn initialize_result() {
    implements!(InitializeResult: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(InitializeResult: Downgrade);
    implements!(InitializeResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Revision, Capabilities, Implementation) -> InitializeResult = InitializeResult::new;

    fn fields(value: InitializeResult) {
        let _: String = value.protocol_version;
        let _: Capabilities = value.capabilities;
        let _: Implementation = value.server_info;
        let _: Option<String> = value.instructions;
    }
}

fn discover_result() {
    implements!(DiscoverResult: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(DiscoverResult: Downgrade);
    implements!(DiscoverResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Capabilities) -> DiscoverResult = DiscoverResult::new;

    fn fields(value: DiscoverResult) {
        let _: Vec<String> = value.supported_versions;
        let _: Capabilities = value.capabilities;
        let _: Option<String> = value.instructions;
    }
}
