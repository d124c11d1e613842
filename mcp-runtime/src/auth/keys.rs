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
use crate::rate_limit::RateLimit;

/// After this, keys are fetched again, so that one which the issuer has withdrawn stops working.
const MAX_KEY_AGE: Duration = Duration::from_secs(300);
/// Anyone can send a token with an unknown key, so the fetches that this causes have a rate limit.
const FETCH_INTERVAL: Duration = Duration::from_secs(5);
const FETCH_BURST: u32 = 3;
const MAX_KEYS: usize = 100;

pub(super) struct KeyCache {
    discovery: Discovery,
    key_set: RwLock<Option<Arc<KeySet>>>,
    rate_limit: RateLimit,
    has_failed: AtomicBool,
    /// Where the keys were last found. It is held during a fetch, so there is one at a time.
    source: Arc<Mutex<Option<Url>>>,
}

/// The keys of one fetch.
pub(super) struct KeySet {
    keys: Vec<(Jwk, DecodingKey)>,
    fetched: Instant,
}

impl KeyCache {
    pub(super) fn new(discovery: Discovery) -> Self {
        Self {
            discovery,
            key_set: RwLock::default(),
            rate_limit: RateLimit::new(FETCH_INTERVAL, FETCH_BURST),
            has_failed: AtomicBool::new(false),
            source: Arc::default(),
        }
    }

    /// The keys at hand, unless they are stale. Once the issuer has failed, nobody waits for it again: stale
    /// keys will do, and are replaced in the background.
    pub(super) fn cached(self: &Arc<Self>) -> Option<Arc<KeySet>> {
        let key_set = self.key_set.read().clone()?;
        if key_set.fetched.elapsed() < MAX_KEY_AGE {
            return Some(key_set);
        }
        self.start_fetch();
        self.has_failed.load(Relaxed).then_some(key_set)
    }

    /// The keys after a fetch, if one is under way or may be made now; otherwise those at hand.
    pub(super) async fn refreshed(self: &Arc<Self>) -> Option<Arc<KeySet>> {
        self.start_fetch();
        // The lock is free once no fetch is under way.
        drop(self.source.lock().await);
        self.key_set.read().clone()
    }

    /// On a task of its own, since a caller who hangs up must not cut it short for the others.
    fn start_fetch(self: &Arc<Self>) {
        if let Ok(mut source) = Arc::clone(&self.source).try_lock_owned()
            && self.rate_limit.try_acquire().is_ok()
        {
            let cache = Arc::clone(self);
            tokio::spawn(async move {
                let fetched = cache.fetch(&mut source).await;
                cache.has_failed.store(fetched.is_err(), Relaxed);
                match fetched {
                    Ok(key_set) => *cache.key_set.write() = Some(Arc::new(key_set)),
                    Err(why) => tracing::warn!("cannot fetch the OAuth issuer's keys: {why}"),
                }
            });
        }
    }

    /// After a failure `source` is empty, so the next fetch starts from the metadata.
    async fn fetch(&self, source: &mut Option<Url>) -> Result<KeySet, String> {
        let url = match source.take() {
            Some(url) => url,
            None => self.discovery.locate().await?,
        };
        let keys = self.discovery.keys(url.clone()).await?;
        *source = Some(url);
        let keys = keys.into_iter().filter_map(public_signing_key).take(MAX_KEYS).collect();
        Ok(KeySet { keys, fetched: Instant::now() })
    }
}

impl KeySet {
    /// Those that may have signed a token with `header`.
    pub(super) fn candidates(&self, header: &Header) -> impl Iterator<Item = &DecodingKey> {
        let algorithm = KeyAlgorithm::from(header.alg);
        self.keys.iter().filter_map(move |(jwk, key)| {
            let has_the_id = header.kid.is_none() || header.kid == jwk.common.key_id;
            let has_the_algorithm = jwk.common.key_algorithm.is_none_or(|own| own == algorithm)
                && key.family() == header.alg.family();
            (has_the_id && has_the_algorithm).then_some(key)
        })
    }
}

/// A shared secret that has been published is no secret, so it is left out.
fn public_signing_key(key: Value) -> Option<(Jwk, DecodingKey)> {
    let jwk: Jwk = serde_json::from_value(key).ok()?;
    let signs = matches!(jwk.common.public_key_use, None | Some(PublicKeyUse::Signature));
    let key = DecodingKey::from_jwk(&jwk).ok()?;
    let is_public = key.family() != AlgorithmFamily::Hmac;
    (signs && is_public).then_some((jwk, key))
}
