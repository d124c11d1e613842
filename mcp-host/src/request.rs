//! A seat's request from start to finish: its retries, the server's questions, and a list's pages.

use std::{collections::HashSet, pin::Pin, sync::Arc, time::Duration};

use mcp_protocol::{
    JsonObject, ListMethod, Method, PageParams,
    input::{InputRequest, InputRequired},
    jsonrpc::code,
    meta::{RequestFields, ResultFields},
    tools::{CallTool, ListTools},
};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    connection::{Connection, Request},
    error::Error,
    options::RequestOptions,
    questions::routing,
    session,
};

const MAX_QUESTION_ROUNDS: usize = 32;
const MAX_PAGES: usize = 10_000;

/// What may be done about a request, beyond sending it once.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// The server may answer with questions.
    may_ask: bool,
    /// It has no effects, so it is safe to send again.
    may_repeat: bool,
}

impl Rules {
    /// For a method of which nothing is known but its name.
    pub(crate) const UNKNOWN_METHOD: Self = Self { may_ask: true, may_repeat: false };

    pub(crate) fn of<M: Method>() -> Self {
        Self { may_ask: M::MAY_ASK, may_repeat: M::REPEATABLE }
    }
}

/// The request for a method and its parameters.
pub(crate) fn encode<M: Method>(params: &M::Params) -> Result<Request, Error> {
    let mut request = Request::new(M::NAME, serde_json::to_value(params)?);
    request.subject = M::SUBJECT.map(str::to_owned);
    Ok(request)
}

/// Sends a request, and decodes its result.
pub(crate) async fn send<M: Method>(
    connection: &Arc<Connection>,
    request: Request,
) -> Result<M::Result, Error> {
    let result = send_until_answered(connection, request, Rules::of::<M>()).await?;
    Ok(serde_json::from_value(ensure_complete(M::NAME, result)?)?)
}

/// Follows a list's cursors to its last page, and returns the items as they came.
pub(crate) async fn all_pages<M: ListMethod>(
    connection: &Arc<Connection>,
    options: &RequestOptions,
) -> Result<Vec<Value>, Error> {
    let mut items = Vec::new();
    let mut params = PageParams::default();
    let mut cursors = HashSet::new();
    loop {
        let request = Request { options: options.clone(), ..encode::<M>(&params)? };
        let page = send_until_answered(connection, request, Rules::of::<M>()).await?;
        let mut page = ensure_complete(M::NAME, page)?;
        if let Some(listed) = page.get_mut(M::FIELD) {
            let listed: Option<Vec<Value>> = serde_json::from_value(listed.take())?;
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
pub(crate) async fn send_until_answered(
    connection: &Arc<Connection>,
    mut request: Request,
    rules: Rules,
) -> Result<Value, Error> {
    for _ in 0..=MAX_QUESTION_ROUNDS {
        let mut result = exchange_with_retry(connection, &request, rules).await?;
        connection.transport()?.inspect(&request.method, &mut result);
        #[cfg(feature = "validation")]
        if connection.options.checks_schemas && request.method == ListTools::NAME {
            connection.output_schemas.learn_from(&result);
        }
        if !rules.may_ask || result_type(&result) != ResultFields::INPUT_REQUIRED {
            return Ok(result);
        }
        let questions = InputRequired::deserialize(result)?;
        request.fields = answer_all(connection, questions).await?;
    }
    Err(Error::Protocol(format!("it was still asking after {MAX_QUESTION_ROUNDS} rounds")))
}

/// Fails if a `result` of `tool` does not fit that tool's `outputSchema`.
#[cfg(feature = "validation")]
pub(crate) async fn check_output(
    connection: &Arc<Connection>,
    tool: &str,
    result: &Value,
    options: &RequestOptions,
) -> Result<(), Error> {
    let schemas = &connection.output_schemas;
    if result["isError"] == true || schemas.check(tool, result) == Some(Ok(())) {
        return Ok(());
    }
    // The tool is new to this host, or its schema may have changed.
    refresh_tools(connection, options.clone()).await.map_err(|error| {
        Error::Protocol(format!("`{tool}` has run, but its schema cannot be listed: {error}"))
    })?;
    schemas.check(tool, result).unwrap_or(Ok(())).map_err(|fault| {
        Error::Protocol(format!(
            "`{tool}` has run, but its result does not fit its schema: {fault}"
        ))
    })
}

pub(crate) fn ensure_complete(method: &str, result: Value) -> Result<Value, Error> {
    match result_type(&result) {
        ResultFields::COMPLETE => Ok(result),
        other => Err(Error::Protocol(format!("`{method}` gave a result of the type `{other}`"))),
    }
}

/// A result of the handshake era has no type, and is always complete.
pub(crate) fn result_type(result: &Value) -> &str {
    match &result["resultType"] {
        Value::Null => ResultFields::COMPLETE,
        Value::String(name) => name,
        _ => "?",
    }
}

pub(crate) async fn answer(
    connection: &Connection,
    question: InputRequest,
) -> Result<Value, Error> {
    let answered = routing::ask(connection, question).await;
    answered.map_err(|error| Error::Unanswered(error.message))
}

async fn answer_all(
    connection: &Connection,
    questions: InputRequired,
) -> Result<RequestFields, Error> {
    let mut answers = JsonObject::new();
    for (key, question) in questions.input_requests.unwrap_or_default() {
        answers.insert(key, answer(connection, question).await?);
    }
    let mut fields = RequestFields::default();
    if !answers.is_empty() {
        fields.input_responses = Some(answers);
    }
    fields.request_state = questions.request_state;
    Ok(fields)
}

/// Sends a request once more after the two kinds of failure for which that is safe and may help.
async fn exchange_with_retry(
    connection: &Arc<Connection>,
    request: &Request,
    rules: Rules,
) -> Result<Value, Error> {
    let error = match session::exchange(connection, request).await {
        Ok(result) => return Ok(result),
        Err(error) => error,
    };
    if request.method == CallTool::NAME && is_header_mismatch(&error) {
        // The transport learns from the list of tools which arguments go into headers.
        refresh_tools(connection, request.options.timeout_alone()).await?;
    } else if rules.may_repeat && error.is_connection_failure() {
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
    options: RequestOptions,
) -> Pin<Box<dyn Future<Output = Result<(), Error>> + Send + '_>> {
    Box::pin(async move {
        all_pages::<ListTools>(connection, &options).await?;
        Ok(())
    })
}
