//! The ways to reach a server.

use mcp_host::{Host, HostBuilder, Implementation, Revision};
use mcp_runtime::{Identity, Server, ServerBuilder, http::Endpoint};
use tokio::net::TcpListener;

#[derive(Debug, Clone, Copy)]
pub enum Transport {
    /// The framing and the code of stdio, over a pipe in memory.
    Lines,
    Http,
}

/// Each transport with each revision that has forms.
pub fn all() -> impl Iterator<Item = (Transport, Revision)> {
    let revisions = [Revision::V2025_06_18, Revision::V2025_11_25, Revision::V2026_07_28];
    revisions
        .into_iter()
        .flat_map(|revision| [(Transport::Lines, revision), (Transport::Http, revision)])
}

pub fn server() -> ServerBuilder {
    Server::builder(Implementation::new("server", "1"))
}

pub fn host() -> HostBuilder {
    Host::builder(Implementation::new("host", "1"))
}

pub async fn listener() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/mcp", listener.local_addr().unwrap());
    (listener, url)
}

pub async fn serve_http(server: Server) -> String {
    let (listener, url) = listener().await;
    tokio::spawn(Endpoint::builder(server).build().serve(listener, std::future::pending()));
    url
}

pub async fn connect(
    host: HostBuilder,
    server: ServerBuilder,
    (transport, revision): (Transport, Revision),
) -> Host {
    let (host, server) = (host.revision(revision), server.build().unwrap());
    match transport {
        Transport::Lines => host.connect(server.connect(Identity::default())).await.unwrap(),
        Transport::Http => host.http(&serve_http(server).await).await.unwrap(),
    }
}
