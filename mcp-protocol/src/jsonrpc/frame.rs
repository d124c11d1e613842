//! Reading a frame, which is one line of stdio or one HTTP body, within limits of depth and size.

use std::fmt::Display;

use serde::{Deserialize, de::IgnoredAny};

use super::{
    ErrorObject, Malformed, Message, Raw, RequestId, code,
    message::Members,
    scan::{MAX_DEPTH, ScanError, Scanner},
};

/// One line of stdio, or one HTTP body.
#[derive(Debug)]
pub enum Frame<'a> {
    /// A single message.
    Message(Message<'a>),
    /// A batch. Each item is for [`Message::of_batch`], since one may be malformed while the rest are not.
    Batch(Vec<Raw<'a>>),
}

impl<'a> Frame<'a> {
    /// Reads a frame that has at most `max_values` values, in arrays and objects at most `max_depth` deep.
    pub fn parse(bytes: &'a [u8], max_depth: usize, max_values: usize) -> Result<Self, Malformed> {
        let text = str::from_utf8(bytes).map_err(|_| not_json("it is not UTF-8"))?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let max_depth = max_depth.min(MAX_DEPTH);
        let explain = |error| explain(error, text, max_depth, max_values);

        let mut scanner = Scanner::new(text, max_depth, max_values);
        if scanner.peek() == Some(b'[') {
            return scan_batch(&mut scanner).map(Self::Batch).map_err(explain);
        }
        let mut members = Members::default();
        members.scan(&mut scanner).map_err(explain)?;
        scanner.expect_end().map_err(explain)?;
        members.into_message().map(Self::Message)
    }
}

fn scan_batch<'a>(scanner: &mut Scanner<'a>) -> Result<Vec<Raw<'a>>, ScanError> {
    let mut items = Vec::new();
    scanner.array(|scanner| {
        items.push(Raw::scan(scanner)?);
        Ok(())
    })?;
    scanner.expect_end()?;
    Ok(items)
}

fn explain(error: ScanError, text: &str, max_depth: usize, max_values: usize) -> Malformed {
    let why = match error {
        ScanError::Syntax => return not_json(syntax_error_in(text)),
        ScanError::ReservedKey => "a member has a name that the JSON parser reserves".to_owned(),
        ScanError::TooDeep => format!("it nests deeper than the limit of {max_depth} levels"),
        ScanError::TooManyValues => format!("it has more than the limit of {max_values} values"),
    };
    Malformed::invalid_request(request_id_in(text), &why)
}

/// The scanner only says that the syntax is wrong. serde says what is wrong, and where.
fn syntax_error_in(text: &str) -> String {
    match serde_json::from_str::<IgnoredAny>(text) {
        Err(error) => error.to_string(),
        Ok(_) => String::new(),
    }
}

/// The id may come after the place where the scan stopped. serde skips to it, and takes no stack for that.
fn request_id_in(text: &str) -> Option<RequestId> {
    #[derive(Deserialize)]
    struct Request {
        id: RequestId,
        #[serde(rename = "method")]
        _method: IgnoredAny,
    }

    let is_batch = text.trim_start().starts_with('[');
    if is_batch {
        return None;
    }
    let request: Request = serde_json::from_str(text).ok()?;
    Some(request.id)
}

fn not_json(why: impl Display) -> Malformed {
    let error = ErrorObject::new(code::PARSE_ERROR, format!("The message is not JSON: {why}"));
    Malformed { id: None, error }
}
