//! Requests, notifications and responses, as types that serialize as a whole message.

use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::{
    Feature, Revision,
    jsonrpc::{ErrorObject, RequestId},
};

/// A request, or without an id a notification.
#[skip_serializing_none]
#[derive(Debug, Serialize)]
#[serde(tag = "jsonrpc", rename = "2.0")]
pub struct Call<'a, P> {
    /// The request's id.
    pub id: Option<&'a RequestId>,
    /// The method.
    pub method: &'a str,
    /// Its parameters: an object.
    pub params: P,
}

/// A response with a result.
#[derive(Debug, Serialize)]
#[serde(tag = "jsonrpc", rename = "2.0")]
pub struct Success<'a, R> {
    /// The request's id.
    pub id: &'a RequestId,
    /// The result: an object.
    pub result: R,
}

/// A response with an error.
#[skip_serializing_none]
#[derive(Debug, Serialize)]
#[serde(tag = "jsonrpc", rename = "2.0")]
pub struct Failure<'a> {
    /// `Some(None)` is written as null, and `None` not at all.
    id: Option<Option<&'a RequestId>>,
    error: &'a ErrorObject,
}

impl<'a> Failure<'a> {
    /// Answers `id` with `error`. With no id to answer, `revision` decides between null and nothing.
    pub fn new(id: Option<&'a RequestId>, error: &'a ErrorObject, revision: Revision) -> Self {
        let writes_id = id.is_some() || revision.has(Feature::NullErrorId);
        Self { id: writes_id.then_some(id), error }
    }
}

/// Two objects as one, such as a method's parameters and the fields that any request has.
#[derive(Debug, Serialize)]
pub struct Merged<A, B> {
    /// The members that come first.
    #[serde(flatten)]
    pub first: A,
    /// The rest.
    #[serde(flatten)]
    pub second: B,
}
