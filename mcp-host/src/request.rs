//! A seat's request from start to finish: its retries, the server's questions, and a list's pages.

use std::{collections::HashSet, pin::Pin, sync::Arc, time::Duration};

use mcp_protocol::{
    JsonObject, ListMethod, Method, PageParams,
    input::InputRequired,
    jsonrpc::code,
    meta::{RequestFields, ResultFields},
    tools::{CallTool, ListTools},
};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    connection::{Connection, Request},
    error::Error,
    questions::routing,
    session,
};

const MAX_QUESTION_ROUNDS: usize = 32;
const MAX_PAGES: usize = 10_000;

/// Sends a request, and decodes its result.
pub(crate) async fn send<M: Method>(
    connection: &Arc<Connection>,
    params: &M::Params,
) -> Result<M::Result, Error> {
    let result = send_until_complete::<M>(connection, params).await?;
    Ok(serde_json::from_value(result)?)
}

/// Follows a list's cursors to its last page.
pub(crate) async fn all_pages<M: ListMethod>(
    connection: &Arc<Connection>,
) -> Result<Vec<M::Item>, Error> {
    let mut items = Vec::new();
    let mut params = PageParams::default();
    let mut cursors = HashSet::new();
    loop {
        let mut page = send_until_complete::<M>(connection, &params).await?;
        if let Some(listed) = page.get_mut(M::FIELD) {
            let listed: Option<Vec<M::Item>> = serde_json::from_value(listed.take())?;
            items.extend(listed.unwrap_or_default());
        }
        let Some(cursor) = page["nextCursor"].as_str() else { return Ok(items) };
        let is_new = cursors.insert(cursor.to_owned());
        if !is_new || cursors.len() > MAX_PAGES {
            return Err(Error::Protocol(format!("the pages of `{}` do not end", M::NAME)));
        }
        params = params.cursor(cursor);
    }
}

/// In the stateless era a result may be questions. The request is then sent again with the answers.
async fn send_until_complete<M: Method>(
    connection: &Arc<Connection>,
    params: &M::Params,
) -> Result<Value, Error> {
    let mut request = Request::new(M::NAME, serde_json::to_value(params)?);
    request.subject = M::SUBJECT;
    for _ in 0..=MAX_QUESTION_ROUNDS {
        let mut result = exchange_with_retry::<M>(connection, &request).await?;
        connection.transport()?.inspect(M::NAME, &mut result);
        match result_type(&result) {
            ResultFields::COMPLETE => return Ok(result),
            ResultFields::INPUT_REQUIRED if M::MAY_ASK => {
                let questions = InputRequired::deserialize(result)?;
                request.fields = answer_all(connection, questions).await?;
            }
            other => {
                let message = format!("`{}` gave a result of the type `{other}`", M::NAME);
                return Err(Error::Protocol(message));
            }
        }
    }
    Err(Error::Protocol(format!("it was still asking after {MAX_QUESTION_ROUNDS} rounds")))
}

/// A result of the handshake era has no type, and is always complete.
fn result_type(result: &Value) -> &str {
    match &result["resultType"] {
        Value::Null => ResultFields::COMPLETE,
        Value::String(name) => name,
        _ => "?",
    }
}

async fn answer_all(
    connection: &Connection,
    questions: InputRequired,
) -> Result<RequestFields, Error> {
    let mut answers = JsonObject::new();
    for (key, question) in questions.input_requests.unwrap_or_default() {
        let answered = routing::ask(connection, question).await;
        let answer = answered.map_err(|error| Error::Unanswered(error.message))?;
        answers.insert(key, answer);
    }
    let mut fields = RequestFields::default();
    if !answers.is_empty() {
        fields.input_responses = Some(answers);
    }
    fields.request_state = questions.request_state;
    Ok(fields)
}

/// Sends a request once more after the two kinds of failure for which that is safe and may help.
async fn exchange_with_retry<M: Method>(
    connection: &Arc<Connection>,
    request: &Request,
) -> Result<Value, Error> {
    let error = match session::exchange(connection, request).await {
        Ok(result) => return Ok(result),
        Err(error) => error,
    };
    if M::NAME == CallTool::NAME && is_header_mismatch(&error) {
        // The transport learns from the list of tools which arguments go into headers.
        refresh_tools(connection).await?;
    } else if M::CACHEABLE && error.is_connection_failure() {
        // What may be cached has no effects, so it is safe to ask for again.
        let delay = requested_delay(connection, &error);
        if delay > connection.options.timeout {
            return Err(error);
        }
        tokio::time::sleep(delay).await;
    } else {
        return Err(error);
    }
    session::exchange(connection, request).await
}

fn is_header_mismatch(error: &Error) -> bool {
    matches!(error, Error::Server(error) if error.code == code::HEADER_MISMATCH)
}

/// In the handshake era the server says how long to wait after a stream breaks.
fn requested_delay(connection: &Connection, error: &Error) -> Duration {
    if !connection.has_handshake() {
        return Duration::ZERO;
    }
    connection.retry_delay_after(error).unwrap_or_default()
}

/// The future is boxed because it is recursive: listing is itself a request.
fn refresh_tools(
    connection: &Arc<Connection>,
) -> Pin<Box<dyn Future<Output = Result<(), Error>> + Send + '_>> {
    Box::pin(async {
        all_pages::<ListTools>(connection).await?;
        Ok(())
    })
}
