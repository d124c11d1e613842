//! The way in: a frame is a request, a message that needs no answer, or a batch of those.

use std::sync::Arc;

use mcp_protocol::jsonrpc::{Frame, Message};

use super::{ConnectionState, Dispatched, Headers, Outgoing, batch, request};

/// Takes a frame of `size` bytes. This waits only while the server is at its limit of requests.
pub(crate) async fn receive(
    connection: &Arc<ConnectionState>,
    frame: &Frame<'_>,
    size: usize,
    headers: Option<&dyn Headers>,
) -> Dispatched<Outgoing> {
    match frame {
        Frame::Message(Message::Request(request)) => {
            request::dispatch(connection, request, size, headers).await.map(Outgoing::One)
        }
        Frame::Message(other) => {
            connection.receive_one_way(other);
            Dispatched::Accepted
        }
        // Boxed, so that every request need not carry room for a batch.
        Frame::Batch(items) => Box::pin(batch::dispatch(connection, items, headers)).await,
    }
}
