//! Telling whether a host name means this machine.

use std::net::IpAddr;

/// Whether `authority`, a host that may have a port, is `localhost` or a loopback address.
pub(crate) fn is_loopback(authority: &str) -> bool {
    let host = without_port(authority);
    if host.eq_ignore_ascii_case("localhost") {
        return true;
    }
    let in_brackets = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
    let address = in_brackets.unwrap_or(host).parse::<IpAddr>();
    address.is_ok_and(|address| address.is_loopback())
}

pub(crate) fn without_port(authority: &str) -> &str {
    match authority.rsplit_once(':') {
        Some((host, port)) if port.bytes().all(|byte| byte.is_ascii_digit()) => host,
        _ => authority,
    }
}
