//! From the bytes of a frame to a message, in one pass if the frame is well formed.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, de::IgnoredAny};
use serde_json::value::RawValue;

use super::{ErrorObject, Fields, RequestId, code, fields::Key};

/// One line of stdio, or one HTTP body.
#[derive(Debug)]
pub enum Frame<'a> {
    /// A single message.
    Message(Message<'a>),
    /// A batch. Each item is for [`Message::parse`], since one may be malformed while the rest are not.
    Batch(Vec<&'a RawValue>),
}

/// One JSON-RPC message.
#[derive(Debug)]
pub enum Message<'a> {
    /// It wants an answer.
    Request(Request<'a>),
    /// It wants none.
    Notification {
        /// What happened.
        method: Cow<'a, str>,
        /// The details.
        params: Fields<'a>,
    },
    /// It is an answer.
    Response(Response<'a>),
}

/// A message that wants an answer.
#[derive(Debug)]
pub struct Request<'a> {
    /// What the answer will carry.
    pub id: RequestId,
    /// What to do.
    pub method: Cow<'a, str>,
    /// With what. Empty if they were null or missing.
    pub params: Fields<'a>,
}

/// An answer.
#[derive(Debug)]
pub struct Response<'a> {
    /// The request's id, if the other side could read it.
    pub id: Option<RequestId>,
    /// The result or the error.
    pub outcome: Result<&'a RawValue, ErrorObject>,
}

/// Why a frame is no message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Malformed {
    /// The id to answer, if one could be read.
    pub id: Option<RequestId>,
    /// The error to answer with.
    pub error: ErrorObject,
}

impl<'a> Frame<'a> {
    /// Reads a frame that has at most `max_values` values, in arrays and objects at most `max_depth` deep.
    pub fn parse(bytes: &'a [u8], max_depth: usize, max_values: usize) -> Result<Self, Malformed> {
        let text = str::from_utf8(bytes).map_err(|_| not_json("it is not UTF-8"))?;
        let text = text.trim_start_matches('\u{feff}').trim_ascii_start();
        if let Some(why) = excess(bytes, max_depth, max_values) {
            // Skipping over raw JSON takes no stack, and keeps nothing.
            let id = serde_json::from_str::<OnlyId>(text)
                .ok()
                .filter(|it| it.method.is_some() && text.starts_with('{'));
            return Err(invalid(id.map(|it| it.id), &why));
        }
        if text.starts_with('[') {
            serde_json::from_str(text).map(Self::Batch).map_err(not_json)
        } else {
            Message::parse(text).map(Self::Message)
        }
    }
}

#[derive(Deserialize)]
struct OnlyId {
    id: RequestId,
    method: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(borrow)]
    jsonrpc: Key<'a>,
    #[serde(default, borrow, deserialize_with = "even_if_null")]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    method: Option<Key<'a>>,
    #[serde(borrow)]
    params: Option<Fields<'a>>,
    #[serde(default, borrow, deserialize_with = "even_if_null")]
    result: Option<&'a RawValue>,
    #[serde(borrow)]
    error: Option<&'a RawValue>,
}

fn even_if_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(from).map(Some)
}

impl<'a> Message<'a> {
    /// Reads one message.
    pub fn parse(text: &'a str) -> Result<Self, Malformed> {
        let envelope = match serde_json::from_str::<Envelope<'a>>(text) {
            // serde would also fill a struct from an array.
            Ok(envelope) if envelope.jsonrpc.0 == "2.0" && !text.starts_with('[') => envelope,
            _ => return explain(text),
        };
        let id = envelope.id.and_then(|id| RequestId::deserialize(id).ok());
        let params = envelope.params.unwrap_or_default();
        let outcome = match (envelope.method, envelope.result, envelope.error) {
            (Some(Key(method)), ..) => {
                return match (id, envelope.id) {
                    (Some(id), _) => Ok(Self::Request(Request { id, method, params })),
                    (None, None) => Ok(Self::Notification { method, params }),
                    (None, Some(_)) => Err(invalid(
                        None,
                        "`id` must be an integer, or a string of up to 1024 bytes",
                    )),
                };
            }
            // An answer is never answered, however it looks: two peers would go on for ever.
            (None, _, Some(error)) => Err(ErrorObject::deserialize(error)
                .unwrap_or_else(|_| ErrorObject::new(code::INTERNAL_ERROR, "unreadable error"))),
            (None, Some(result), None) => Ok(result),
            (None, None, None) => return Err(invalid(id, "it has no `method`")),
        };
        Ok(Self::Response(Response { id, outcome }))
    }
}

/// The slow path: reads a frame again to say what is wrong with it.
fn explain(text: &str) -> Result<Message<'static>, Malformed> {
    serde_json::from_str::<IgnoredAny>(text).map_err(not_json)?;
    let Ok(fields) = serde_json::from_str::<Fields<'_>>(text) else {
        return Err(invalid(None, "a message must be a JSON object"));
    };
    let id = fields.get("id").and_then(|id| RequestId::deserialize(id).ok());
    if fields.text("jsonrpc").as_deref() != Some("2.0") {
        return Err(invalid(id, r#"`jsonrpc` must be "2.0""#));
    }
    let Some(method) = fields.text("method") else {
        return Err(invalid(id, "`method` must be a string"));
    };
    if fields.present("id").is_none() {
        // Nor is a notification answered. Without its parameters it will do nothing.
        let method = Cow::Owned(method.into_owned());
        return Ok(Message::Notification { method, params: Fields::default() });
    }
    if fields.get("params").is_some_and(|params| !params.get().starts_with('{')) {
        let error = ErrorObject::new(code::INVALID_PARAMS, "`params` must be an object");
        return Err(Malformed { id, error });
    }
    Err(invalid(id, "a member appears twice"))
}

fn not_json(why: impl std::fmt::Display) -> Malformed {
    let error = ErrorObject::new(code::PARSE_ERROR, format!("The message is not JSON: {why}"));
    Malformed { id: None, error }
}

fn invalid(id: Option<RequestId>, why: &str) -> Malformed {
    Malformed {
        id,
        error: ErrorObject::new(code::INVALID_REQUEST, format!("Invalid request: {why}")),
    }
}

/// Which limit `json` is past. A parsed value takes many times its bytes, so their number has one too.
fn excess(json: &[u8], max_depth: usize, max_values: usize) -> Option<String> {
    // Counting brackets vectorises, and clears nearly every frame. `[` and `{` differ in one bit.
    let brackets = |chunk: &[u8]| {
        usize::from(chunk.iter().map(|byte| u8::from(byte | 0x20 == b'{')).sum::<u8>())
    };
    if json.len() <= max_values && json.chunks(128).map(brackets).sum::<usize>() <= max_depth {
        return None;
    }
    let (mut depth, mut values, mut in_string, mut escaped) = (0_usize, 0, false, false);
    for byte in json {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'[' | b'{' => (depth, values) = (depth + 1, values + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => values += 1,
            _ => {}
        }
        if depth > max_depth {
            return Some(format!("it nests deeper than the limit of {max_depth} levels"));
        } else if values > max_values {
            return Some(format!("it has more than the limit of {max_values} values"));
        }
    }
    None
}
