//! `requestState`: in the stateless era, the record of questions travels with the client.
//!
//! The state is `payload.signature`, both in base64. It is signed and not encrypted, since it holds only
//! what the client itself answered. The signature also covers the caller, the method and the parameters, so
//! the state is good for that request alone. Until it expires it can be sent again: like any retry, that
//! runs the handler again.

use std::{
    collections::BTreeMap,
    time::{Duration, SystemTime},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use hmac::{Hmac, KeyInit, Mac};
use mcp_protocol::JsonObject;
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use super::record::{Record, RecordedAnswer};
use crate::{BuildError, Error};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct RequestState {
    /// In milliseconds since 1970.
    expires: u128,
    rounds: u32,
    #[serde(default)]
    wasted_rounds: u32,
    /// The fingerprint of each question of the last round.
    asked: BTreeMap<String, String>,
    answers: BTreeMap<String, RecordedAnswer>,
}

impl RequestState {
    /// The state of a request whose latest round of questions is going out.
    pub(crate) fn new(record: &Record, lifetime: Duration) -> Self {
        let mut answers = record.answers.clone();
        // What the client sent unasked, and the handler did not use, need not be carried.
        answers.retain(|_, recorded| recorded.question.is_some());
        Self {
            expires: now().saturating_add(lifetime).as_millis(),
            rounds: record.rounds,
            wasted_rounds: record.wasted_rounds,
            asked: record.awaited.clone(),
            answers,
        }
    }

    /// The record as it was, with the `inputResponses` of the client's retry added.
    pub(crate) fn into_record(self, responses: JsonObject) -> Record {
        let mut record = Record::default();
        record.rounds = self.rounds;
        record.wasted_rounds = self.wasted_rounds;
        record.answers = self.answers;
        record.awaited = self.asked;
        for (key, answer) in responses {
            record.add_answer(key, Ok(answer));
        }
        record
    }
}

/// The secret that a server signs its states with.
pub(crate) struct StateKey(Hmac<Sha256>);

impl StateKey {
    const BYTES: usize = 32;

    pub(crate) fn new(key: &[u8]) -> Result<Self, BuildError> {
        if key.len() < Self::BYTES {
            return Err(BuildError::new("the state key must be at least 32 bytes long"));
        }
        Hmac::new_from_slice(key).map(Self).map_err(BuildError::new)
    }

    pub(crate) fn random() -> Result<Self, BuildError> {
        let mut key = [0; Self::BYTES];
        getrandom::fill(&mut key).map_err(BuildError::new)?;
        Self::new(&key)
    }

    /// `state` as text for the client. `request` is the fingerprint of the request that it is good for.
    pub(crate) fn sign(&self, request: &str, state: &RequestState) -> Result<String, Error> {
        let json = serde_json::to_vec(state).map_err(Error::internal)?;
        let payload = BASE64.encode(json);
        let signature = self.mac(request, &payload).finalize().into_bytes();
        Ok(format!("{payload}.{}", BASE64.encode(signature)))
    }

    /// The state that a client has sent back, if it was [signed](Self::sign) for `request` and has not expired.
    pub(crate) fn verify(&self, request: &str, signed: &str) -> Result<RequestState, Error> {
        let Some(state) = self.decode_if_genuine(request, signed) else {
            return Err(refusal("was altered, or is for another caller, request or server"));
        };
        if state.expires <= now().as_millis() {
            return Err(refusal("has expired"));
        }
        Ok(state)
    }

    fn decode_if_genuine(&self, request: &str, signed: &str) -> Option<RequestState> {
        let (payload, signature) = signed.split_once('.')?;
        let signature = BASE64.decode(signature).ok()?;
        self.mac(request, payload).verify_slice(&signature).ok()?;
        let json = BASE64.decode(payload).ok()?;
        serde_json::from_slice(&json).ok()
    }

    /// A fingerprint has a fixed length, so `request` cannot run into `payload`.
    fn mac(&self, request: &str, payload: &str) -> Hmac<Sha256> {
        self.0.clone().chain_update(request).chain_update(payload)
    }
}

fn refusal(why: &str) -> Error {
    let message = format!("`requestState` {why}. Nothing was done; send the request afresh.");
    Error::invalid_params(message)
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
