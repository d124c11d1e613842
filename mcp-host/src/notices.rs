//! The server's notifications, unfiltered: progress, log messages and changes.

use std::sync::Arc;

use mcp_protocol::{JsonObject, Notification};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::broadcast::{self, error::RecvError};

/// A notification from the server.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    method: String,
    params: Arc<Value>,
}

impl Notice {
    pub(crate) fn new(method: String, params: JsonObject) -> Self {
        Self { method, params: Arc::new(params.into()) }
    }

    pub(crate) fn params(&self) -> &Value {
        &self.params
    }

    /// Its method.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// Its parameters, if it is an `N`.
    pub fn decode<N: Notification>(&self) -> Option<N::Params> {
        if self.method != N::NAME {
            return None;
        }
        N::Params::deserialize(self.params()).ok()
    }
}

/// Every notification from now on. A reader that falls a thousand behind loses the oldest.
#[derive(Debug)]
pub struct Notices {
    receiver: broadcast::Receiver<Notice>,
}

impl Notices {
    pub(crate) fn new(receiver: broadcast::Receiver<Notice>) -> Self {
        Self { receiver }
    }

    /// The next one, or none once the connection has ended.
    pub async fn next(&mut self) -> Option<Notice> {
        loop {
            match self.receiver.recv().await {
                Ok(notice) => return Some(notice),
                Err(RecvError::Closed) => return None,
                Err(RecvError::Lagged(_)) => {}
            }
        }
    }
}
