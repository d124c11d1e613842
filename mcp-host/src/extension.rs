//! Extensions of the host: taking a result of a new type, and keeping tools from the model.

use std::{fmt, sync::Arc};

use async_trait::async_trait;
use mcp_protocol::{Method, Plumbing, input::InputRequest};
use serde_json::{Value, json};

use crate::{connection::Connection, error::Error, request, tool_filter::ToolFilter};

/// The host's half of an extension. Add it with [`HostBuilder::with`](crate::HostBuilder::with).
#[async_trait]
pub trait Extension: Send + Sync + 'static {
    /// Its id, which the host declares to the server.
    fn id(&self) -> &str;

    /// What the host declares under that id.
    fn settings(&self) -> Value {
        json!({})
    }

    /// Whether a server may answer `method` with this `resultType`, and [`resolve`](Self::resolve) takes that.
    fn takes(&self, method: &str, result_type: &str) -> bool {
        let _ = (method, result_type);
        false
    }

    /// Gets from such a `result` to the method's own, which the seat then returns.
    async fn resolve(&self, result: Value, link: Link) -> Result<Value, Error> {
        let _ = link;
        Ok(result)
    }

    /// Which tools the model's seat may list and call, if not all of them.
    ///
    /// With a filter, that seat lists the tools before each call, and sends no call of one that is not in its list.
    fn tool_filter(&self) -> Option<ToolFilter> {
        None
    }
}

/// The extensions of one host.
pub(crate) type Extensions = Arc<[Arc<dyn Extension>]>;

/// A connection as an extension uses it, for what no seat decides.
#[derive(Clone)]
pub struct Link {
    /// None for a seat of several servers.
    connection: Option<Arc<Connection>>,
}

impl Link {
    pub(crate) fn new(connection: Option<&Arc<Connection>>) -> Self {
        Self { connection: connection.cloned() }
    }

    /// Sends a method that belongs to no seat.
    pub async fn send<M>(&self, _method: M, params: M::Params) -> Result<M::Result, Error>
    where
        M: Method<Decider = Plumbing>,
    {
        request::send::<M>(self.connection()?, request::encode::<M>(&params)?).await
    }

    /// Puts a question of the server's to the seat that answers its kind, and returns the result to send back.
    pub async fn ask(&self, question: InputRequest) -> Result<Value, Error> {
        request::answer(self.connection()?, question).await
    }

    fn connection(&self) -> Result<&Arc<Connection>, Error> {
        let advice = "this seat has several servers; take the seat of one from `Servers::host`";
        self.connection.as_ref().ok_or_else(|| Error::Unsupported(advice.to_owned()))
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Link").finish_non_exhaustive()
    }
}
