//! Asking in the stateless era: the record travels with the client, in `requestState`.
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
use mcp_protocol::{JsonObject, input::InputRequired, jsonrpc::Fields, meta::RequestFields};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::Sha256;

use super::interview::{Recorded, fingerprint};
use crate::{BuildError, Error, Reply, Route, dispatch::Call};

#[derive(Serialize, Deserialize)]
struct State {
    /// In milliseconds since 1970.
    expires: u128,
    rounds: u32,
    #[serde(default)]
    wasted_rounds: u32,
    /// The fingerprint of each question of the last round.
    asked: BTreeMap<String, String>,
    answers: BTreeMap<String, Recorded>,
}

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

    /// `request` is a fingerprint, so its length is fixed and it cannot run into `payload`.
    fn mac(&self, request: &str, payload: &str) -> Hmac<Sha256> {
        self.0.clone().chain_update(request).chain_update(payload)
    }

    fn seal(&self, request: &str, state: &State) -> Result<String, Error> {
        let payload = BASE64.encode(serde_json::to_vec(state).map_err(Error::internal)?);
        let signature = BASE64.encode(self.mac(request, &payload).finalize().into_bytes());
        Ok(format!("{payload}.{signature}"))
    }

    fn open(&self, request: &str, sealed: &str) -> Option<State> {
        let (payload, signature) = sealed.split_once('.')?;
        self.mac(request, payload).verify_slice(&BASE64.decode(signature).ok()?).ok()?;
        serde_json::from_slice(&BASE64.decode(payload).ok()?).ok()
    }
}

/// Turns the open questions into the request's result.
pub(crate) fn suspend(call: &Call, params: &Fields<'_>) -> Result<Reply, Error> {
    let server = &call.link.server.0;
    let mut interview = call.interview.lock();
    let round = interview.next_round(server.limits.question_rounds)?;
    let mut answers = interview.answers.clone();
    answers.retain(|_, recorded| recorded.question.is_some());
    let state = State {
        expires: now().saturating_add(server.limits.answer_timeout).as_millis(),
        rounds: interview.rounds,
        wasted_rounds: interview.wasted_rounds,
        asked: round.iter().map(|(key, open)| (key.clone(), open.fingerprint.clone())).collect(),
        answers,
    };
    let questions: BTreeMap<_, _> =
        round.into_iter().map(|(key, open)| (key, open.request)).collect();
    let sealed = server.state_key.read().seal(&request_fingerprint(call, params)?, &state)?;
    let mut reply =
        Reply::new(InputRequired::default().input_requests(questions).request_state(sealed));
    reply.complete = false;
    Ok(reply)
}

/// Restores the record from a retry's `requestState` and `inputResponses`.
pub(crate) fn resume(call: &Call, params: &Fields<'_>) -> Result<(), Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Retry {
        input_responses: Option<JsonObject>,
        request_state: Option<String>,
    }

    if params.get("requestState").is_none() && params.get("inputResponses").is_none() {
        return Ok(());
    }
    let retry: Retry = Route::decode(params)?;
    let (mut asked, mut interview) = (BTreeMap::new(), call.interview.lock());
    if let Some(sealed) = &retry.request_state {
        let refuse = |why: &str| {
            Error::invalid_params(format!(
                "`requestState` {why}. Nothing was done; send the request afresh."
            ))
        };
        let state =
            call.link.server.0.state_key.read().open(&request_fingerprint(call, params)?, sealed);
        let state = state
            .ok_or_else(|| refuse("was altered, or is for another caller, request or server"))?;
        if state.expires <= now().as_millis() {
            return Err(refuse("has expired"));
        }
        interview.rounds = state.rounds;
        interview.wasted_rounds = state.wasted_rounds;
        interview.answers = state.answers;
        asked = state.asked;
    }
    for (key, answer) in retry.input_responses.unwrap_or_default() {
        let recorded = Recorded { question: asked.remove(&key), answer: Ok(answer) };
        if recorded.question.is_some() {
            interview.unused.insert(key.clone());
        }
        // An answer of an earlier round stands: the handler has built on it.
        interview.answers.entry(key).or_insert(recorded);
    }
    Ok(())
}

/// Who asks for what, leaving out the parameters that differ between a request and its retry.
fn request_fingerprint(call: &Call, params: &Fields<'_>) -> Result<String, Error> {
    let mut own: JsonObject = Route::decode(params)?;
    own.retain(|name, _| !RequestFields::NAMES.contains(&name.as_str()));
    Ok(fingerprint(&json!([call.caller.identity().subject(), call.route.method, own])))
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
