//! The paths of skills' files, and their `skill://` URIs.

use mcp_resources::encode_variable;

/// The delimiters that RFC 3986 allows in a path without escaping.
const PATH_DELIMITERS: [char; 14] =
    ['/', ':', '@', '!', '$', '&', '\'', '(', ')', '*', '+', ',', ';', '='];

/// The URI of `path`, spelt as a host spells it when it resolves a relative link, such as
/// `logo@2x.png`.
pub(crate) fn uri_of(path: &str) -> String {
    let authority_end = path.find('/').unwrap_or(path.len());
    let (authority, rest) = path.split_at(authority_end);
    format!("skill://{}{}", encode_variable(authority), encode_path(rest))
}

pub(crate) fn encode_path(path: &str) -> String {
    let mut uri = String::new();
    for part in path.split_inclusive(PATH_DELIMITERS) {
        let text = part.trim_end_matches(PATH_DELIMITERS);
        let delimiter = &part[text.len()..];
        uri.push_str(&encode_variable(text));
        uri.push_str(delimiter);
    }
    uri
}

/// The last part of `path`.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}
