//! The GET stream, on which a server of the handshake era sends what belongs to no request.

use std::sync::Arc;

use mcp_protocol::{Method, Revision, lifecycle::Ping};
use reqwest::StatusCode;
use serde_json::json;
use tokio::sync::oneshot;

use super::{endpoint::Endpoint, sender::Effort};
use crate::{connection::Request, error::Error, session, timer::Pauses};

/// Opens the stream, and opens it again whenever it breaks.
pub(super) async fn keep_open(
    endpoint: Arc<Endpoint>,
    revision: Revision,
    on_first_attempt: oneshot::Sender<()>,
) {
    let effort = Effort { pauses: Pauses::default(), is_worth_a_sign_in: true };
    let mut last_event_id = None;
    let mut attempt = endpoint.get(revision, &last_event_id, &effort).await;
    // The handshake may have stopped waiting.
    let _ = on_first_attempt.send(());

    let mut was_ever_open = false;
    let mut has_gap = false;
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
                if std::mem::take(&mut has_gap)
                    && let Ok(connection) = endpoint.connection()
                {
                    connection.session.generation.send_modify(|generation| *generation += 1);
                }
                endpoint.read(answered, &mut last_event_id).await
            }
            // Trying again at once would ask the user again.
            Err(Error::SignIn(_)) => {
                endpoint.sender.wait_for_a_sign_in().await;
                has_gap = true;
                Ok(())
            }
            // It would meet the same redirect.
            Err(Error::Http { .. } | Error::Protocol(_)) => return,
            Err(error) => Err(error),
        };
        // However the stream ends, it is opened again.
        let retry_after = ended.err().and_then(|error| error.retry_after()).unwrap_or_default();
        tokio::time::sleep(endpoint.retry_delay().max(retry_after)).await;
        attempt = endpoint.get(revision, &last_event_id, &effort).await;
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
