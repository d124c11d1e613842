//! The server's notifications, all of them.

use std::sync::Arc;

use mcp_protocol::{JsonObject, Notification};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::broadcast::{self, error::RecvError};

use crate::Host;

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
        (self.method == N::NAME).then(|| N::Params::deserialize(&*self.params).ok())?
    }
}

/// Every notification from now on. A reader that falls a thousand behind loses the oldest.
#[derive(Debug)]
pub struct Notices(broadcast::Receiver<Notice>);

impl Notices {
    /// The next one, or none once the connection has ended.
    pub async fn next(&mut self) -> Option<Notice> {
        loop {
            match self.0.recv().await {
                Err(RecvError::Lagged(_)) => {}
                received => return received.ok(),
            }
        }
    }
}

impl Host {
    /// Every notification from now on.
    pub fn notices(&self) -> Notices {
        Notices(self.connection.notices())
    }
}
