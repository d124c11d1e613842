//! Asking in the handshake era: each question is a request from server to client.

use mcp_protocol::{
    Notification,
    elicitation::Mode,
    input::InputRequest,
    jsonrpc::{RequestId, write},
    lifecycle::Cancelled,
};
use serde_json::json;

use super::interview::{Open, Recorded};
use crate::{
    Error, ErrorKind,
    dispatch::{Call, Link},
};

/// Sends the open questions, and records their answers.
pub(crate) async fn ask_now(call: &Call) -> Result<(), Error> {
    let (link, limits) = (&*call.link, &call.link.server.0.limits);
    let round = call.interview.lock().next_round(limits.question_rounds)?;
    link.gate.step_aside(&mut call.slot.lock())?;
    link.outbox.room().await;

    let mut waiting = Vec::new();
    for (key, Open { fingerprint, mut request }) in round {
        if let InputRequest::Elicit(question) = &mut request
            && question.mode == Some(Mode::Url)
        {
            question.elicitation_id = Some(elicitation_id()?);
        }
        let (id, answer) = link.session.expect_answer();
        let envelope = json!({ "jsonrpc": "2.0", "id": id });
        link.outbox.send(&write::Merged { first: envelope, second: request });
        waiting.push((key, fingerprint, answer, Withdraw { link, id }));
    }

    let gather = async {
        for (key, fingerprint, answer, _withdraw) in waiting {
            let answer = answer.await.map_err(Error::internal)?.map_err(|error| error.message);
            let mut interview = call.interview.lock();
            interview.unused.insert(key.clone());
            interview.answers.insert(key, Recorded { question: Some(fingerprint), answer });
        }
        Ok(())
    };
    tokio::select! {
        biased;
        gathered = gather => gathered,
        () = link.gate.closing.cancelled() => {
            Err(Error::failed("The connection is closing with a question unanswered, so nothing was done."))
        }
        () = tokio::time::sleep(limits.answer_timeout) => {
            let message = format!("No answer came within the limit of {:?}, so nothing was done.", limits.answer_timeout);
            Err(Error::new(ErrorKind::TimedOut, message))
        }
    }
}

/// The spec wants it unique in the server, which being random it is across sessions, restarts and replicas.
fn elicitation_id() -> Result<String, Error> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Takes a question back if it is dropped unanswered, so that the host can close its dialog.
struct Withdraw<'a> {
    link: &'a Link,
    id: RequestId,
}

impl Drop for Withdraw<'_> {
    fn drop(&mut self) {
        if self.link.session.forget_question(&self.id) {
            let params = Cancelled::new(self.id.clone());
            self.link.outbox.send(&write::Call { id: None, method: Cancelled::NAME, params });
        }
    }
}
