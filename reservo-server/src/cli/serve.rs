//! `reservo serve`.

use std::{
    io::{IsTerminal, Write, stdin, stdout},
    net::{SocketAddr, ToSocketAddrs},
};

use anyhow::{Context, Result, ensure};
use http::Uri;
use mcp_runtime::{
    Server,
    http::{Endpoint, shutdown_signal},
};
use tokio::{net::TcpListener, runtime::Builder};

use super::common::Common;
use crate::{
    app::App,
    live,
    server::{self, Parts},
};

#[derive(clap::Args, Default)]
pub(super) struct Options {
    /// Serve at http://ADDR/mcp, such as 127.0.0.1:8080. Port 0 picks a free one
    #[arg(long, value_name = "ADDR", value_parser = address)]
    http: Option<SocketAddr>,
    /// Ask for no token: whoever connects is the operator, or --member. For loopback addresses only
    #[arg(long, requires = "http")]
    no_auth: bool,
    /// The URL at which hosts reach the server, if a proxy is in front of it
    #[arg(long, value_name = "URL", requires = "http", value_parser = web_url)]
    public_url: Option<Uri>,
    /// Let web pages from ORIGIN use the server. May be given more than once
    #[arg(long, value_name = "ORIGIN", requires = "http", value_parser = origin)]
    allow_origin: Vec<String>,
}

pub(super) fn run(common: &Common, options: &Options) -> Result<()> {
    mcp_runtime::log_to_stderr();
    let app = App::new(common.venue()?, common.store()?, common.member.clone());
    let file = common.venue_file();
    let Parts { server, tools, resources } = server::compose(&app, file.as_ref())?;
    let _watcher = file
        .map(|file| live::follow_venue(file, app.clone(), tools, resources.clone()))
        .transpose()?;
    let news = live::follow_bookings(app, resources);
    if let Some(address) = options.http {
        let runtime = Builder::new_multi_thread().enable_all().build()?;
        runtime.spawn(news);
        return runtime.block_on(http(server, address, options));
    }
    if stdin().is_terminal() {
        eprintln!(
            "reservo is waiting for an MCP host on stdin. Press Ctrl-C to stop; `reservo --help` says more."
        );
    }
    // One client, and handlers that are quick or on a thread of their own: one thread serves best.
    let runtime = Builder::new_current_thread().enable_all().build()?;
    runtime.spawn(news);
    Ok(runtime.block_on(server.serve_stdio())?)
}

async fn http(server: Server, address: SocketAddr, options: &Options) -> Result<()> {
    ensure!(options.no_auth, "--http needs --no-auth, since Reservo has no tokens to check");
    ensure!(
        address.ip().is_loopback(),
        "--no-auth is for loopback only, and {address} is not; use 127.0.0.1:{}",
        address.port()
    );

    let mut endpoint = Endpoint::builder(server).setting_names("--public-url", "--allow-origin");
    if let Some(host) = options.public_url.as_ref().and_then(Uri::host) {
        endpoint = endpoint.allow_host(host);
    }
    let endpoint = options
        .allow_origin
        .iter()
        .fold(endpoint, |endpoint, it| endpoint.allow_origin(it))
        .build();

    let listener = TcpListener::bind(address).await;
    let listener = listener.with_context(|| {
        format!("cannot listen on {address} (try another port, or 0 for any free one)")
    })?;
    let shutdown = shutdown_signal()?;
    writeln!(stdout(), "http://{}/mcp", listener.local_addr()?)?;
    endpoint.serve(listener, shutdown).await;
    Ok(())
}

/// `HOST:PORT`, or a port alone for loopback.
fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.strip_prefix(':').unwrap_or(text).parse::<u16>();
    let found =
        port.map_or_else(|_| text.to_socket_addrs(), |port| ("127.0.0.1", port).to_socket_addrs());
    found
        .ok()
        .and_then(|all| all.min_by_key(SocketAddr::is_ipv6))
        .ok_or("write HOST:PORT, such as 127.0.0.1:8080")
}

fn web_url(text: &str) -> Result<Uri, &'static str> {
    let url =
        text.parse::<Uri>().ok().filter(|url| matches!(url.scheme_str(), Some("http" | "https")));
    url.ok_or("write a whole URL, such as https://rooms.example.com")
}

/// Any scheme will do: an editor's pages have their own.
fn origin(text: &str) -> Result<String, &'static str> {
    let url = text.parse::<Uri>().ok().filter(|url| url.scheme().is_some() && url.path() == "/");
    url.map(|_| text.to_owned())
        .ok_or("write a scheme and a host with no path, such as https://app.example.com")
}
