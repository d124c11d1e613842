//! What a request knows of the connection that it came on.

use std::{any::Any, sync::Arc};

use mcp_protocol::{
    JsonObject, Notification,
    jsonrpc::{Malformed, Message},
    lifecycle::Cancelled,
};

use super::{Dispatcher, Outbox, Quota, Response, ServerState, session::Session};
use crate::{Identity, changes::Subscriber};

/// A way to one client: a stdio connection, or one HTTP exchange.
pub(crate) struct ConnectionState {
    pub(crate) dispatcher: Arc<Dispatcher>,
    pub(crate) identity: Identity,
    pub(crate) session: Arc<Session>,
    pub(crate) quota: Arc<Quota>,
    pub(crate) channel: Channel,
    pub(crate) outbox: Outbox,
    /// What the transport lets handlers see, such as the head of an HTTP request.
    pub(crate) transport_data: Option<Arc<dyn Any + Send + Sync>>,
}

/// What a connection can carry to the client. Each can carry all that the one before it can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "http"), allow(dead_code))]
pub(crate) enum Channel {
    /// One response.
    Response,
    /// Notifications before it.
    Notifications,
    /// Requests from the server, whose answers find their way back.
    Requests,
    /// All of that for many requests, on one stream.
    Multiplexed,
}

impl ConnectionState {
    pub(crate) fn server(&self) -> &ServerState {
        &self.dispatcher.server
    }

    /// The session as a subscriber to changes, which it is in the handshake era.
    pub(crate) fn subscriber(&self) -> &Subscriber {
        self.session.subscriber(&self.identity)
    }

    /// The answer to a frame that is no message.
    pub(crate) fn refuse(&self, malformed: Malformed) -> Response {
        tracing::debug!(error = %malformed.error, "refused a frame");
        Response::refusal(malformed.id, self.session.revision(), malformed.error)
    }

    /// Takes a message that needs no answer. Of the notifications, only a cancellation means anything to a server.
    pub(super) fn receive_one_way(&self, message: &Message<'_>) {
        match message {
            Message::Response(answer) => self.session.receive_answer(answer),
            Message::Notification { method, params } if method == Cancelled::NAME => {
                if let Ok(cancelled) = params.raw().decode() {
                    self.cancel(&cancelled);
                }
            }
            _ => {}
        }
    }

    fn cancel(&self, cancelled: &Cancelled) {
        tracing::debug!(id = %cancelled.request_id, reason = cancelled.reason, "cancelled");
        let was_running = self.session.running.cancel(&cancelled.request_id);
        if was_running {
            self.dispatcher.concurrency.expect_a_free_slot();
        }
    }

    /// Hands `send` each notification that is due to `subscriber`, as fast as the client reads. It never returns.
    pub(crate) async fn deliver_changes(
        &self,
        subscriber: &Subscriber,
        send: impl Fn(&str, JsonObject),
    ) {
        let mailbox = subscriber.mailbox();
        loop {
            self.outbox.wait_for_room().await;
            for (method, params) in mailbox.take_all() {
                send(method, params);
            }
            mailbox.posted().await;
        }
    }
}
