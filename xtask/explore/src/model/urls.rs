//! The base URL of a model's API, from what people type and what their variables hold.
//!
//! No error here repeats the text, which may hold a password.

use std::net::IpAddr;

use anyhow::{Context, Result, ensure};
use reqwest::Url;

const OLLAMA_PORT: u16 = 11434;

/// Takes the server's address, the API's base, or the whole URL of chat completions.
pub(super) fn openai(typed: &str) -> Result<Url> {
    let url = parse(typed)?;
    let path = url.path().trim_end_matches('/');
    let base = match path.strip_suffix("/chat/completions") {
        Some(base) => base,
        None if path.is_empty() => "/v1",
        None => path,
    };
    Ok(with_base(&url, base))
}

/// Anthropic's own clients add the `/v1` themselves.
pub(super) fn anthropic(typed: &str) -> Result<Url> {
    let url = parse(typed)?;
    let root = url.path().trim_end_matches('/').trim_end_matches("/v1");
    Ok(with_base(&url, &format!("{root}/v1")))
}

/// `OLLAMA_HOST` also tells Ollama where to listen, so it may be `0.0.0.0` or `:11434`.
pub(super) fn ollama(typed: &str) -> Result<Url> {
    let mut address = typed.to_owned();
    if !typed.contains("://") {
        let (authority, path) = typed.split_once('/').unwrap_or((typed, ""));
        let (host, port) = split_port(authority);
        let host = if host.is_empty() { "127.0.0.1" } else { host };
        address = format!("http://{host}:{}/{path}", port.unwrap_or(OLLAMA_PORT));
    }
    let url = parse(&address)?;
    Ok(with_base(&url, url.path().trim_end_matches('/').trim_end_matches("/v1")))
}

pub(super) fn is_loopback(url: &Url) -> bool {
    url.host_str() == Some("localhost") || ip_address(url).is_some_and(|ip| ip.is_loopback())
}

/// `url` without its query, where some services take a key.
pub(super) fn shown(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path().trim_end_matches('/'))
}

fn parse(typed: &str) -> Result<Url> {
    let advice = "it is no HTTP URL; write one like http://localhost:8080/v1";
    let mut url = Url::parse(&with_scheme(typed.trim())).context(advice)?;
    ensure!(matches!(url.scheme(), "http" | "https"), advice);
    let has_login = !url.username().is_empty() || url.password().is_some();
    ensure!(!has_login, "it holds a login; leave that out, and put the key in its variable");
    // A server that listens on every address is reached on this machine.
    if ip_address(&url).is_some_and(|ip| ip.is_unspecified()) {
        url.set_host(Some("127.0.0.1"))?;
    }
    Ok(url)
}

/// An address with a port is taken for a server of one's own, which has no certificate.
fn with_scheme(typed: &str) -> String {
    if typed.contains("://") {
        return typed.to_owned();
    }
    let authority = typed.split('/').next().unwrap_or(typed);
    match split_port(authority) {
        (_, None | Some(443)) => format!("https://{typed}"),
        _ => format!("http://{typed}"),
    }
}

fn split_port(authority: &str) -> (&str, Option<u16>) {
    if let Some((host, port)) = authority.rsplit_once(':')
        && let Ok(port) = port.parse()
    {
        return (host, Some(port));
    }
    (authority, None)
}

fn ip_address(url: &Url) -> Option<IpAddr> {
    url.host_str()?.trim_matches(['[', ']']).parse().ok()
}

/// `genai` appends to the base, which must therefore end in a slash.
fn with_base(url: &Url, base: &str) -> Url {
    let mut url = url.clone();
    url.set_path(&format!("{base}/"));
    url
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_openai_compatible_url_is_taken_as_people_type_it() {
        for (typed, base) in [
            ("localhost:8080", "http://localhost:8080/v1/"),
            ("http://0.0.0.0:8080/", "http://127.0.0.1:8080/v1/"),
            ("http://[::1]:8080/v1/", "http://[::1]:8080/v1/"),
            ("models.example/api/v1", "https://models.example/api/v1/"),
            ("https://models.example/chat/completions", "https://models.example/"),
            ("https://models.example/v1/chat/completions/?v=2", "https://models.example/v1/?v=2"),
        ] {
            assert_eq!(openai(typed).unwrap().as_str(), base);
        }
        for typed in ["", "ftp://models.example", "http://", "https://me:secret@models.example"] {
            assert!(openai(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn ollama_host_is_read_as_ollama_reads_it() {
        for (typed, base) in [
            ("0.0.0.0", "http://127.0.0.1:11434/"),
            (":9000", "http://127.0.0.1:9000/"),
            ("[::1]", "http://[::1]:11434/"),
            ("gpu.example:80/ollama", "http://gpu.example/ollama/"),
            ("https://gpu.example", "https://gpu.example/"),
        ] {
            assert_eq!(ollama(typed).unwrap().as_str(), base);
        }
    }
}
