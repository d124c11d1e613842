//! Writing a response. The fields that every stateless result must have are added here, and only here.

use mcp_protocol::{
    CacheScope, Feature, Revision,
    jsonrpc::{ErrorObject, RequestId, write::Failure},
    meta::SERVER_INFO,
};

use crate::{Error, Reply, Server, task::contain};

/// The answer to one frame.
pub(crate) enum Outgoing {
    One(Response),
    Batch(Vec<Response>),
}

/// The answer to one request.
pub(crate) struct Response {
    id: Option<RequestId>,
    pub(crate) revision: Revision,
    pub(crate) outcome: Result<Reply, ErrorObject>,
    /// Whether the request was turned away before any handler saw it.
    #[cfg_attr(not(feature = "http"), allow(dead_code))]
    pub(crate) refused: bool,
}

impl Outgoing {
    /// Appends the frame, without a line end.
    pub(crate) fn write(self, server: &Server, out: &mut Vec<u8>) {
        match self {
            Self::One(response) => response.write(server, out),
            Self::Batch(responses) => {
                for (index, response) in responses.into_iter().enumerate() {
                    out.push(if index == 0 { b'[' } else { b',' });
                    response.write(server, out);
                }
                out.push(b']');
            }
        }
    }
}

impl Response {
    pub(super) fn result(id: RequestId, revision: Revision, reply: Reply) -> Self {
        Self { id: Some(id), revision, outcome: Ok(reply), refused: false }
    }

    pub(super) fn error(id: Option<RequestId>, revision: Revision, error: ErrorObject) -> Self {
        Self { id, revision, outcome: Err(error), refused: false }
    }

    pub(crate) fn refusal(id: Option<RequestId>, revision: Revision, error: ErrorObject) -> Self {
        Self { refused: true, ..Self::error(id, revision, error) }
    }

    fn write(self, server: &Server, out: &mut Vec<u8>) {
        let Self { id, revision, outcome, .. } = self;
        let start = out.len();
        let written = outcome.and_then(|reply| {
            let written = contain(|| write_result(id.as_ref(), reply, revision, server, out));
            written.map_err(|error| error.into_wire("", revision))
        });
        if let Err(error) = written {
            out.truncate(start);
            // Plain data into memory: this cannot fail.
            let _ = serde_json::to_writer(out, &Failure::new(id.as_ref(), &error, revision));
        }
    }
}

fn write_result(
    id: Option<&RequestId>,
    mut reply: Reply,
    revision: Revision,
    server: &Server,
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    out.extend_from_slice(br#"{"jsonrpc":"2.0","id":"#);
    serde_json::to_writer(&mut *out, &id)?;
    out.extend_from_slice(br#","result":"#);
    reply.body.encode(revision, out).map_err(Error::internal)?;
    // The result's object is opened again, so that no result type needs these fields itself.
    if out.pop() != Some(b'}') {
        return Err(Error::internal("a result must be a JSON object"));
    }

    let stateless = !revision.has(Feature::Handshake);
    if stateless {
        let kind = if reply.complete {
            r#""resultType":"complete""#
        } else {
            r#""resultType":"input_required""#
        };
        member(out, kind);
        if let Some(cache) = reply.cache {
            member(out, r#""ttlMs":"#);
            // The greatest integer that JavaScript holds exactly.
            serde_json::to_writer(&mut *out, &cache.ttl.as_millis().min((1 << 53) - 1))?;
            let is_public = cache.scope == CacheScope::Public;
            member(
                out,
                if is_public { r#""cacheScope":"public""# } else { r#""cacheScope":"private""# },
            );
        }
    }
    if stateless || reply.meta.is_some() {
        member(out, r#""_meta":{"#);
        for (key, value) in
            reply.meta.iter().flat_map(|meta| meta.iter()).filter(|(key, _)| *key != SERVER_INFO)
        {
            member(out, "");
            serde_json::to_writer(&mut *out, key)?;
            out.push(b':');
            serde_json::to_writer(&mut *out, value)?;
        }
        if stateless {
            member(out, &server.0.signature);
        }
        out.push(b'}');
    }
    out.extend_from_slice(b"}}");
    Ok(())
}

/// Starts the next member of the object that is open.
fn member(out: &mut Vec<u8>, text: &str) {
    if out.last() != Some(&b'{') {
        out.push(b',');
    }
    out.extend_from_slice(text.as_bytes());
}
