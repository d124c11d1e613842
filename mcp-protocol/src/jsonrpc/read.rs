//! From the bytes of a frame to a message, in one pass.

use std::borrow::Cow;

use serde::{Deserialize, de::IgnoredAny};

use super::{
    ErrorObject, Fields, Raw, RequestId, code,
    scan::{DEEPEST, Scanner, Stop},
};

/// One line of stdio, or one HTTP body.
#[derive(Debug)]
pub enum Frame<'a> {
    /// A single message.
    Message(Message<'a>),
    /// A batch. Each item is for [`Message::of_batch`], since one may be malformed while the rest are not.
    Batch(Vec<Raw<'a>>),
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
    pub outcome: Result<Raw<'a>, ErrorObject>,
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
        let (text, max_depth) =
            (text.strip_prefix('\u{feff}').unwrap_or(text), max_depth.min(DEEPEST));
        let mut scanner = Scanner::new(text, max_depth, max_values);
        let (mut envelope, mut batch) = (Envelope::default(), None);
        let scanned = if scanner.peek() == Some(b'[') {
            let items = batch.insert(Vec::new());
            scanner.array(|scanner| raw(scanner, text).map(|item| items.push(item)))
        } else {
            envelope.scan(&mut scanner, text)
        };
        let why = match scanned {
            Ok(()) if scanner.peek().is_none() => {
                return batch
                    .map_or_else(|| envelope.open().map(Self::Message), |it| Ok(Self::Batch(it)));
            }
            Ok(()) | Err(Stop::Syntax) => {
                let error = serde_json::from_str::<IgnoredAny>(text).err();
                return Err(not_json(error.map(|it| it.to_string()).unwrap_or_default()));
            }
            Err(Stop::Reserved) => "a member has a name that the JSON parser reserves".to_owned(),
            Err(Stop::TooDeep) => format!("it nests deeper than the limit of {max_depth} levels"),
            Err(Stop::TooMany) => format!("it has more than the limit of {max_values} values"),
        };
        // The id may come after the place where the scan stopped. serde skips to it, and takes no stack for that.
        let request = serde_json::from_str::<OnlyId>(text).ok().filter(|_| batch.is_none());
        Err(invalid(request.map(|it| it.id), &why))
    }
}

impl<'a> Message<'a> {
    /// Reads an item of a batch.
    pub fn of_batch(item: Raw<'a>) -> Result<Self, Malformed> {
        let mut envelope = Envelope::default();
        let scanned = envelope.scan(&mut Scanner::new(item.0, DEEPEST, usize::MAX), item.0);
        scanned.map_err(|_| invalid(None, "it nests too deep")).and_then(|()| envelope.open())
    }
}

#[derive(Deserialize)]
struct OnlyId {
    id: RequestId,
    #[serde(rename = "method")]
    _is_request: IgnoredAny,
}

/// A message's members, of whatever kinds they came in.
#[derive(Default)]
struct Envelope<'a> {
    is_object: bool,
    has_repeats: bool,
    jsonrpc: Option<Raw<'a>>,
    id: Option<Raw<'a>>,
    method: Option<Raw<'a>>,
    params: Option<Fields<'a>>,
    /// `params`, if they are no object.
    odd_params: Option<Raw<'a>>,
    result: Option<Raw<'a>>,
    error: Option<Raw<'a>>,
}

impl<'a> Envelope<'a> {
    fn scan(&mut self, scanner: &mut Scanner<'_>, text: &'a str) -> Result<(), Stop> {
        self.is_object = scanner.peek() == Some(b'{');
        if !self.is_object {
            return scanner.value().map(drop);
        }
        scanner.object(|scanner, name| {
            let place = match &*name.read(text) {
                b"params" if scanner.peek() == Some(b'{') => {
                    self.has_repeats |= self.params.replace(Fields::scan(scanner, text)?).is_some();
                    return Ok(());
                }
                b"params" => &mut self.odd_params,
                b"jsonrpc" => &mut self.jsonrpc,
                b"id" => &mut self.id,
                b"method" => &mut self.method,
                b"result" => &mut self.result,
                b"error" => &mut self.error,
                _ => &mut None,
            };
            self.has_repeats |= place.replace(raw(scanner, text)?).is_some();
            Ok(())
        })
    }

    fn open(self) -> Result<Message<'a>, Malformed> {
        let id = self.id.and_then(RequestId::read);
        if !self.is_object {
            return Err(invalid(None, "a message must be a JSON object"));
        } else if self.jsonrpc != Some(Raw(r#""2.0""#))
            && self.jsonrpc.and_then(Raw::text).as_deref() != Some("2.0")
        {
            return Err(invalid(id, r#"`jsonrpc` must be "2.0""#));
        }
        let Some(method) = self.method.and_then(Raw::unless_null) else {
            // An answer is never answered, however it looks: two peers would go on for ever.
            let unreadable = |_| ErrorObject::new(code::INTERNAL_ERROR, "unreadable error");
            let outcome = match (self.error.and_then(Raw::unless_null), self.result) {
                (Some(error), _) => Err(error.decode().unwrap_or_else(unreadable)),
                (None, Some(result)) => Ok(result),
                (None, None) => return Err(invalid(id, "it has no `method`")),
            };
            return Ok(Message::Response(Response { id, outcome }));
        };
        let Some(method) = method.text() else {
            return Err(invalid(id, "`method` must be a string"));
        };
        let has_repeats = self.has_repeats || self.params.is_some() && self.odd_params.is_some();
        let params = self.params.filter(|_| !has_repeats).unwrap_or_default();
        match id {
            // Nor is a notification answered. If its parameters are broken it has none, and will do nothing.
            None if self.id.is_none() => Ok(Message::Notification { method, params }),
            None => Err(invalid(None, "`id` must be an integer, or a string of up to 1024 bytes")),
            Some(_) if has_repeats => Err(invalid(id, "a member appears twice")),
            Some(_) if self.odd_params.and_then(Raw::unless_null).is_some() => Err(Malformed {
                id,
                error: ErrorObject::new(code::INVALID_PARAMS, "`params` must be an object"),
            }),
            Some(id) => Ok(Message::Request(Request { id, method, params })),
        }
    }
}

#[inline]
fn raw<'a>(scanner: &mut Scanner<'_>, text: &'a str) -> Result<Raw<'a>, Stop> {
    text.get(scanner.value()?).map(Raw).ok_or(Stop::Syntax)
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
