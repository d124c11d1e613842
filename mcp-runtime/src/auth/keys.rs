//! An issuer's signing keys: kept while it is down, and fetched again when it rotates them.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use jsonwebtoken::{
    AlgorithmFamily, DecodingKey, Header,
    jwk::{Jwk, KeyAlgorithm, PublicKeyUse},
};
use parking_lot::RwLock;
use reqwest::Url;
use serde_json::Value;
use tokio::{sync::Mutex, time::Instant};

use super::discovery::Discovery;
use crate::pace::Pace;

/// After this, keys are fetched again, so that one which the issuer has withdrawn stops working.
const FRESH_FOR: Duration = Duration::from_secs(300);
/// Anyone can send a token with an unknown key, so the fetches that this causes are paced.
const FETCH_INTERVAL: Duration = Duration::from_secs(5);
const FETCH_BURST: u32 = 3;
const MOST_KEYS: usize = 100;

pub(super) struct Keys {
    discovery: Discovery,
    known: RwLock<Option<Arc<Known>>>,
    pace: Pace,
    has_failed: AtomicBool,
    /// Where the keys were last found. It is held during a fetch, so there is one at a time.
    source: Arc<Mutex<Option<Url>>>,
}

/// The keys of one fetch.
pub(super) struct Known {
    keys: Vec<(Jwk, DecodingKey)>,
    fetched: Instant,
}

impl Keys {
    pub(super) fn new(discovery: Discovery) -> Self {
        let pace = Pace::new(FETCH_INTERVAL, FETCH_BURST);
        Self {
            discovery,
            known: RwLock::default(),
            pace,
            has_failed: AtomicBool::new(false),
            source: Arc::default(),
        }
    }

    /// The keys at hand, unless they are stale. Once the issuer has failed, nobody waits for it again: stale
    /// keys will do, and are replaced in the background.
    pub(super) fn cached(self: &Arc<Self>) -> Option<Arc<Known>> {
        let known = self.known.read().clone()?;
        if known.fetched.elapsed() < FRESH_FOR {
            return Some(known);
        }
        self.start_fetch();
        self.has_failed.load(Relaxed).then_some(known)
    }

    /// The keys after a fetch, if one is under way or may be made now; otherwise those at hand.
    pub(super) async fn refreshed(self: &Arc<Self>) -> Option<Arc<Known>> {
        self.start_fetch();
        drop(self.source.lock().await);
        self.known.read().clone()
    }

    /// On a task of its own, since a caller who hangs up must not cut it short for the others.
    fn start_fetch(self: &Arc<Self>) {
        if let Ok(mut source) = Arc::clone(&self.source).try_lock_owned()
            && self.pace.take().is_ok()
        {
            let this = Arc::clone(self);
            tokio::spawn(async move {
                let fetched = this.fetch(&mut source).await;
                this.has_failed.store(fetched.is_err(), Relaxed);
                match fetched {
                    Ok(known) => *this.known.write() = Some(Arc::new(known)),
                    Err(why) => tracing::warn!("cannot fetch the OAuth issuer's keys: {why}"),
                }
            });
        }
    }

    /// After a failure `source` is empty, so the next fetch starts from the metadata.
    async fn fetch(&self, source: &mut Option<Url>) -> Result<Known, String> {
        let url = match source.take() {
            Some(url) => url,
            None => self.discovery.locate().await?,
        };
        let keys = self.discovery.keys(url.clone()).await?;
        *source = Some(url);
        let keys = keys.into_iter().filter_map(public_signing_key).take(MOST_KEYS).collect();
        Ok(Known { keys, fetched: Instant::now() })
    }
}

impl Known {
    /// Those that may have signed a token with `header`.
    pub(super) fn fitting(&self, header: &Header) -> impl Iterator<Item = &DecodingKey> {
        let fits = |jwk: &Jwk| {
            (header.kid.is_none() || header.kid == jwk.common.key_id)
                && jwk.common.key_algorithm.is_none_or(|it| it == KeyAlgorithm::from(header.alg))
        };
        let keys = self.keys.iter().filter(move |(jwk, _)| fits(jwk)).map(|(_, key)| key);
        keys.filter(|key| key.family() == header.alg.family())
    }
}

/// A shared secret that has been published is no secret, so it is left out.
fn public_signing_key(key: Value) -> Option<(Jwk, DecodingKey)> {
    let jwk: Jwk = serde_json::from_value(key).ok()?;
    let signs = matches!(jwk.common.public_key_use, None | Some(PublicKeyUse::Signature));
    let key = DecodingKey::from_jwk(&jwk).ok()?;
    (signs && key.family() != AlgorithmFamily::Hmac).then_some((jwk, key))
}
