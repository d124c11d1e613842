//! Methods as types, and who decides to use each.
//!
//! Server and host read everything they need to know about a method from its type, so a new primitive
//! needs no change to either.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_with::skip_serializing_none;

use crate::Downgrade;

/// Who decides that a method is used. There are no others than those below.
pub trait Decider: sealed::Sealed + Send + Sync + 'static {
    /// The decider in a sentence: "model", "application" or "user".
    const NAME: &'static str;
}

/// The language model. It decides to call a tool.
#[derive(Debug, Clone, Copy)]
pub struct Model;

/// The host application's own logic. It decides to attach a resource.
#[derive(Debug, Clone, Copy)]
pub struct Application;

/// The person at the keyboard, who decides to use a prompt.
#[derive(Debug, Clone, Copy)]
pub struct User;

/// Nobody: the method keeps the connection working, as `initialize` does, and has no seat.
#[derive(Debug, Clone, Copy)]
pub struct Plumbing;

impl Decider for Model {
    const NAME: &'static str = "model";
}
impl Decider for Application {
    const NAME: &'static str = "application";
}
impl Decider for User {
    const NAME: &'static str = "user";
}
impl Decider for Plumbing {
    const NAME: &'static str = "connection";
}

/// A request that a client sends and a server answers.
pub trait Method: Send + Sync + 'static {
    /// The `method` on the wire.
    const NAME: &'static str;
    /// The parameter that says what the request is about. HTTP mirrors it in `Mcp-Name`.
    const SUBJECT: Option<&'static str> = None;
    /// Whether the result carries `ttlMs` and `cacheScope`.
    const CACHEABLE: bool = false;
    /// Whether it changes nothing, so that a host may send it again when its answer is lost.
    const REPEATABLE: bool = Self::CACHEABLE;
    /// Whether the server may answer with questions. The core spec allows that for `tools/call`,
    /// `resources/read` and `prompts/get` alone.
    const MAY_ASK: bool = false;

    /// Who decides to send it.
    type Decider: Decider;
    /// Its parameters, apart from the [ones that any request has](crate::meta::RequestFields).
    type Params: Serialize + DeserializeOwned + Send + 'static;
    /// Its result, apart from the [fields that any result has](crate::meta::ResultFields).
    type Result: Serialize + DeserializeOwned + Downgrade + Send + 'static;
}

/// A method that lists items a page at a time.
///
/// Its `Result` has the items under [`FIELD`](Self::FIELD), and an optional `nextCursor`.
pub trait ListMethod: Method<Params = PageParams> {
    /// The member of the result that holds the items.
    const FIELD: &'static str;
    /// What is listed.
    type Item: Serialize + DeserializeOwned + Downgrade + Clone + Send + Sync + 'static;
}

/// A message that gets no answer.
pub trait Notification {
    /// The `method` on the wire.
    const NAME: &'static str;
    /// Its parameters, apart from `_meta`.
    type Params: Serialize + DeserializeOwned;
}

/// Parameters or a result with no members: `{}`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Empty {}

/// The parameters of every list method.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PageParams {
    /// The `nextCursor` of the page before. It means nothing to a client.
    pub cursor: Option<String>,
}

impl PageParams {
    setters!(cursor: String);
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Model {}
    impl Sealed for super::Application {}
    impl Sealed for super::User {}
    impl Sealed for super::Plumbing {}
}
