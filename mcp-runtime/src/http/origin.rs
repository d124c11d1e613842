//! `Host`, `Origin` and CORS: the guard against DNS rebinding.
//!
//! A web page can make a browser send requests to a server on the user's own machine, even under the page's
//! own name if that is made to resolve there. So both names are checked, on every request.

use http::{HeaderMap, HeaderValue, Method, StatusCode, header, request::Parts};

use super::refusal::Refusal;
use crate::{
    Quoted,
    loopback::{is_loopback, without_port},
};

const ALLOWED_HEADERS: &str = "accept, authorization, content-type, last-event-id, \
                               mcp-method, mcp-name, mcp-protocol-version, mcp-session-id";
const EXPOSED_HEADERS: &str = "mcp-protocol-version, mcp-session-id, retry-after, www-authenticate";

/// The hosts and origins that are allowed beside loopback.
#[derive(Debug)]
pub(super) struct OriginPolicy {
    pub(super) hosts: Vec<String>,
    pub(super) origins: Vec<String>,
    /// What a refusal calls the setting that allows a host.
    pub(super) host_setting: &'static str,
    pub(super) origin_setting: &'static str,
}

/// A page that may read the response.
pub(super) struct Cors {
    origin: HeaderValue,
}

impl Default for OriginPolicy {
    fn default() -> Self {
        Self {
            hosts: Vec::new(),
            origins: Vec::new(),
            host_setting: "EndpointBuilder::allow_host",
            origin_setting: "EndpointBuilder::allow_origin",
        }
    }
}

impl OriginPolicy {
    pub(super) fn check(&self, request: &Parts) -> Result<Option<Cors>, Refusal> {
        let host = host_of(request).unwrap_or_default();
        if !self.allows_host(host) {
            return Err(not_allowed("Host", host, self.host_setting));
        }

        let Some(header) = request.headers.get(header::ORIGIN) else { return Ok(None) };
        let origin = header.to_str().unwrap_or_default();
        if self.origins.iter().any(|allowed| allowed.eq_ignore_ascii_case(origin)) {
            return Ok(Some(Cors { origin: header.clone() }));
        }
        // With no CORS, a browser lets only a page of the server's own origin get this far.
        if is_own_origin(origin, host) {
            return Ok(None);
        }
        Err(not_allowed("Origin", origin, self.origin_setting))
    }

    fn allows_host(&self, host: &str) -> bool {
        let is_listed =
            |name: &str| self.hosts.iter().any(|allowed| allowed.eq_ignore_ascii_case(name));
        is_loopback(host) || is_listed(host) || is_listed(without_port(host))
    }
}

impl Cors {
    pub(super) fn apply(self, request: &Parts, headers: &mut HeaderMap) {
        let fixed = HeaderValue::from_static;
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, self.origin);
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, fixed(EXPOSED_HEADERS));
        headers.append(header::VARY, fixed("origin"));
        if request.method == Method::OPTIONS {
            let allowed = with_requested_headers(request).unwrap_or(fixed(ALLOWED_HEADERS));
            headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, allowed);
            headers.insert(header::ACCESS_CONTROL_ALLOW_METHODS, fixed("GET, POST, DELETE"));
            headers.insert(header::ACCESS_CONTROL_MAX_AGE, fixed("600"));
        }
    }
}

/// `Mcp-Param-*` has no fixed names, so what the page asks for is allowed too.
fn with_requested_headers(request: &Parts) -> Option<HeaderValue> {
    let requested = request.headers.get(header::ACCESS_CONTROL_REQUEST_HEADERS)?.to_str().ok()?;
    format!("{ALLOWED_HEADERS}, {requested}").try_into().ok()
}

fn host_of(request: &Parts) -> Option<&str> {
    match request.uri.authority() {
        Some(authority) => Some(authority.as_str()),
        None => request.headers.get(header::HOST)?.to_str().ok(),
    }
}

fn is_own_origin(origin: &str, host: &str) -> bool {
    let Some(page_host) = origin.strip_prefix("http://").or(origin.strip_prefix("https://")) else {
        return false;
    };
    page_host.eq_ignore_ascii_case(host) || (is_loopback(page_host) && is_loopback(host))
}

fn not_allowed(header: &str, value: &str, setting: &str) -> Refusal {
    let value = Quoted(value);
    let why =
        format!("The {header} {value} is not allowed. The server's `{setting}` would allow it.");
    Refusal::new(StatusCode::FORBIDDEN, why)
}
