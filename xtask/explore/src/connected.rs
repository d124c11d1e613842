//! One server, or all those of a file.

use std::sync::Arc;

use mcp_host::{Error, Host, Seats, Servers, Status};

#[derive(Clone)]
pub(crate) enum Connected {
    One(Box<Host>),
    Several(Arc<Servers>),
}

impl Connected {
    pub(crate) fn seats(&self) -> Seats {
        match self {
            Self::One(host) => host.seats(),
            Self::Several(servers) => servers.seats(),
        }
    }

    /// The server's name and the revision that it speaks, or how many there are.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::One(host) => {
                let name = host.server().map_or("The server", |server| &server.name);
                format!("{name}, on MCP {}", host.revision())
            }
            Self::Several(servers) => format!("{} servers as one", servers.status().len()),
        }
    }

    /// How each of several is doing.
    pub(crate) fn statuses(&self) -> Vec<(String, Status)> {
        match self {
            Self::One(_) => Vec::new(),
            Self::Several(servers) => servers.status(),
        }
    }

    /// Those that have connected. One of several comes with its name.
    pub(crate) async fn hosts(&self) -> Vec<(Option<String>, Host)> {
        let servers = match self {
            Self::One(host) => return vec![(None, Host::clone(host))],
            Self::Several(servers) => servers,
        };
        let mut hosts = Vec::new();
        for (name, status) in servers.status() {
            if status == Status::Connected
                && let Ok(host) = servers.host(&name).await
            {
                hosts.push((Some(name), host));
            }
        }
        hosts
    }

    pub(crate) async fn close(self) -> Result<(), Error> {
        match self {
            Self::One(host) => host.close().await,
            Self::Several(servers) => servers.close().await,
        }
    }
}
