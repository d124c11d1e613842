//! The three kinds of JSON-RPC message, and telling which one an object is.

use std::borrow::Cow;

use super::{
    ErrorObject, Fields, Raw, RequestId, code,
    scan::{MAX_DEPTH, ScanError, Scanner},
};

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

impl Malformed {
    pub(super) fn invalid_request(id: Option<RequestId>, why: &str) -> Self {
        let error = ErrorObject::new(code::INVALID_REQUEST, format!("Invalid request: {why}"));
        Self { id, error }
    }
}

impl<'a> Message<'a> {
    /// Reads an item of a batch.
    pub fn of_batch(item: Raw<'a>) -> Result<Self, Malformed> {
        let mut scanner = Scanner::new(item.json(), MAX_DEPTH, usize::MAX);
        let mut members = Members::default();
        match members.scan(&mut scanner) {
            Ok(()) => members.into_message(),
            Err(_) => Err(Malformed::invalid_request(None, "it nests too deep")),
        }
    }
}

/// The members that a message can have, of whatever types they came in.
#[derive(Default)]
pub(super) struct Members<'a> {
    is_object: bool,
    has_duplicates: bool,
    jsonrpc: Option<Raw<'a>>,
    id: Option<Raw<'a>>,
    method: Option<Raw<'a>>,
    params: Option<Fields<'a>>,
    non_object_params: Option<Raw<'a>>,
    result: Option<Raw<'a>>,
    error: Option<Raw<'a>>,
}

impl<'a> Members<'a> {
    /// Takes the members of the value that comes next.
    pub(super) fn scan(&mut self, scanner: &mut Scanner<'a>) -> Result<(), ScanError> {
        self.is_object = scanner.peek() == Some(b'{');
        if !self.is_object {
            return scanner.skip_value();
        }
        scanner.object(|scanner, key| {
            let name = scanner.read_key(&key);
            self.scan_member(&name, scanner)
        })
    }

    fn scan_member(&mut self, name: &[u8], scanner: &mut Scanner<'a>) -> Result<(), ScanError> {
        if name == b"params" && scanner.peek() == Some(b'{') {
            self.has_duplicates |= self.params.is_some();
            self.params = Some(Fields::scan(scanner)?);
            return Ok(());
        }
        let member = match name {
            b"jsonrpc" => &mut self.jsonrpc,
            b"id" => &mut self.id,
            b"method" => &mut self.method,
            b"params" => &mut self.non_object_params,
            b"result" => &mut self.result,
            b"error" => &mut self.error,
            _ => return scanner.skip_value(),
        };
        self.has_duplicates |= member.is_some();
        *member = Some(Raw::scan(scanner)?);
        Ok(())
    }

    /// A message with no `method` is a response, and one with no `id` a notification.
    pub(super) fn into_message(self) -> Result<Message<'a>, Malformed> {
        if !self.is_object {
            return Err(Malformed::invalid_request(None, "a message must be a JSON object"));
        }
        let id: Option<RequestId> = self.id.and_then(|id| id.decode().ok());
        if self.jsonrpc.and_then(Raw::text).as_deref() != Some("2.0") {
            return Err(Malformed::invalid_request(id, r#"`jsonrpc` must be "2.0""#));
        }
        let Some(method) = self.method.and_then(Raw::unless_null) else {
            return self.into_response(id);
        };
        let Some(method) = method.text() else {
            return Err(Malformed::invalid_request(id, "`method` must be a string"));
        };

        let has_params_twice = self.params.is_some() && self.non_object_params.is_some();
        let has_duplicates = self.has_duplicates || has_params_twice;
        let params = self.params.unwrap_or_default();
        if self.id.is_none() {
            // A notification is never answered. If its parameters are broken it has none, and will do nothing.
            let params = if has_duplicates { Fields::default() } else { params };
            return Ok(Message::Notification { method, params });
        }

        let Some(id) = id else {
            let why = "`id` must be an integer, or a string of up to 1024 bytes";
            return Err(Malformed::invalid_request(None, why));
        };
        if has_duplicates {
            return Err(Malformed::invalid_request(Some(id), "a member appears twice"));
        }
        if self.non_object_params.and_then(Raw::unless_null).is_some() {
            let error = ErrorObject::new(code::INVALID_PARAMS, "`params` must be an object");
            return Err(Malformed { id: Some(id), error });
        }
        Ok(Message::Request(Request { id, method, params }))
    }

    /// A response is never answered, however it looks: two peers would go on for ever.
    fn into_response(self, id: Option<RequestId>) -> Result<Message<'a>, Malformed> {
        let unreadable = |_| ErrorObject::new(code::INTERNAL_ERROR, "unreadable error");
        let outcome = match (self.error.and_then(Raw::unless_null), self.result) {
            (Some(error), _) => Err(error.decode().unwrap_or_else(unreadable)),
            (None, Some(result)) => Ok(result),
            (None, None) => return Err(Malformed::invalid_request(id, "it has no `method`")),
        };
        Ok(Message::Response(Response { id, outcome }))
    }
}
