//! What a connection needs of a transport. There are two: `stream` for stdio, and `http`.

#[cfg(feature = "http")]
pub(crate) mod http;
pub(crate) mod stream;

use std::time::Duration;

use async_trait::async_trait;
use mcp_protocol::Revision;
use serde_json::Value;

use crate::{error::Error, timer::Pauses};

/// The longest frame that a server may send.
const MAX_FRAME_BYTES: usize = 64 << 20;

/// A message on its way out, with what a transport may have to mirror of it.
#[cfg_attr(not(feature = "http"), allow(dead_code))]
pub(crate) struct Outbound {
    pub(crate) message: Value,
    /// The parameter that says what a request is about.
    pub(crate) subject: Option<String>,
    pub(crate) revision: Revision,
    /// Where the transport notes a wait that is not to count towards the timeout.
    pub(crate) pauses: Pauses,
}

impl Outbound {
    /// None for a response.
    #[cfg(feature = "http")]
    pub(crate) fn method(&self) -> Option<&str> {
        self.message["method"].as_str()
    }
}

/// The sending half of a transport. It hands what it reads to
/// [`receive`](crate::incoming::receive).
#[async_trait]
pub(crate) trait Transport: Send + Sync {
    async fn send(&self, outbound: Outbound) -> Result<(), Error>;

    /// Sees each result before its caller does.
    fn inspect(&self, _method: &str, _result: &mut Value) {}

    /// How long to wait before trying again. None if a server that is gone cannot come back.
    fn retry_delay(&self) -> Option<Duration> {
        None
    }

    async fn close(&self, revision: Revision) -> Result<(), Error>;
}
