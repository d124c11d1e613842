//! Dispatching what the server sends: responses, notifications, and requests of its own.

use std::sync::Arc;

use mcp_protocol::{
    Method,
    input::InputRequest,
    jsonrpc::{ErrorObject, Frame, Message, Request, RequestId, Response, code, write},
    lifecycle::{Cancelled, Ping},
    reporting::Progress,
};
use serde_json::{Value, json};

use crate::{
    connection::Connection,
    error::Error,
    notices::Notice,
    options::Direction,
    questions::{MAX_OPEN_QUESTIONS, routing},
};

/// serde_json decodes no deeper than this anyway.
const MAX_NESTING: usize = 128;

const QUESTION_METHODS: [&str; 3] = ["elicitation/create", "roots/list", "sampling/createMessage"];

/// Takes a frame from the transport. One that is no message is skipped: servers do print banners.
pub(crate) fn receive(connection: &Arc<Connection>, frame: &[u8]) {
    connection.tap(Direction::Received, frame);
    match Frame::parse(frame, MAX_NESTING, usize::MAX) {
        Ok(Frame::Message(message)) => dispatch(connection, message),
        Ok(Frame::Batch(items)) => {
            for item in items {
                if let Ok(message) = Message::of_batch(item) {
                    dispatch(connection, message);
                }
            }
        }
        Err(malformed) => tracing::warn!(error = %malformed.error, "passed over a frame"),
    }
}

fn dispatch(connection: &Arc<Connection>, message: Message<'_>) {
    match message {
        Message::Response(response) => on_response(connection, response),
        Message::Notification { method, params } => {
            let params = params.raw().decode().unwrap_or_default();
            on_notification(connection, Notice::new(method.into_owned(), params));
        }
        Message::Request(request) => on_request(connection, &request),
    }
}

fn on_response(connection: &Connection, response: Response<'_>) {
    let Some(id) = response.id else { return };
    let Some(pending) = connection.take_pending(&id) else { return };
    let outcome = match response.outcome {
        Ok(result) => result.decode().map_err(Error::from),
        Err(error) => Err(Error::Server(error)),
    };
    // The request's future may just have been dropped.
    let _ = pending.responder.send(outcome);
}

fn on_notification(connection: &Connection, notice: Notice) {
    if let Some(cancelled) = notice.decode::<Cancelled>() {
        if connection.has_handshake() {
            connection.server_requests.cancel(&cancelled.request_id);
        } else {
            // A stateless server has no requests of its own. This is how it ends a subscription.
            connection.take_pending(&cancelled.request_id);
        }
    }
    if let Some(progress) = notice.decode::<Progress>()
        && let Some(on_progress) = connection.progress_handler(&progress.progress_token)
    {
        on_progress(&progress);
    }
    connection.publish_notice(notice);
}

/// In the handshake era, a server sends its pings and its questions as requests.
fn on_request(connection: &Arc<Connection>, request: &Request<'_>) {
    // Open questions do not keep a ping from being answered.
    let is_ping = request.method == Ping::NAME;
    let max_open = if is_ping { 2 * MAX_OPEN_QUESTIONS } else { MAX_OPEN_QUESTIONS };
    if connection.has_handshake() {
        let method = request.method.to_string();
        let params = request.params.raw().decode().unwrap_or_default();
        let task = respond(Arc::clone(connection), request.id.clone(), method, params);
        let has_started = connection.server_requests.try_spawn(request.id.clone(), max_open, task);
        if has_started {
            return;
        }
    }
    tracing::warn!(method = %request.method, "passed over a request from the server");
}

async fn respond(connection: Arc<Connection>, id: RequestId, method: String, params: Value) {
    let outcome = answer(&connection, &method, params).await;
    connection.server_requests.finish(&id);
    let response = match &outcome {
        Ok(result) => json!(write::Success { id: &id, result }),
        Err(error) => json!(write::Failure::new(Some(&id), error, connection.revision())),
    };
    // If this fails, the server that asked is gone.
    let _ = connection.send(response, None, &connection.pauses).await;
}

async fn answer(
    connection: &Connection,
    method: &str,
    params: Value,
) -> Result<Value, ErrorObject> {
    if method == Ping::NAME {
        return Ok(json!({}));
    }
    let question = decode_question(method, params)?;
    // The request that caused the question stays open meanwhile.
    let _pause = connection.pauses.begin();
    routing::ask(connection, question).await
}

fn decode_question(method: &str, params: Value) -> Result<InputRequest, ErrorObject> {
    serde_json::from_value(json!({ "method": method, "params": params })).map_err(|error| {
        let is_known = QUESTION_METHODS.contains(&method);
        let code = if is_known { code::INVALID_PARAMS } else { code::METHOD_NOT_FOUND };
        ErrorObject::new(code, error.to_string())
    })
}
