//! Routing a question to the seat that can answer it, in either era.

use std::time::Duration;

use mcp_protocol::{
    Application, Decider, Downgrade, Empty, Model, User,
    input::InputRequest,
    jsonrpc::{ErrorObject, code},
};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::{ANSWER_TIMEOUT, Answers, Queue};
use crate::connection::Connection;

/// Puts a question to its seat. The error says why there is no answer.
pub(crate) async fn ask(
    connection: &Connection,
    question: InputRequest,
) -> Result<Value, ErrorObject> {
    match question {
        InputRequest::Elicit(question) => ask_seat::<User>(connection, question).await,
        InputRequest::Sample(question) => {
            if question.tools.is_some() || question.tool_choice.is_some() {
                let message = "this host does not sample with tools";
                return Err(ErrorObject::new(code::INVALID_PARAMS, message));
            }
            ask_seat::<Model>(connection, *question).await
        }
        InputRequest::ListRoots(_) => ask_seat::<Application>(connection, Empty {}).await,
        _ => Err(ErrorObject::new(code::METHOD_NOT_FOUND, "it is of an unknown kind")),
    }
}

async fn ask_seat<D: Answers>(
    connection: &Connection,
    question: D::Question,
) -> Result<Value, ErrorObject> {
    let options = &connection.options;
    let is_declared = D::CAPABILITIES.iter().all(|path| options.capabilities.has(path));
    if !is_declared {
        // The spec has its own code for an elicitation in a mode that was not declared.
        let is_elicitation = D::NAME == User::NAME;
        let code = if is_elicitation { code::INVALID_PARAMS } else { code::METHOD_NOT_FOUND };
        return Err(ErrorObject::new(code, format!("the {}'s seat takes none", D::NAME)));
    }
    let queue = D::queue(&connection.questions);
    let answered = wait_for_answer(queue, question, options.timeout).await;
    let mut answer = answered.map_err(|reason| ErrorObject::new(code::INTERNAL_ERROR, reason))?;
    answer.downgrade(connection.revision());
    Ok(json!(answer))
}

/// A person may take long to answer. But a queue that nobody has read by `reader_timeout` shows a
/// mistake in the host, so that is reported without the long wait.
async fn wait_for_answer<D: Answers>(
    queue: &Queue<D>,
    question: D::Question,
    reader_timeout: Duration,
) -> Result<D::Answer, String> {
    let has_no_reader = async {
        sleep(reader_timeout).await;
        !queue.has_reader()
    };
    tokio::select! {
        answered = timeout(ANSWER_TIMEOUT, queue.ask(question)) => match answered {
            Ok(Some(answer)) => Ok(answer),
            Ok(None) | Err(_) => Err(format!("the {} gave no answer", D::NAME)),
        },
        true = has_no_reader => {
            Err(format!("nobody calls `next_question` on the {}'s seat", D::NAME))
        }
    }
}
