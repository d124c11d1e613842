//! Finding out which era a server speaks, and making requests in either.

use std::{
    pin::{Pin, pin},
    sync::Arc,
    time::Duration,
};

use mcp_protocol::{
    Feature, JsonObject, Method, Revision,
    input::InputRequired,
    jsonrpc::code,
    lifecycle::{Discover, DiscoverResult, Implementation, InitializeResult},
    meta::{RequestFields, ResultFields, SERVER_INFO},
    tools::{CallTool, ListTools},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Error, Host, connection::Connection, seat::all_pages, session};

/// A server of the handshake era may never answer a method that it does not know.
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);
const MOST_QUESTION_ROUNDS: usize = 32;

/// Tries the stateless era, and falls back on the handshake, as the spec describes.
pub(crate) async fn meet(connection: Arc<Connection>) -> Result<Host, Error> {
    let pinned = connection.options.revision;
    if pinned.is_some_and(|revision| revision.has(Feature::Handshake)) {
        return shake_hands(connection).await;
    }
    let probe = match probe(&connection).await {
        Probed::Answered(answer) => answer,
        Probed::ShookHands(host) => return host,
    };
    let supported: Vec<String> = match probe {
        Ok(result) => match DiscoverResult::deserialize(&result) {
            Ok(found) if found.supported_versions.contains(&connection.revision().to_string()) => {
                let server = Implementation::deserialize(&result["_meta"][SERVER_INFO]).ok();
                let (capabilities, instructions) = (found.capabilities, found.instructions);
                return Ok(Host { connection, server, capabilities, instructions });
            }
            Ok(found) => found.supported_versions,
            Err(_) if pinned.is_none() => return shake_hands(connection).await,
            Err(error) => return Err(error.into()),
        },
        Err(Error::Server(error)) if error.code == code::UNSUPPORTED_VERSION => {
            Vec::deserialize(&error.data.unwrap_or_default()["supported"]).unwrap_or_default()
        }
        // Which error an older server gives is anyone's guess, so any will do.
        Err(error) if pinned.is_none() && error.may_mean_an_older_server() => {
            return shake_hands(connection).await;
        }
        Err(error) => return Err(error),
    };
    let has_handshake =
        |version: &String| version.parse::<Revision>().is_ok_and(|it| it.has(Feature::Handshake));
    if pinned.is_none() && supported.iter().any(has_handshake) {
        return shake_hands(connection).await;
    }
    Err(Error::Unsupported(format!(
        "the server speaks only these revisions: {}",
        supported.join(", ")
    )))
}

enum Probed {
    Answered(Result<Value, Error>),
    ShookHands(Result<Host, Error>),
}

/// Sends `server/discover`. Silence may mean an older server or one that is slow to start, so after a while the
/// handshake is begun too, and an answer that comes late still counts.
async fn probe(connection: &Arc<Connection>) -> Probed {
    let timeout = connection.options.timeout;
    let plain = RequestFields::default();
    let mut answer =
        pin!(connection.exchange_as(connection.next_id(), Discover::NAME, None, json!({}), &plain));
    let timed_out = |_| Err(Error::Timeout(timeout));
    if connection.options.revision.is_some() {
        return Probed::Answered(
            tokio::time::timeout(timeout, answer).await.unwrap_or_else(timed_out),
        );
    }
    if let Ok(answer) = tokio::time::timeout(timeout.min(PROBE_TIMEOUT), &mut answer).await {
        return Probed::Answered(answer);
    }

    let mut handshake = pin!(shake_hands(Arc::clone(connection)));
    let late_answer = tokio::select! {
        biased;
        answer = &mut answer => match answer {
            Ok(result) if offers_latest(&result) => result,
            _ => return Probed::ShookHands(handshake.await),
        },
        host = &mut handshake => match host {
            Err(Error::Server(refusal)) if refusal.code == code::UNSUPPORTED_VERSION => {
                match tokio::time::timeout(timeout, answer).await {
                    Ok(Ok(result)) if offers_latest(&result) => result,
                    _ => return Probed::ShookHands(Err(refusal.into())),
                }
            }
            host => return Probed::ShookHands(host),
        },
    };
    connection.speak(Revision::LATEST);
    Probed::Answered(Ok(late_answer))
}

fn offers_latest(result: &Value) -> bool {
    let found = DiscoverResult::deserialize(result);
    found.is_ok_and(|found| found.supported_versions.contains(&Revision::LATEST.to_string()))
}

pub(crate) async fn shake_hands(connection: Arc<Connection>) -> Result<Host, Error> {
    let InitializeResult { server_info, capabilities, instructions, .. } =
        session::begin(&connection).await?;
    Ok(Host { connection, server: Some(server_info), capabilities, instructions })
}

pub(crate) async fn request<M: Method>(
    connection: &Arc<Connection>,
    params: &M::Params,
) -> Result<M::Result, Error> {
    Ok(serde_json::from_value(request_json::<M>(connection, params).await?)?)
}

/// Sends a request, and again with the answers for as long as its result is questions.
pub(crate) async fn request_json<M: Method>(
    connection: &Arc<Connection>,
    params: &M::Params,
) -> Result<Value, Error> {
    let params = serde_json::to_value(params)?;
    let mut retry = RequestFields::default();
    for _ in 0..=MOST_QUESTION_ROUNDS {
        let send = || session::exchange(connection, M::NAME, M::SUBJECT, &params, &retry);
        let mut result = match send().await {
            // Which arguments go into headers is learnt from the list of tools.
            Err(Error::Server(error))
                if error.code == code::HEADER_MISMATCH && M::NAME == CallTool::NAME =>
            {
                list_tools(connection).await?;
                send().await?
            }
            // The stream of its response broke. What may be cached is safe to ask for again.
            Err(error @ (Error::Closed | Error::Unreachable(_) | Error::Interrupted(_)))
                if M::CACHEABLE =>
            {
                // In the handshake era the server says how long to wait first.
                let asked = connection
                    .pause_before_reopening(&error)
                    .filter(|_| connection.revision().has(Feature::Handshake));
                if asked > Some(connection.options.timeout) {
                    return Err(error);
                }
                tokio::time::sleep(asked.unwrap_or_default()).await;
                send().await?
            }
            result => result?,
        };
        connection.transport()?.inspect(M::NAME, &mut result);
        match result
            .get("resultType")
            .filter(|it| !it.is_null())
            .map(|it| it.as_str().unwrap_or("?"))
        {
            None | Some(ResultFields::COMPLETE) => return Ok(result),
            Some(ResultFields::INPUT_REQUIRED) if M::MAY_ASK => {}
            Some(other) => {
                return Err(Error::Protocol(format!(
                    "`{}` gave a result of the type `{other}`",
                    M::NAME
                )));
            }
        }
        let asked = InputRequired::deserialize(result)?;
        let mut answers = JsonObject::new();
        for (key, question) in asked.input_requests.into_iter().flatten() {
            answers.insert(
                key,
                connection.ask(question).await.map_err(|it| Error::Unanswered(it.message))?,
            );
        }
        retry.input_responses = Some(answers).filter(|answers| !answers.is_empty());
        retry.request_state = asked.request_state;
    }
    Err(Error::Protocol(format!("it was still asking after {MOST_QUESTION_ROUNDS} rounds")))
}

/// Boxed, because listing is itself a request.
fn list_tools(
    connection: &Arc<Connection>,
) -> Pin<Box<dyn Future<Output = Result<(), Error>> + Send + '_>> {
    Box::pin(async { all_pages::<ListTools>(connection).await.map(drop) })
}

impl Error {
    fn may_mean_an_older_server(&self) -> bool {
        match self {
            Self::Server(error) => {
                ![code::HEADER_MISMATCH, code::MISSING_CAPABILITY].contains(&error.code)
            }
            Self::Http { status, .. } => {
                (400..500).contains(status) && ![401, 403, 429].contains(status)
            }
            _ => false,
        }
    }
}
