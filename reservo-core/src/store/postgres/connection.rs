//! One connection to PostgreSQL, for a thread that blocks and never waits without end.

use std::{error::Error as _, future::poll_fn, io, sync::Arc, time::Duration};

use tokio::{
    runtime::{Builder, Runtime},
    sync::Notify,
    time::timeout,
};
use tokio_postgres::{AsyncMessage, Client, error::SqlState};

use super::address::Address;
use crate::{
    Error,
    error::Fault,
    store::sql::{LOCK_TIMEOUT, failure, foreign, locked, unavailable},
};

/// How long a statement may take, a wait for the write lock included.
const STATEMENT_TIMEOUT: Duration = LOCK_TIMEOUT.saturating_mul(2);

pub(super) struct Connection {
    client: Client,
    notified: Arc<Notify>,
    driver: Driver,
}

/// The client library is async. Its runtime runs only on the thread that waits for an answer.
struct Driver(Option<Runtime>);

impl Connection {
    pub(super) fn open(address: &Address) -> Result<Self, Error> {
        let runtime = Builder::new_current_thread().enable_all().build();
        let driver = Driver(Some(runtime.map_err(|error| unreachable(&error.to_string()))?));
        let (tls, notified) = (address.tls.connector()?, Arc::new(Notify::new()));
        let notify = Arc::clone(&notified);
        let client = driver.run(address.patience(), async {
            let (client, mut connection) = address.config.connect(tls).await?;
            tokio::spawn(async move {
                while let Some(Ok(message)) = poll_fn(|cx| connection.poll_message(cx)).await {
                    if let AsyncMessage::Notification(_) = message {
                        notify.notify_one();
                    }
                }
                drop(connection);
                notify.notify_one();
            });
            Ok(client)
        })?;
        Ok(Self { client, notified, driver })
    }

    pub(super) fn run<T>(
        &self,
        work: impl AsyncFnOnce(&Client) -> Result<T, tokio_postgres::Error>,
    ) -> Result<T, Error> {
        self.run_for(STATEMENT_TIMEOUT, work)
    }

    pub(super) fn run_for<T>(
        &self,
        patience: Duration,
        work: impl AsyncFnOnce(&Client) -> Result<T, tokio_postgres::Error>,
    ) -> Result<T, Error> {
        self.driver.run(patience, async {
            let outcome = work(&self.client).await;
            // A server that is stopping says so, and then hangs up.
            if outcome
                .as_ref()
                .is_err_and(|it| it.code().is_some_and(|it| it.code().starts_with("57P")))
            {
                while !self.client.is_closed() {
                    self.notified.notified().await;
                }
            }
            outcome
        })
    }

    /// Whether a notification came within `patience`, or the connection ended.
    pub(super) fn is_notified_within(&self, patience: Duration) -> bool {
        self.driver
            .run(patience, async {
                self.notified.notified().await;
                Ok(())
            })
            .is_ok()
    }

    pub(super) fn is_closed(&self) -> bool {
        self.client.is_closed()
    }
}

impl Driver {
    fn run<T>(
        &self,
        patience: Duration,
        work: impl Future<Output = Result<T, tokio_postgres::Error>>,
    ) -> Result<T, Error> {
        let outcome = self
            .0
            .as_ref()
            .and_then(|it| it.block_on(async { timeout(patience, work).await.ok() }));
        outcome.ok_or_else(|| unreachable(&format!("no answer in {patience:?}")))?.map_err(explain)
    }
}

/// A runtime's own `drop` waits for lookups of names, and panics in async code.
impl Drop for Driver {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

fn unreachable(why: &str) -> Error {
    unavailable(format!("cannot be reached ({why}). Nothing was changed; try again."))
}

fn explain(error: tokio_postgres::Error) -> Error {
    let Some(refusal) = error.as_db_error() else {
        let why =
            error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}"));
        // TLS reports a certificate that it does not trust as invalid data.
        let broke = error.source().and_then(|it| it.downcast_ref::<io::Error>());
        return if error.is_closed()
            || broke.is_some_and(|it| it.kind() != io::ErrorKind::InvalidData)
        {
            unreachable(&why)
        } else if why.contains("UnsupportedCertVersion") {
            failure(
                "has a certificate of X.509 version 1. Issue it again with a subjectAltName, which makes it version 3.",
            )
        } else {
            failure(format!(
                "cannot be used ({why}). Check the URL, its sslmode and sslrootcert, and PGPASSWORD."
            ))
        };
    };
    // The error's detail is left out, since it can quote members' rows.
    let (code, why) = (refusal.code(), refusal.message());
    match *code {
        SqlState::LOCK_NOT_AVAILABLE => locked(),
        SqlState::DUPLICATE_TABLE => foreign(),
        SqlState::INVALID_CATALOG_NAME => failure("does not exist. Make it with `createdb`."),
        SqlState::INSUFFICIENT_PRIVILEGE => {
            failure(format!("refused: {why}. The user should own the database."))
        }
        SqlState::DUPLICATE_PSTATEMENT | SqlState::INVALID_SQL_STATEMENT_NAME => failure(
            "loses prepared statements. Connect to it directly, or through a pooler in session mode.",
        ),
        SqlState::DISK_FULL => failure("cannot grow: its disk is full. Nothing was changed.")
            .caused_by(Fault::DiskFull),
        // A standby, as during a failover.
        SqlState::READ_ONLY_SQL_TRANSACTION | SqlState::TOO_MANY_CONNECTIONS => unreachable(why),
        _ if ["08", "57"].iter().any(|class| code.code().starts_with(class)) => unreachable(why),
        _ => failure(format!("refused: {why}.")),
    }
}
