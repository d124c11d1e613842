//! What a server may report while a request runs: progress and log messages.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

use crate::{Empty, Method, Notification, Plumbing, jsonrpc::RequestId};

/// How far a request has come.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Progress {
    /// The token that the request asked with.
    pub progress_token: RequestId,
    /// The work done. It grows with every report.
    pub progress: f64,
    /// The work in all, if that is known.
    pub total: Option<f64>,
    /// What is going on.
    pub message: Option<String>,
}

impl Notification for Progress {
    const NAME: &'static str = "notifications/progress";
    type Params = Self;
}

impl Progress {
    /// A report of `progress` under `progress_token`.
    pub fn new(progress_token: RequestId, progress: f64) -> Self {
        Self { progress_token, progress, total: None, message: None }
    }
}

/// The severities of RFC 5424, least severe first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogLevel {
    /// Detail for whoever debugs.
    Debug,
    /// The normal course of things.
    Info,
    /// Normal, but worth noting.
    Notice,
    /// Something may be wrong.
    Warning,
    /// Something failed.
    Error,
    /// A component failed.
    Critical,
    /// Someone must act now.
    Alert,
    /// The system is unusable.
    Emergency,
}

/// A log message for the client.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LogMessage {
    /// How severe it is.
    pub level: LogLevel,
    /// Which part of the server speaks.
    pub logger: Option<String>,
    /// Text, or any other JSON.
    pub data: Value,
}

impl Notification for LogMessage {
    const NAME: &'static str = "notifications/message";
    type Params = Self;
}

impl LogMessage {
    /// A message of `data`.
    pub fn new(level: LogLevel, data: impl Into<Value>) -> Self {
        Self { level, logger: None, data: data.into() }
    }
}

/// `logging/setLevel`, in the handshake era: the least severe message that the session wants.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SetLevel {
    /// That level.
    pub level: LogLevel,
}

impl SetLevel {
    /// Asks for `level` and above.
    pub fn new(level: LogLevel) -> Self {
        Self { level }
    }
}

impl Method for SetLevel {
    const NAME: &'static str = "logging/setLevel";
    type Decider = Plumbing;
    type Params = Self;
    type Result = Empty;
}
