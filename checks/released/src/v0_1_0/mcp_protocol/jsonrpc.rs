//! `mcp_protocol::jsonrpc`, as released in 0.1.0.

use std::{
    borrow::Cow,
    fmt::{Debug, Display},
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::jsonrpc::{ErrorObject, Fields, Raw, RequestId};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

const _: i64 = mcp_protocol::jsonrpc::code::PARSE_ERROR;
const _: i64 = mcp_protocol::jsonrpc::code::INVALID_REQUEST;
const _: i64 = mcp_protocol::jsonrpc::code::METHOD_NOT_FOUND;
const _: i64 = mcp_protocol::jsonrpc::code::INVALID_PARAMS;
const _: i64 = mcp_protocol::jsonrpc::code::INTERNAL_ERROR;
const _: i64 = mcp_protocol::jsonrpc::code::RESOURCE_NOT_FOUND;
const _: i64 = mcp_protocol::jsonrpc::code::HEADER_MISMATCH;
const _: i64 = mcp_protocol::jsonrpc::code::MISSING_CAPABILITY;
const _: i64 = mcp_protocol::jsonrpc::code::UNSUPPORTED_VERSION;

fn error_object() {
    implements!(ErrorObject: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(ErrorObject: std::error::Error + Display);
    implements!(ErrorObject: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ErrorObject) {
        let _: i64 = value.code;
        let _: String = value.message;
        let _: Option<Box<Value>> = value.data;
    }

    fn new(code: i64, message: impl Into<String>) -> ErrorObject {
        ErrorObject::new(code, message)
    }

    fn data(this: ErrorObject, data: impl Into<Box<Value>>) -> ErrorObject {
        ErrorObject::data(this, data)
    }
}

fn fields<'a>() {
    implements!(Fields<'_>: Debug + Clone + Default);
    implements!(Fields<'_>: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: for<'s> fn(&'s Fields<'a>, &str) -> Option<Raw<'s>> = Fields::get;
    let _: for<'s> fn(&'s Fields<'a>, &str) -> Option<Cow<'s, str>> = Fields::text;
    let _: for<'s> fn(&'s Fields<'a>) -> Raw<'s> = Fields::raw;
    let _: fn(&Fields<'a>) -> Fields<'static> = Fields::to_static;
}

fn raw<'a>() {
    implements!(Raw<'_>: Debug + Clone + Copy + PartialEq + Eq);
    implements!(Raw<'_>: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&'a str, usize) -> Option<Raw<'a>> = Raw::parse;
    let _: fn(Raw<'a>) -> &'a str = Raw::json;
    let _: fn(Raw<'a>) -> Option<Cow<'a, str>> = Raw::text;

    fn from<'a>(value: Raw<'a>) -> impl From<&'a RawValue> {
        value
    }

    fn decode<'a, T: Deserialize<'a>>(this: Raw<'a>) -> Result<T, serde_json::Error> {
        Raw::decode::<T>(this)
    }
}

fn request_id() {
    implements!(RequestId: Debug + Clone + PartialEq + Eq + Hash + Serialize + From<u64> + Display);
    implements!(RequestId: DeserializeOwned);
    implements!(RequestId: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(i128) -> RequestId = RequestId::Integer;
    let _: fn(String) -> RequestId = RequestId::String;

    fn exhaustive(value: RequestId) {
        match value {
            RequestId::Integer(..) => {}
            RequestId::String(..) => {}
        }
    }
}
