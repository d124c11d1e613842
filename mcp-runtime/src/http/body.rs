//! The body of a response: whole, or a stream of server-sent events.

use std::{
    convert::Infallible,
    fmt,
    pin::Pin,
    task::{self, Poll},
};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream::BoxStream};
use http::{HeaderValue, StatusCode, header};
use http_body::{Frame, SizeHint};

use super::{Response, crowd::Active};

/// The body of an [`Endpoint`](super::Endpoint)'s response.
pub struct Body(Kind, Option<Active>);

enum Kind {
    Whole(Bytes),
    Events(BoxStream<'static, Bytes>),
}

impl Body {
    fn of(kind: Kind) -> Self {
        Self(kind, None)
    }

    /// Keeps its connection from counting as idle until hyper has taken all of it.
    pub(super) fn holding(mut self, active: Active) -> Self {
        self.1 = Some(active);
        self
    }

    pub(super) fn empty(status: StatusCode) -> Response {
        let mut response = Response::new(Self::of(Kind::Whole(Bytes::new())));
        *response.status_mut() = status;
        response
    }

    pub(super) fn text(text: String) -> Self {
        Self::of(Kind::Whole(text.into()))
    }

    /// Ends a stream of events at `end`.
    #[cfg(feature = "auth")]
    pub(super) fn until(self, end: impl Future<Output = ()> + Send + 'static) -> Self {
        match self.0 {
            Kind::Events(events) => Self(Kind::Events(events.take_until(end).boxed()), self.1),
            Kind::Whole(_) => self,
        }
    }

    pub(super) fn json(status: StatusCode, json: Vec<u8>) -> Response {
        let mut response = Self::empty(status).map(|_| Self::of(Kind::Whole(json.into())));
        response
            .headers_mut()
            .insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
        response
    }

    /// An event for each line in `chunks`. An empty chunk is a comment, which keeps the connection alive.
    pub(super) fn events(chunks: impl Stream<Item = Vec<u8>> + Send + 'static) -> Response {
        let mut response =
            Response::new(Self::of(Kind::Events(chunks.map(|lines| events(&lines)).boxed())));
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("text/event-stream"));
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache, no-transform"));
        // Without this, nginx holds events back until it has a buffer full.
        headers.insert("x-accel-buffering", HeaderValue::from_static("no"));
        response
    }
}

fn events(lines: &[u8]) -> Bytes {
    if lines.is_empty() {
        return Bytes::from_static(b": keep-alive\n\n");
    }
    let mut events = Vec::with_capacity(lines.len() + 64);
    for line in lines.split_inclusive(|byte| *byte == b'\n') {
        events.extend_from_slice(b"event: message\ndata: ");
        events.extend_from_slice(line);
        events.push(b'\n');
    }
    events.into()
}

impl http_body::Body for Body {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut task::Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let chunk = match &mut self.0 {
            Kind::Whole(bytes) => {
                Poll::Ready(Some(std::mem::take(bytes)).filter(|it| !it.is_empty()))
            }
            Kind::Events(events) => events.poll_next_unpin(cx),
        };
        chunk.map(|chunk| chunk.map(|bytes| Ok(Frame::data(bytes))))
    }

    fn is_end_stream(&self) -> bool {
        matches!(&self.0, Kind::Whole(bytes) if bytes.is_empty())
    }

    fn size_hint(&self) -> SizeHint {
        match &self.0 {
            Kind::Whole(bytes) => SizeHint::with_exact(bytes.len() as u64),
            Kind::Events(_) => SizeHint::new(),
        }
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Body").finish_non_exhaustive()
    }
}
