//! The flags of `reservo serve`, and which of them go together.

use std::net::{SocketAddr, ToSocketAddrs};

use anyhow::{Result, ensure};
use http::Uri;
use mcp_runtime::Limits;

use super::limit::Limit;
use crate::{app::Callers, cli::logs::LogFormat, web::Reach};

#[derive(clap::Parser)]
pub(in crate::cli) struct Options {
    /// Serve at http://ADDR/mcp, such as 127.0.0.1:8080, to members with a token. Port 0 picks a free one
    #[arg(long, value_name = "ADDR", value_parser = address)]
    pub(super) http: Option<SocketAddr>,
    /// Ask for no token: whoever connects is the operator, or --member. For loopback addresses only
    #[arg(long, requires = "http", conflicts_with = "oauth_issuer")]
    no_auth: bool,
    /// The URL that members give their hosts, such as https://rooms.example.com/mcp
    #[arg(long, value_name = "URL", requires = "http", value_parser = web_url)]
    public_url: Option<Uri>,
    /// Let web pages from ORIGIN use the server. May be given more than once
    #[arg(long, value_name = "ORIGIN", requires = "http", value_parser = origin)]
    allow_origin: Vec<String>,
    /// Also let members sign in through this OAuth or OpenID provider
    #[arg(long, value_name = "URL", requires = "http")]
    oauth_issuer: Option<String>,
    /// Requests a minute for each caller [default: 600 with a token, 600000000 without]
    #[arg(long, value_name = "N", env = "RESERVO_RATE_LIMIT", value_parser = clap::value_parser!(u32).range(1..))]
    rate_limit: Option<u32>,
    /// Change another limit, such as frame_bytes=1000000. May be given more than once
    #[arg(long, value_name = "NAME=N", value_parser = Limit::parse)]
    limit: Vec<Limit>,
    /// How to log, on stderr. RUST_LOG sets how much
    #[arg(
        long,
        value_name = "FORMAT",
        env = "RESERVO_LOG_FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    pub(in crate::cli) log_format: LogFormat,
}

impl Options {
    pub(super) fn set_limits(&self, limits: &mut Limits) {
        if let Some(rate) = self.rate_limit {
            (limits.requests_per_minute, limits.local_requests_per_minute) = (rate, rate);
        }
        self.limit.iter().for_each(|limit| limit.apply(limits));
    }

    pub(super) fn callers(&self, member: Option<String>) -> Result<Callers> {
        let Some(address) = self.http else { return Ok(Callers::One(member)) };
        if !self.no_auth {
            if member.is_some() {
                tracing::warn!("--member is not used: each request is from the owner of its token");
            }
            return Ok(Callers::SignedIn);
        }
        ensure!(
            address.ip().is_loopback(),
            "--no-auth is for loopback only, and {address} is not; use 127.0.0.1:{}, or give members tokens",
            address.port()
        );
        if self.public_url.is_some() {
            tracing::warn!(
                "with --no-auth, whoever gets through the proxy at --public-url needs no token"
            );
        }
        Ok(Callers::One(member))
    }

    pub(super) fn reach(&self, listening: SocketAddr) -> Result<Reach> {
        ensure!(
            self.oauth_issuer.is_none()
                || self.public_url.is_some()
                || !listening.ip().is_unspecified(),
            "--oauth-issuer needs --public-url here, since tokens are checked to be meant for that URL"
        );
        let url =
            self.public_url.clone().map_or_else(|| format!("http://{listening}").parse(), Ok)?;
        Ok(Reach {
            host: url.host().unwrap_or_default().to_owned(),
            url: if url.path() == "/" { format!("{url}mcp") } else { url.to_string() },
            origins: self.allow_origin.clone(),
            oauth_issuer: self.oauth_issuer.clone(),
        })
    }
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
    url.filter(|_| !text.contains(['?', '#', '@']))
        .ok_or("write a whole URL with no user or query, such as https://rooms.example.com/mcp")
}

/// Any scheme will do: an editor's pages have their own.
fn origin(text: &str) -> Result<String, &'static str> {
    let url = text.parse::<Uri>().ok().filter(|url| url.scheme().is_some() && url.path() == "/");
    url.map(|_| text.to_owned())
        .ok_or("write a scheme and a host with no path, such as https://app.example.com")
}
