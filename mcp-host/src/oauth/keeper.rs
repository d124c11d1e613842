//! One server's credentials: those in use, kept in step with the store.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{OnceCell, watch};

use super::store::{Credentials, StoreLock, TokenStore};

pub(super) struct Keeper {
    store: Arc<dyn TokenStore>,
    key: String,
    first_load: OnceCell<()>,
    current: watch::Sender<Option<Credentials>>,
    /// What the store held when it was last read or written.
    stored: Mutex<Option<Credentials>>,
}

impl Keeper {
    pub(super) fn new(store: Arc<dyn TokenStore>, key: String) -> Self {
        Self {
            store,
            key,
            first_load: OnceCell::new(),
            current: watch::Sender::default(),
            stored: Mutex::default(),
        }
    }

    pub(super) fn current(&self) -> Option<Credentials> {
        self.current.borrow().clone()
    }

    pub(super) async fn token(&self) -> Option<String> {
        self.first_load.get_or_init(|| self.take_news_from_the_store()).await;
        Some(self.current.borrow().as_ref()?.access_token.clone())
    }

    /// Whether another request or program has got a token in place of `refused_token`.
    pub(super) async fn has_replaced(&self, refused_token: Option<&str>) -> bool {
        self.take_news_from_the_store().await;
        self.token().await.as_deref() != refused_token
    }

    pub(super) async fn wait_for_a_change(&self) {
        // It fails only without a sender, and that is ours.
        let _ = self.current.subscribe().changed().await;
    }

    pub(super) async fn keep(&self, credentials: Credentials) {
        self.current.send_replace(Some(credentials.clone()));
        match self.store.save(&self.key, &credentials).await {
            Ok(()) => *self.stored.lock() = Some(credentials),
            Err(error) => tracing::warn!(%error, "cannot store the new tokens"),
        }
    }

    /// For when the issuer has refused a refresh. It may have forgotten the client too, and would
    /// then not send the browser back.
    pub(super) fn forget_refresh_token_and_client(&self) {
        self.current.send_modify(|current| {
            if let Some(credentials) = current {
                credentials.refresh_token = None;
                credentials.registration = None;
            }
        });
    }

    /// Keeps other users of the store from refreshing, as far as it can.
    pub(super) async fn lock(&self) -> Option<StoreLock> {
        let locked = self.store.lock(&self.key).await;
        locked.inspect_err(|error| tracing::warn!(%error, "cannot lock the stored tokens")).ok()
    }

    async fn take_news_from_the_store(&self) {
        match self.store.load(&self.key).await {
            Ok(Some(loaded)) if loaded.is_usable() => {
                let before = self.stored.lock().replace(loaded.clone());
                if before.as_ref() != Some(&loaded) {
                    self.current.send_replace(Some(loaded));
                }
            }
            Ok(_) => {}
            Err(error) => tracing::warn!(%error, "cannot load the stored tokens"),
        }
    }
}
