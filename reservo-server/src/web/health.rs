//! `/healthz` and `/readyz`: whether the process is alive, and whether it can serve.

use std::{sync::Arc, time::Duration};

use http::{Response, StatusCode};
use mcp_runtime::Server;
use reservo_core::{Error, ErrorKind};
use tokio::{sync::Mutex, task::spawn_blocking, time::timeout};

use super::metrics::Metrics;
use crate::app::App;

/// Less than probes usually wait, so that they get an answer and no timeout.
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Health {
    app: App,
    server: Server,
    metrics: Metrics,
    /// What the log last said is wrong with the database.
    trouble: parking_lot::Mutex<Option<String>>,
    /// Anyone may ask, so they get one connection between them.
    probing: Arc<Mutex<()>>,
}

pub(super) async fn alive() -> Response<String> {
    Response::new("ok\n".to_owned())
}

impl Health {
    pub(super) fn new(app: App, server: Server, metrics: Metrics) -> Self {
        Self { app, server, metrics, trouble: None.into(), probing: Arc::default() }
    }

    /// Fails on what waiting would not mend, such as a wrong password. A database that is down may come up.
    pub(super) async fn start(self: &Arc<Self>) -> anyhow::Result<()> {
        let this = Arc::clone(self);
        match spawn_blocking(move || this.read_secret()).await? {
            Err(error) if error.kind() != ErrorKind::Unavailable => Err(error.into()),
            outcome => {
                self.note(&outcome);
                Ok(())
            }
        }
    }

    pub(super) async fn ready(self: Arc<Self>) -> Response<String> {
        let probe = async {
            let this = Arc::clone(&self);
            let turn = Arc::clone(&self.probing).lock_owned().await;
            let probed = spawn_blocking(move || {
                let _turn = turn;
                let outcome = this.probe();
                this.note(&outcome);
                outcome
            });
            probed.await
        };
        let cause = match timeout(PATIENCE, probe).await {
            Ok(Ok(Ok(()))) => return Response::new("ready\n".to_owned()),
            Ok(Ok(Err(error))) => error.summary(),
            _ => "the database is not available",
        };
        self.metrics.set_database_up(false);
        let mut refusal = Response::new(format!("not ready: {cause}\n"));
        *refusal.status_mut() = StatusCode::SERVICE_UNAVAILABLE;
        refusal
    }

    /// Takes note of how a use of the database went. It may block.
    pub(super) fn record(&self, outcome: Result<(), Error>) {
        let is_back = outcome.is_ok() && self.trouble.lock().is_some();
        self.note(&if is_back { self.probe() } else { outcome });
    }

    /// Whether a booking could be stored.
    fn probe(&self) -> Result<(), Error> {
        self.read_secret()?;
        self.app.store().ensure_space()
    }

    /// Reads the secret that replicas share through the database. With it, each can finish another's questions.
    fn read_secret(&self) -> Result<(), Error> {
        if let Err(error) = self.server.set_state_key(&self.app.store().secret()?) {
            tracing::error!("the database's secret is unusable: {error}");
        }
        Ok(())
    }

    /// An outage is logged when it begins, when its cause changes and when it ends.
    fn note(&self, outcome: &Result<(), Error>) {
        self.metrics.set_database_up(outcome.is_ok());
        let (mut trouble, now) =
            (self.trouble.lock(), outcome.as_ref().err().map(Error::to_string));
        match &now {
            _ if now == *trouble => {}
            Some(cause) => tracing::warn!("{cause}"),
            None => tracing::warn!("The database {} is available again.", self.app.store()),
        }
        *trouble = now;
    }
}
