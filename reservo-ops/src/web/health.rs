//! `/healthz` and `/readyz`: whether the process is alive, and whether it can serve.

use std::{sync::Arc, time::Duration};

use http::{Response, StatusCode};
use mcp_runtime::Server;
use reservo_core::{Error, ErrorKind};
use tokio::{task::spawn_blocking, time::timeout};

use super::metrics::Metrics;
use crate::{advice, app::App};

/// Less than a load balancer usually waits, so that it gets an answer and no timeout.
const PROBE_TIMEOUT: Duration = Duration::from_secs(2);

const NO_ANSWER: &str = "the database is not available";

pub(super) struct Health {
    app: App,
    server: Server,
    metrics: Metrics,
    /// What the log last said is wrong with the database.
    outage: parking_lot::Mutex<Option<String>>,
    /// `/readyz` needs no token, so all its requests share one connection.
    probe_lock: Arc<tokio::sync::Mutex<()>>,
}

/// `/healthz`.
pub(super) async fn alive() -> Response<String> {
    Response::new("ok\n".to_owned())
}

impl Health {
    pub(super) fn new(app: App, server: Server, metrics: Metrics) -> Self {
        Self { app, server, metrics, outage: None.into(), probe_lock: Arc::default() }
    }

    /// Fails on what waiting would not fix, such as a wrong password. A database that is down may
    /// come up.
    pub(super) async fn start(self: &Arc<Self>) -> anyhow::Result<()> {
        let health = Arc::clone(self);
        match spawn_blocking(move || health.load_state_key()).await? {
            Err(error) if error.kind() != ErrorKind::Unavailable => Err(error.into()),
            outcome => {
                self.report(&outcome);
                Ok(())
            }
        }
    }

    /// `/readyz`.
    pub(super) async fn ready(self: Arc<Self>) -> Response<String> {
        let probe = timeout(PROBE_TIMEOUT, Arc::clone(&self).probe_exclusively());
        let Err(cause) = probe.await.unwrap_or(Err(NO_ANSWER)) else {
            return Response::new("ready\n".to_owned());
        };
        self.metrics.set_database_up(false);
        let mut refusal = Response::new(format!("not ready: {cause}\n"));
        *refusal.status_mut() = StatusCode::SERVICE_UNAVAILABLE;
        refusal
    }

    /// Records how a poll of the database for new bookings went. It may block.
    pub(super) fn record_poll(&self, failure: Option<Error>) {
        let was_down = self.outage.lock().is_some();
        let outcome = match failure {
            Some(error) => Err(error),
            // That it can be read again does not show that it can be written.
            None if was_down => self.probe(),
            None => Ok(()),
        };
        self.report(&outcome);
    }

    /// Waits for any other probe, and then probes on a thread that may block. The error is a cause
    /// that anyone may be told.
    async fn probe_exclusively(self: Arc<Self>) -> Result<(), &'static str> {
        let guard = Arc::clone(&self.probe_lock).lock_owned().await;
        let thread = spawn_blocking(move || {
            let outcome = self.probe();
            self.report(&outcome);
            drop(guard);
            outcome.map_err(|error| error.summary())
        });
        thread.await.unwrap_or(Err(NO_ANSWER))
    }

    /// Whether a booking could be stored.
    fn probe(&self) -> Result<(), Error> {
        self.load_state_key()?;
        self.app.store().ensure_space()
    }

    /// Reads the secret that replicas share through the database. With it, each can finish
    /// another's questions.
    fn load_state_key(&self) -> Result<(), Error> {
        let secret = self.app.store().secret()?;
        if let Err(error) = self.server.set_state_key(&secret) {
            tracing::error!("the database's secret is unusable: {error}");
        }
        Ok(())
    }

    /// Sets the metric, and logs an outage when it begins, when its cause changes and when it ends.
    fn report(&self, outcome: &Result<(), Error>) {
        self.metrics.set_database_up(outcome.is_ok());
        let cause = outcome.clone().err().map(|error| advice::with_commands(error).to_string());
        let mut outage = self.outage.lock();
        if cause == *outage {
            return;
        }
        match &cause {
            Some(cause) => tracing::warn!("{cause}"),
            None => tracing::warn!("The database {} is available again.", self.app.store()),
        }
        *outage = cause;
    }
}
