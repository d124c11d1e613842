//! Taking a `postgres://` URL apart. No error here repeats any of it, since it may hold a password.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::Error;

const SCHEMES: [&str; 2] = ["postgres", "postgresql"];
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// The parts of a URL, each still percent-encoded.
pub(super) struct Url<'a> {
    user: &'a str,
    pub(super) password: Option<&'a str>,
    hosts: &'a str,
    path: &'a str,
    pub(super) query: &'a str,
}

impl<'a> Url<'a> {
    pub(super) fn split(url: &'a str) -> Result<Self, Error> {
        let rest = match url.trim().split_once("://") {
            Some((scheme, rest)) if SCHEMES.contains(&&*scheme.to_ascii_lowercase()) => rest,
            _ => return Err(unreadable("it must begin with postgres://")),
        };
        let authority_end = rest.find(['/', '?']).unwrap_or(rest.len());
        let (authority, rest) = rest.split_at(authority_end);
        // An `@` after a `/` or `?` may be the end of a password that has one of those in it.
        if rest.contains('@') {
            return Err(unreadable("in a user or password, write / as %2F, ? as %3F and @ as %40"));
        }
        let (login, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));
        let (user, password) = match login.split_once(':') {
            Some((user, password)) => (user, Some(password)),
            None => (login, None),
        };
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));

        // After these slips a password would pass for part of a name, and be shown with it.
        if path.contains('=') || hosts.contains('=') || decode(user).contains([':', ';']) {
            return Err(unreadable("options follow a ?, and a password follows a :"));
        }
        Ok(Self { user, password, hosts, path, query })
    }

    /// The URL without its password, and with `options` in place of its own.
    pub(super) fn with_options(&self, options: &[String]) -> String {
        let mut url = "postgres://".to_owned();
        if !self.user.is_empty() {
            url += &self.user.replace('@', "%40");
            url += "@";
        }
        url += self.hosts;
        url += self.path;
        if !options.is_empty() {
            url += "?";
            url += &options.join("&");
        }
        url
    }
}

pub(super) fn encode(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}

pub(super) fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub(super) fn unreadable(why: &str) -> Error {
    Error::invalid(format!(
        "The database's URL cannot be read: {why}. Write postgres://USER:PASSWORD@HOST:PORT/NAME."
    ))
}
