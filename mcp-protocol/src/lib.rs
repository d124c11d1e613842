#![doc = include_str!("../README.md")]

#[macro_use]
mod setters;

pub mod completion;
pub mod elicitation;
pub mod headers;
pub mod input;
pub mod jsonrpc;
pub mod lifecycle;
pub mod meta;
pub mod prompts;
pub mod reporting;
pub mod resources;
pub mod sampling;
pub mod subscriptions;
pub mod tools;

mod annotations;
mod cache;
mod capabilities;
mod content;
mod downgrade;
mod encode;
mod icon;
mod method;
mod revision;

pub use annotations::{Annotations, Role};
pub use cache::{CacheHint, CacheScope};
pub use capabilities::Capabilities;
pub use content::{Content, EmbeddedResource, Media, Text};
pub use downgrade::Downgrade;
#[doc(hidden)]
pub use downgrade::codes::not_found_code;
pub use encode::{Encode, Encoded};
pub use icon::{Icon, Theme};
pub use method::{
    Application, Decider, Empty, ListMethod, Method, Model, Notification, PageParams, Plumbing,
    User,
};
pub use revision::{Feature, Revision, UnknownRevision};

/// A JSON object whose members the protocol leaves open.
pub type JsonObject = serde_json::Map<String, serde_json::Value>;
