//! The GET stream, on which a server of the handshake era sends what belongs to no request.

use std::sync::Arc;

use mcp_protocol::{Method, Revision, lifecycle::Ping};
use reqwest::StatusCode;
use serde_json::json;
use tokio::sync::oneshot;

use super::endpoint::Endpoint;
use crate::{connection::Request, error::Error, session};

/// Opens the stream, and opens it again whenever it breaks.
pub(super) async fn keep_open(
    endpoint: Arc<Endpoint>,
    revision: Revision,
    on_first_attempt: oneshot::Sender<()>,
) {
    let mut last_event_id = None;
    let mut attempt = endpoint.get(revision, &last_event_id).await;
    // The handshake may have stopped waiting.
    let _ = on_first_attempt.send(());

    let mut was_ever_open = false;
    loop {
        let ended = match attempt {
            Ok(answered) => {
                let status = answered.response.status();
                if status == StatusCode::NOT_FOUND && was_ever_open {
                    // This needs a task of its own, since the new session's stream ends this one.
                    tokio::spawn(renew_session(Arc::clone(&endpoint)));
                    return;
                }
                let is_refused =
                    status.is_client_error() && status != StatusCode::TOO_MANY_REQUESTS;
                // The server has no such stream, unless it has only forgotten that event.
                if is_refused && last_event_id.take().is_none() {
                    return;
                }
                was_ever_open |= status.is_success();
                endpoint.read(answered, &mut last_event_id).await
            }
            // Trying again would ask the user again, or meet the same redirect.
            Err(Error::SignIn(_) | Error::Http { .. } | Error::Protocol(_)) => return,
            Err(error) => Err(error),
        };
        // However the stream ends, it is opened again.
        let retry_after = ended.err().and_then(|error| error.retry_after()).unwrap_or_default();
        tokio::time::sleep(endpoint.retry_delay().max(retry_after)).await;
        attempt = endpoint.get(revision, &last_event_id).await;
    }
}

/// Any request renews a lost session. A host that only watches would make none, so this pings.
async fn renew_session(endpoint: Arc<Endpoint>) {
    let ping = Request::new(Ping::NAME, json!({}));
    while let Ok(connection) = endpoint.connection() {
        let outcome = session::exchange(&connection, &ping).await;
        if matches!(outcome, Ok(_) | Err(Error::Closed | Error::SignIn(_))) {
            return;
        }
        // The wait must not keep a dropped host's connection alive.
        drop(connection);
        tokio::time::sleep(endpoint.retry_delay()).await;
    }
}
