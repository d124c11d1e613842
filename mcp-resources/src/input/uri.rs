//! The spelling of URIs.

use std::{borrow::Cow, fmt::Write};

use mcp_runtime::BuildError;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// Longer URIs name nothing, which bounds the work of matching and what a subscription holds.
pub(crate) const MOST_BYTES: usize = 8 << 10;

const NOT_UNRESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// `text` as it is written inside a URI, in place of a `{variable}`: `Sala Norte` becomes `Sala%20Norte`.
pub fn encode_variable(text: &str) -> Cow<'_, str> {
    utf8_percent_encode(text, NOT_UNRESERVED).into()
}

pub(super) fn decode(text: &str) -> Option<String> {
    percent_decode_str(text).decode_utf8().ok().map(Cow::into_owned)
}

/// The one spelling that equivalent URIs share: `%7e` and `~`, `Á` and `%C3%81`.
///
/// An escaped delimiter stays escaped, so `%2F` never splits a path, and nothing is decoded twice.
pub(crate) fn normalize(uri: &str) -> Cow<'_, str> {
    let is_unreserved = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
    let stands_for_itself = |byte: u8| is_unreserved(byte) || b":/?#[]@!$&'()*+,;=".contains(&byte);
    if uri.bytes().all(stands_for_itself) {
        return Cow::Borrowed(uri);
    }
    let (mut normal, mut rest) = (String::with_capacity(uri.len()), uri.as_bytes());
    while let [first, tail @ ..] = rest {
        let digit = |at: usize| char::from(*tail.get(at)?).to_digit(16);
        let (byte, is_plain) = match (first, digit(0), digit(1)) {
            (b'%', Some(high), Some(low)) => {
                rest = &tail[2..];
                let byte = (high * 16 + low) as u8;
                (byte, is_unreserved(byte))
            }
            _ => {
                rest = tail;
                (*first, stands_for_itself(*first))
            }
        };
        // Writing to a string cannot fail.
        let _ =
            if is_plain { normal.write_char(byte.into()) } else { write!(normal, "%{byte:02X}") };
    }
    Cow::Owned(normal)
}

/// Whether a [normalized](normalize) `file:` URI has a part that could lead a handler out of its folder.
pub(super) fn could_escape(uri: &str) -> bool {
    let Some((_, rest)) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))
    else {
        return false;
    };
    let path = rest.strip_prefix("//").unwrap_or(rest);
    ["//", "%2F", "%5C", "%00"].iter().any(|it| path.contains(it))
        || path.split(['/', '?', '#', '=', '&', ',', ';']).any(|part| part == "..")
}

pub(super) fn check_scheme(uri: &str) -> Result<(), BuildError> {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    match uri.split_once(':') {
        Some((scheme, _)) if is_scheme(scheme) && !uri.contains(char::is_whitespace) => Ok(()),
        _ => Err(BuildError::new(
            "a URI starts with a scheme, as `notes://today` does, and has `%20` for a space",
        )),
    }
}
