//! Wording errors: quoting a caller's text, and saying what another error was.

use std::fmt;

const MAX_QUOTED_CHARS: usize = 120;
const MAX_REASON_BYTES: usize = 400;

/// A caller's text for use in a message: in backticks, on one line, and cut short if it is long.
#[derive(Debug, Clone, Copy)]
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(text) = self;
        let beginning: String = text.chars().take(MAX_QUOTED_CHARS).collect();
        let ellipsis = if beginning.len() < text.len() { "…" } else { "" };
        let one_line = beginning.replace(char::is_control, " ");
        write!(f, "`{one_line}{ellipsis}`")
    }
}

/// The text of `error`, and then that of each error that led to it.
pub(crate) fn with_sources(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| (*error).source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

/// What serde says, without a position in a text that the reader has not got, and without a huge value.
pub(crate) fn serde_reason(error: &serde_json::Error) -> String {
    let mut text = error.to_string();
    let has_position = error.line() > 0;
    if has_position && let Some(position) = text.rfind(" at line ") {
        text.truncate(position);
    }
    if text.len() <= MAX_REASON_BYTES {
        return text;
    }
    // What was expected comes last, so more of the end is kept.
    let head_end = text.floor_char_boundary(MAX_REASON_BYTES / 4);
    let tail_start = text.ceil_char_boundary(text.len() - MAX_REASON_BYTES / 2);
    format!("{}…{}", &text[..head_end], &text[tail_start..])
}
