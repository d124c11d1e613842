//! Asking in the handshake era: each question is a request from server to client.

use std::time::Duration;

use mcp_protocol::{
    Notification,
    elicitation::Mode,
    input::InputRequest,
    jsonrpc::{RequestId, write},
    lifecycle::Cancelled,
};
use serde_json::json;
use tokio::sync::oneshot;

use super::{ConnectionState, call::Call, session::Answer};
use crate::{Error, ErrorKind};

/// A question on its way. If it is dropped unanswered it is taken back, so that the host can close its dialog.
struct SentQuestion<'a> {
    connection: &'a ConnectionState,
    id: RequestId,
    key: String,
    answer: oneshot::Receiver<Answer>,
}

/// Sends the open questions, and records their answers.
pub(super) async fn ask(call: &Call) -> Result<(), Error> {
    let connection = &call.connection;
    let limits = &call.server().limits;
    let round = call.questions.lock().next_round(limits.question_rounds)?;
    if let Some(slot) = &mut *call.slot.lock() {
        connection.dispatcher.concurrency.move_to_awaiting_answers(slot)?;
    }
    connection.outbox.wait_for_room().await;

    let mut sent = Vec::new();
    for (key, question) in round {
        sent.push(send(connection, key, question)?);
    }
    tokio::select! {
        biased;
        recorded = record_answers(call, sent) => recorded,
        () = connection.dispatcher.shutdown.closing.cancelled() => Err(closing()),
        () = tokio::time::sleep(limits.answer_timeout) => Err(timed_out(limits.answer_timeout)),
    }
}

fn send(
    connection: &ConnectionState,
    key: String,
    mut request: InputRequest,
) -> Result<SentQuestion<'_>, Error> {
    if let InputRequest::Elicit(elicit) = &mut request
        && elicit.mode == Some(Mode::Url)
    {
        elicit.elicitation_id = Some(elicitation_id()?);
    }
    let id = connection.session.next_request_id();
    let answer = connection.session.await_answer(&id);
    let envelope = json!({ "jsonrpc": "2.0", "id": id });
    connection.outbox.send(&write::Merged { first: envelope, second: request });
    Ok(SentQuestion { connection, id, key, answer })
}

async fn record_answers(call: &Call, sent: Vec<SentQuestion<'_>>) -> Result<(), Error> {
    for mut question in sent {
        let answer = (&mut question.answer).await.map_err(Error::internal)?;
        let answer = answer.map_err(|error| error.message);
        call.questions.lock().add_answer(question.key.clone(), answer);
    }
    Ok(())
}

impl Drop for SentQuestion<'_> {
    fn drop(&mut self) {
        let was_unanswered = self.connection.session.stop_awaiting(&self.id);
        if was_unanswered {
            self.connection.outbox.notify(Cancelled::NAME, &Cancelled::new(self.id.clone()));
        }
    }
}

/// The spec wants it unique in the server. A random one is, across sessions, restarts and replicas.
fn elicitation_id() -> Result<String, Error> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

fn closing() -> Error {
    Error::failed("The connection is closing with a question unanswered, so nothing was done.")
}

fn timed_out(limit: Duration) -> Error {
    let message = format!("No answer came within the limit of {limit:?}, so nothing was done.");
    Error::new(ErrorKind::TimedOut, message)
}
