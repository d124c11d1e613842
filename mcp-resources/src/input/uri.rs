//! The spelling of URIs.

use std::borrow::Cow;

use mcp_runtime::BuildError;
use percent_encoding::{
    AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode_byte, utf8_percent_encode,
};

/// Longer URIs name nothing, which bounds the work of matching and what a subscription holds.
pub(crate) const MAX_URI_BYTES: usize = 8 << 10;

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
    if uri.bytes().all(is_allowed_unescaped) {
        return Cow::Borrowed(uri);
    }
    let mut normal = String::with_capacity(uri.len());
    let mut rest = uri.as_bytes();
    while let Some(&first) = rest.first() {
        match escaped_byte(rest) {
            Some(byte) => {
                push(&mut normal, byte, is_unreserved(byte));
                rest = &rest["%00".len()..];
            }
            None => {
                push(&mut normal, first, is_allowed_unescaped(first));
                rest = &rest[1..];
            }
        }
    }
    Cow::Owned(normal)
}

fn is_unreserved(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-._~".contains(&byte)
}

fn is_allowed_unescaped(byte: u8) -> bool {
    is_unreserved(byte) || b":/?#[]@!$&'()*+,;=".contains(&byte)
}

/// The byte that `text` begins with an escape of, such as `%2F`.
fn escaped_byte(text: &[u8]) -> Option<u8> {
    let [b'%', high, low, ..] = text else { return None };
    let high = char::from(*high).to_digit(16)?;
    let low = char::from(*low).to_digit(16)?;
    u8::try_from(high * 16 + low).ok()
}

fn push(uri: &mut String, byte: u8, is_plain: bool) {
    if is_plain {
        uri.push(byte.into());
    } else {
        uri.push_str(percent_encode_byte(byte));
    }
}

/// Whether a [normalized](normalize) `file:` URI has a part that could lead a handler out of its folder.
pub(super) fn could_escape(uri: &str) -> bool {
    let Some((scheme, rest)) = uri.split_once(':') else { return false };
    if !scheme.eq_ignore_ascii_case("file") {
        return false;
    }
    let path = rest.strip_prefix("//").unwrap_or(rest);
    let has_odd_separator = ["//", "%2F", "%5C", "%00"].iter().any(|odd| path.contains(odd));
    let goes_up = path.split(['/', '?', '#', '=', '&', ',', ';']).any(|part| part == "..");
    has_odd_separator || goes_up
}

pub(super) fn check_scheme(uri: &str) -> Result<(), BuildError> {
    let has_scheme = uri.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme));
    if has_scheme && !uri.contains(char::is_whitespace) {
        return Ok(());
    }
    let rule = "a URI starts with a scheme, as `notes://today` does, and has `%20` for a space";
    Err(BuildError::new(rule))
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}
