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
    let open = || endpoint.request(reqwest::Method::GET, revision).send();
    let mut attempt = open().await;
    // The handshake may have stopped waiting.
    let _ = on_first_attempt.send(());

    let mut was_ever_open = false;
    loop {
        match attempt {
            Ok(response) => {
                let status = response.status();
                if status == StatusCode::NOT_FOUND && was_ever_open {
                    // This needs a task of its own, since the new session's stream ends this one.
                    tokio::spawn(renew_session(Arc::clone(&endpoint)));
                    return;
                }
                if status.is_client_error() && status != StatusCode::TOO_MANY_REQUESTS {
                    // The server has no such stream.
                    return;
                }
                was_ever_open |= status.is_success();
                // However the stream ends, it is opened again.
                let _ = endpoint.read(response).await;
            }
            Err(error) => tracing::debug!(%error, "cannot open the stream of changes"),
        }
        tokio::time::sleep(endpoint.retry_delay()).await;
        attempt = open().await;
    }
}

/// Any request renews a lost session. A host that only watches would make none, so this pings.
async fn renew_session(endpoint: Arc<Endpoint>) {
    let ping = Request::new(Ping::NAME, json!({}));
    while let Ok(connection) = endpoint.connection() {
        let outcome = session::exchange(&connection, &ping).await;
        if matches!(outcome, Ok(_) | Err(Error::Closed)) {
            return;
        }
        // The wait must not keep a dropped host's connection alive.
        drop(connection);
        tokio::time::sleep(endpoint.retry_delay()).await;
    }
}
