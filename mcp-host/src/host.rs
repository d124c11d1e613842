//! The [`Host`]: a connected server, what it has said about itself, and the three seats.

use std::{fmt, sync::Arc};

use mcp_protocol::{Capabilities, Revision, lifecycle::Implementation};

use crate::{
    connection::Connection,
    error::Error,
    extension::Extensions,
    notices::Notices,
    seat::Seats,
    target::{Route, Target},
};

/// A connection to one server.
#[derive(Clone)]
pub struct Host {
    pub(crate) connection: Arc<Connection>,
    pub(crate) server: Option<Implementation>,
    pub(crate) capabilities: Capabilities,
    pub(crate) instructions: Option<String>,
    pub(crate) extensions: Extensions,
}

impl Host {
    /// The three seats. Hand each to the part of your program that plays its role.
    pub fn seats(&self) -> Seats {
        Seats::of(Target::new(Route::One(Arc::clone(&self.connection)), &self.extensions))
    }

    /// The revision that is spoken.
    pub fn revision(&self) -> Revision {
        self.connection.revision()
    }

    /// The server's name for itself, if it gave one.
    pub fn server(&self) -> Option<&Implementation> {
        self.server.as_ref()
    }

    /// What the server offers.
    pub fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    /// How the server would like a model to use it.
    pub fn instructions(&self) -> Option<&str> {
        self.instructions.as_deref()
    }

    /// Every notification from now on.
    pub fn notices(&self) -> Notices {
        Notices::new(self.connection.subscribe_to_notices())
    }

    /// Ends the connection. A child process gets a few seconds to exit, a few more after SIGTERM,
    /// and is then killed.
    ///
    /// Dropping the host and all its seats ends it too, and kills a child at once.
    pub async fn close(self) -> Result<(), Error> {
        self.connection.close().await
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host")
            .field("server", &self.server)
            .field("revision", &self.revision())
            .finish()
    }
}
