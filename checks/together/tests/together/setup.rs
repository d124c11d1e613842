//! Connecting a host to a server, on a chosen transport and revision.

use axum::Router;
use mcp_host::{Host, HostBuilder, Implementation, Revision};
use mcp_runtime::{Identity, Server, ServerBuilder, http::Endpoint};
use tokio::net::TcpListener;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Transport {
    /// The framing and the code of stdio, over a pipe in memory.
    InMemory,
    Http,
}

#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub transport: Transport,
    pub revision: Revision,
}

impl Setup {
    /// Each transport with each revision that has forms.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for revision in [Revision::V2025_06_18, Revision::V2025_11_25, Revision::V2026_07_28] {
            for transport in [Transport::InMemory, Transport::Http] {
                all.push(Self { transport, revision });
            }
        }
        all
    }

    pub async fn connect(self, host: HostBuilder, server: ServerBuilder) -> Host {
        let host = host.revision(self.revision);
        let server = server.build().unwrap();
        match self.transport {
            Transport::InMemory => host.connect(server.connect(Identity::default())).await.unwrap(),
            Transport::Http => host.http(&serve_http(server).await).await.unwrap(),
        }
    }
}

pub fn server() -> ServerBuilder {
    Server::builder(Implementation::new("server", "1"))
}

pub fn host() -> HostBuilder {
    Host::builder(Implementation::new("host", "1"))
}

/// A free port, and the URL of an endpoint on it.
pub async fn listener() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/mcp", listener.local_addr().unwrap());
    (listener, url)
}

/// Returns the URL.
pub async fn serve_http(server: Server) -> String {
    let (listener, url) = listener().await;
    let endpoint = Endpoint::builder(server).build();
    tokio::spawn(endpoint.serve(listener, std::future::pending()));
    url
}

/// Returns the URL.
pub async fn serve_app(app: Router) -> String {
    let (listener, url) = listener().await;
    tokio::spawn(async { axum::serve(listener, app).await });
    url
}
