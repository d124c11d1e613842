//! `mcp_protocol::meta`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    CacheScope, Capabilities, JsonObject,
    jsonrpc::RequestId,
    lifecycle::Implementation,
    meta::{RequestFields, RequestMeta, ResultFields},
    reporting::LogLevel,
};
use serde::{Serialize, de::DeserializeOwned};

const _: &str = mcp_protocol::meta::PROTOCOL_VERSION;
const _: &str = mcp_protocol::meta::CLIENT_CAPABILITIES;
const _: &str = mcp_protocol::meta::CLIENT_INFO;
const _: &str = mcp_protocol::meta::LOG_LEVEL;
const _: &str = mcp_protocol::meta::SERVER_INFO;
const _: &str = mcp_protocol::meta::SUBSCRIPTION_ID;

fn request_meta() {
    implements!(RequestMeta: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(RequestMeta: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: RequestMeta) {
        let _: Option<String> = value.protocol_version;
        let _: Option<Implementation> = value.client_info;
        let _: Option<Capabilities> = value.client_capabilities;
        let _: Option<LogLevel> = value.log_level;
        let _: Option<RequestId> = value.progress_token;
        let _: JsonObject = value.other;
    }
}

fn request_fields() {
    implements!(RequestFields: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(RequestFields: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    const _: &[&str] = RequestFields::NAMES;

    fn fields(value: RequestFields) {
        let _: Option<RequestMeta> = value.meta;
        let _: Option<JsonObject> = value.input_responses;
        let _: Option<String> = value.request_state;
    }
}

fn result_fields() {
    implements!(ResultFields: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(ResultFields: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    const _: &str = ResultFields::COMPLETE;
    const _: &str = ResultFields::INPUT_REQUIRED;

    fn fields(value: ResultFields) {
        let _: Option<String> = value.result_type;
        let _: Option<i64> = value.ttl_ms;
        let _: Option<CacheScope> = value.cache_scope;
        let _: Option<JsonObject> = value.meta;
    }
}
