//! Responses, and writing them. The fields that every stateless result must have are chosen here, and only here.

use mcp_protocol::{
    Feature, Revision,
    jsonrpc::{
        ErrorObject, RequestId,
        write::{CommonFields, Envelope, Failure, ResultMeta},
    },
    meta::SERVER_INFO,
};
use serde_json::value::RawValue;

use crate::{
    Error, Reply,
    panic::{BoxFuture, catch_panic},
};

/// The greatest integer that JavaScript holds exactly.
const MAX_TTL_MS: u128 = (1 << 53) - 1;

/// What became of a frame, or of one request.
pub(crate) enum Dispatched<T> {
    /// It needs no answer.
    Accepted,
    /// This is its answer.
    Done(T),
    /// Its answer will come, unless it is cancelled.
    Pending(BoxFuture<Option<T>>),
}

impl<T: 'static> Dispatched<T> {
    /// A request that was cancelled gets no answer.
    pub(super) fn cancelled() -> Self {
        Self::Pending(Box::pin(async { None }))
    }

    pub(super) fn map<U: 'static>(self, wrap: fn(T) -> U) -> Dispatched<U> {
        match self {
            Self::Accepted => Dispatched::Accepted,
            Self::Done(answer) => Dispatched::Done(wrap(answer)),
            Self::Pending(answer) => {
                Dispatched::Pending(Box::pin(async move { answer.await.map(wrap) }))
            }
        }
    }
}

/// The answer to one frame.
pub(crate) enum Outgoing {
    One(Response),
    Batch(Vec<Response>),
}

impl Outgoing {
    /// Appends the frame, without a line end.
    pub(crate) fn write(self, server_info: &RawValue, out: &mut Vec<u8>) {
        match self {
            Self::One(response) => response.write(server_info, out),
            Self::Batch(responses) => {
                out.push(b'[');
                for (index, response) in responses.into_iter().enumerate() {
                    if index > 0 {
                        out.push(b',');
                    }
                    response.write(server_info, out);
                }
                out.push(b']');
            }
        }
    }
}

/// The answer to one request.
pub(crate) struct Response {
    pub(crate) revision: Revision,
    outcome: Outcome,
}

enum Outcome {
    Result {
        id: RequestId,
        reply: Reply,
    },
    /// The handler failed.
    Error {
        id: RequestId,
        error: ErrorObject,
    },
    /// The request was turned away before any handler saw it.
    Refusal {
        id: Option<RequestId>,
        error: ErrorObject,
    },
}

impl Response {
    pub(super) fn result(id: RequestId, revision: Revision, reply: Reply) -> Self {
        Self { revision, outcome: Outcome::Result { id, reply } }
    }

    pub(super) fn error(id: RequestId, revision: Revision, error: ErrorObject) -> Self {
        Self { revision, outcome: Outcome::Error { id, error } }
    }

    pub(super) fn refusal(id: Option<RequestId>, revision: Revision, error: ErrorObject) -> Self {
        Self { revision, outcome: Outcome::Refusal { id, error } }
    }

    #[cfg(feature = "http")]
    pub(crate) fn error_object(&self) -> Option<&ErrorObject> {
        match &self.outcome {
            Outcome::Result { .. } => None,
            Outcome::Error { error, .. } | Outcome::Refusal { error, .. } => Some(error),
        }
    }

    #[cfg(feature = "http")]
    pub(crate) fn is_refusal(&self) -> bool {
        matches!(self.outcome, Outcome::Refusal { .. })
    }

    fn write(self, server_info: &RawValue, out: &mut Vec<u8>) {
        let revision = self.revision;
        match self.outcome {
            Outcome::Result { id, reply } => {
                let start = out.len();
                let written = catch_panic(|| write_result(&id, reply, revision, server_info, out));
                if let Err(error) = written {
                    out.truncate(start);
                    write_error(Some(&id), &error.into_wire("", revision), revision, out);
                }
            }
            Outcome::Error { id, error } => write_error(Some(&id), &error, revision, out),
            Outcome::Refusal { id, error } => write_error(id.as_ref(), &error, revision, out),
        }
    }
}

fn write_error(id: Option<&RequestId>, error: &ErrorObject, revision: Revision, out: &mut Vec<u8>) {
    // Plain data into memory: this cannot fail.
    let _ = serde_json::to_writer(out, &Failure::new(id, error, revision));
}

fn write_result(
    id: &RequestId,
    mut reply: Reply,
    revision: Revision,
    server_info: &RawValue,
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    if !reply.is_complete() && !revision.has(Feature::ResultTypes) {
        let result_type = reply.result_type;
        return Err(Error::internal(format_args!(
            "{revision} cannot take a `{result_type}` result"
        )));
    }
    if let Some(meta) = &mut reply.meta {
        // The server's name is not a handler's to give.
        meta.shift_remove(SERVER_INFO);
    }
    let own_meta = reply.meta.as_deref();

    let fields = if revision.has(Feature::Handshake) {
        let meta = own_meta.map(|own| ResultMeta { other: Some(own), server_info: None });
        CommonFields { meta, ..CommonFields::default() }
    } else {
        CommonFields {
            result_type: Some(reply.result_type),
            ttl_ms: reply.cache.map(|cache| cache.ttl.as_millis().min(MAX_TTL_MS)),
            cache_scope: reply.cache.map(|cache| cache.scope),
            meta: Some(ResultMeta { other: own_meta, server_info: Some(server_info) }),
        }
    };

    let written = reply.body.encode_in(&Envelope { id, revision, fields }, out);
    written.map_err(|why| Error::internal(format_args!("a result must be a JSON object: {why}")))
}
