//! A server's demand for a token: a 401, or a 403 for want of a scope, with its `WWW-Authenticate`.

use std::collections::BTreeSet;

use http_auth::{ChallengeParser, ChallengeRef};
use reqwest::{
    Response, StatusCode,
    header::{HeaderValue, WWW_AUTHENTICATE},
};

pub(crate) type Scopes = BTreeSet<String>;

#[derive(Clone, PartialEq)]
pub(crate) struct Challenge {
    /// The token is good, but not for this request.
    pub(super) wants_more_scope: bool,
    pub(super) scopes: Scopes,
    /// Where the server describes itself.
    pub(super) resource_metadata: Option<String>,
}

impl Challenge {
    /// None if signing in would not help.
    pub(crate) fn in_response(response: &Response) -> Option<Self> {
        let headers = response.headers().get_all(WWW_AUTHENTICATE);
        let texts: Vec<String> = headers.iter().map(in_ascii).collect();
        let mut challenges = texts.iter().flat_map(|text| ChallengeParser::new(text)).flatten();
        let bearer = challenges.find(|challenge| challenge.scheme.eq_ignore_ascii_case("bearer"));
        let parameter = |name| parameter_of(bearer.as_ref()?, name);

        let wants_more_scope = match response.status() {
            StatusCode::UNAUTHORIZED => false,
            StatusCode::FORBIDDEN if parameter("error")? == "insufficient_scope" => true,
            _ => return None,
        };
        Some(Self {
            wants_more_scope,
            scopes: scopes_in(&parameter("scope").unwrap_or_default()),
            resource_metadata: parameter("resource_metadata"),
        })
    }
}

/// The parser takes nothing else, and an error's description may be in any language.
fn in_ascii(header: &HeaderValue) -> String {
    header.as_bytes().iter().filter(|byte| byte.is_ascii()).copied().map(char::from).collect()
}

fn parameter_of(challenge: &ChallengeRef<'_>, name: &str) -> Option<String> {
    let (_, value) = challenge.params.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
    Some(value.to_unescaped())
}

pub(super) fn scopes_in(text: &str) -> Scopes {
    text.split_whitespace().map(str::to_owned).collect()
}

pub(super) fn joined(scopes: &Scopes) -> String {
    Vec::from_iter(scopes.iter().map(String::as_str)).join(" ")
}
