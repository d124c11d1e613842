//! The record of one request's questions and answers.

use std::collections::{BTreeMap, BTreeSet};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use mcp_protocol::{Capabilities, Downgrade, Feature, input::InputRequest};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Question, question::requirement};
use crate::{
    Error, ErrorKind,
    dispatch::{Call, Carries},
};

/// A fee may rise while its question is open, and even twice. A question that is never the same is a mistake.
const MAX_WASTED_ROUNDS: u32 = 3;

#[derive(Default)]
pub(crate) struct Interview {
    /// The rounds of questions sent so far.
    pub(super) rounds: u32,
    /// How many rounds in a row brought answers of which the handler then used none.
    pub(super) wasted_rounds: u32,
    pub(super) answers: BTreeMap<String, Recorded>,
    /// The keys that the last round brought answers to, until the handler uses one of them.
    pub(super) unused: BTreeSet<String>,
    /// What this run of the handler asked and has no answer to.
    open: BTreeMap<String, Open>,
}

/// An answer, tied to its question.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Recorded {
    /// The question's fingerprint. None if the client sent the answer unasked.
    pub(super) question: Option<String>,
    /// The client's result, or the text of its error.
    pub(super) answer: Result<Value, String>,
}

pub(super) struct Open {
    pub(super) fingerprint: String,
    pub(super) request: InputRequest,
}

impl Interview {
    pub(crate) fn has_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    pub(crate) fn has_open_question(&self) -> bool {
        !self.open.is_empty()
    }

    pub(crate) fn ensure_answered(&self) -> Result<(), Error> {
        if self.has_open_question() { Err(input_required()) } else { Ok(()) }
    }

    /// Takes the open questions, to send as the next round.
    pub(super) fn next_round(&mut self, limit: u32) -> Result<BTreeMap<String, Open>, Error> {
        if self.open.is_empty() {
            return Err(Error::internal("a handler returned `InputRequired` and asked nothing"));
        }
        if self.rounds >= limit {
            return Err(Error::failed(format!(
                "The limit of {limit} rounds of questions was reached."
            )));
        }
        let unused = std::mem::take(&mut self.unused);
        self.wasted_rounds = if unused.is_empty() { 0 } else { self.wasted_rounds + 1 };
        if self.wasted_rounds >= MAX_WASTED_ROUNDS {
            return Err(Error::internal(format_args!(
                "the question `{}` differs on each run of its handler, so no answer can count. An answer is \
                 tied to the question's key and text: leave the time, random ids and the like out of both",
                Vec::from_iter(unused).join("`, `")
            )));
        }
        self.rounds += 1;
        Ok(std::mem::take(&mut self.open))
    }
}

/// The recorded answer to `question`; failing that, puts the question down for the next round.
pub(crate) fn answer<Q: Question>(
    call: &Call,
    key: &str,
    question: &Q,
) -> Result<Q::Answer, Error> {
    if !call.route.may_ask {
        let method = call.route.method;
        return Err(Error::internal(format_args!(
            "a handler of `{method}` asked a question, and that method has no `MAY_ASK`"
        )));
    }
    let mut request = question.request()?;
    let fingerprint = fingerprint(&json!(request));

    let mut interview = call.interview.lock();
    let recorded = interview.answers.get_mut(key).filter(|recorded| match &recorded.question {
        Some(asked) => *asked == fingerprint,
        None => question.takes_unprompted_answer(),
    });
    let Some(recorded) = recorded else {
        // Only now: an answer that was given stands, whatever the client says of itself on a retry.
        ensure_can_ask(call, &request)?;
        if interview.open.get(key).is_some_and(|open| open.fingerprint != fingerprint) {
            // The request fails at once, since asking could not help.
            interview.open.clear();
            return Err(Error::internal(format_args!(
                "two different questions have the key `{key}`"
            )));
        }
        request.downgrade(call.revision());
        interview.answers.remove(key);
        interview.open.insert(key.to_owned(), Open { fingerprint, request });
        return Err(input_required());
    };
    recorded.question = Some(fingerprint);
    let answer = match &recorded.answer {
        Ok(answer) => question.read(answer).map_err(|why| {
            Error::invalid_params(format!("The answer to `{key}` does not fit its question. {why}"))
        }),
        Err(why) => Err(Error::failed(format!("The client did not answer `{key}`: {why}"))),
    };
    if interview.unused.contains(key) {
        interview.unused.clear();
    }
    answer
}

fn ensure_can_ask(call: &Call, request: &InputRequest) -> Result<(), Error> {
    let (capability, declared) = requirement(request, &call.caller.client);
    let reachable =
        !call.revision().has(Feature::Handshake) || call.link.carries >= Carries::Requests;
    if declared && reachable {
        return Ok(());
    }
    let name = capability.join(".");
    let message = if declared {
        format!("This needs `{name}`, and so a session that accepts `text/event-stream`.")
    } else {
        format!("This needs a client with the capability `{name}`, on a revision that has it.")
    };
    let mut required = Capabilities::default();
    required.set(capability, json!({}));
    Err(Error::new(ErrorKind::CannotAsk, message)
        .with_data(json!({ "requiredCapabilities": required })))
}

fn input_required() -> Error {
    Error::new(ErrorKind::InputRequired, "A question is open; return this error to have it asked.")
}

/// A hash of `value` that does not depend on the order of its members.
pub(super) fn fingerprint(value: &Value) -> String {
    let mut value = value.clone();
    value.sort_all_objects();
    BASE64.encode(Sha256::digest(value.to_string()))
}
