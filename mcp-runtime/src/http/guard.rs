//! `Host`, `Origin` and CORS.
//!
//! A web page can make a browser send requests to a server on the user's own machine, even under the page's
//! own name if that is made to resolve there. So both names are checked, on every request.

use std::net::IpAddr;

use http::{HeaderMap, HeaderValue, Method, StatusCode, header, request::Parts, uri::Authority};

use super::refusal::Refusal;
use crate::Quoted;

const ALLOWED_HEADERS: &str = "accept, authorization, content-type, last-event-id, mcp-method, mcp-name, mcp-protocol-version, mcp-session-id";
const EXPOSED_HEADERS: &str = "mcp-protocol-version, mcp-session-id, retry-after, www-authenticate";

#[derive(Debug)]
pub(super) struct Guard {
    pub(super) hosts: Vec<String>,
    pub(super) origins: Vec<String>,
    pub(super) host_setting: &'static str,
    pub(super) origin_setting: &'static str,
}

/// A page's origin that may read the response.
pub(super) struct Cors(HeaderValue);

impl Guard {
    pub(super) fn new() -> Self {
        let (host_setting, origin_setting) =
            ("EndpointBuilder::allow_host", "EndpointBuilder::allow_origin");
        Self { hosts: Vec::new(), origins: Vec::new(), host_setting, origin_setting }
    }

    pub(super) fn check(&self, request: &Parts) -> Result<Option<Cors>, Refusal> {
        let refuse = |header: &str, value: &str, setting: &str| {
            let why = format!(
                "The {header} {} is not allowed. The server's `{setting}` would allow it.",
                Quoted(value)
            );
            Err(Refusal::new(StatusCode::FORBIDDEN, why))
        };
        let host = request.headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let host = request.uri.authority().map(Authority::as_str).or(host).unwrap_or_default();
        let is_named = |allowed: &String| {
            [host, without_port(host)].iter().any(|it| allowed.eq_ignore_ascii_case(it))
        };
        if !is_loopback(host) && !self.hosts.iter().any(is_named) {
            return refuse("Host", host, self.host_setting);
        }

        let Some(sent) = request.headers.get(header::ORIGIN) else { return Ok(None) };
        let origin = sent.to_str().unwrap_or_default();
        if self.origins.iter().any(|allowed| allowed.eq_ignore_ascii_case(origin)) {
            return Ok(Some(Cors(sent.clone())));
        }
        // With no CORS, a browser lets only a page of the server's own origin get this far.
        match origin.strip_prefix("http://").or(origin.strip_prefix("https://")) {
            Some(page)
                if page.eq_ignore_ascii_case(host) || is_loopback(page) && is_loopback(host) =>
            {
                Ok(None)
            }
            _ => refuse("Origin", origin, self.origin_setting),
        }
    }
}

impl Cors {
    pub(super) fn apply(self, request: &Parts, headers: &mut HeaderMap) {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, self.0);
        headers.insert(
            header::ACCESS_CONTROL_EXPOSE_HEADERS,
            HeaderValue::from_static(EXPOSED_HEADERS),
        );
        headers.append(header::VARY, HeaderValue::from_static("origin"));
        if request.method == Method::OPTIONS {
            // `Mcp-Param-*` has no fixed names, so what the page asks for is allowed too.
            let asked = request
                .headers
                .get(header::ACCESS_CONTROL_REQUEST_HEADERS)
                .and_then(|it| it.to_str().ok());
            let allowed =
                asked.and_then(|asked| format!("{ALLOWED_HEADERS}, {asked}").try_into().ok());
            headers.insert(
                header::ACCESS_CONTROL_ALLOW_HEADERS,
                allowed.unwrap_or(HeaderValue::from_static(ALLOWED_HEADERS)),
            );
            headers.insert(
                header::ACCESS_CONTROL_ALLOW_METHODS,
                HeaderValue::from_static("GET, POST, DELETE"),
            );
            headers.insert(header::ACCESS_CONTROL_MAX_AGE, HeaderValue::from_static("600"));
        }
    }
}

fn without_port(authority: &str) -> &str {
    let split =
        authority.rsplit_once(':').filter(|(_, port)| port.bytes().all(|it| it.is_ascii_digit()));
    split.map_or(authority, |(host, _)| host)
}

pub(crate) fn is_loopback(authority: &str) -> bool {
    let host = without_port(authority);
    let address = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    host.eq_ignore_ascii_case("localhost")
        || address.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}
