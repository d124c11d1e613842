//! The record of one request's questions and answers.
//!
//! A handler runs again from the top after each round of questions, and finds the answers here. Each is tied to the
//! fingerprint of its question, so that a yes to one fee is no yes to another.

use std::collections::{BTreeMap, BTreeSet};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use mcp_protocol::input::InputRequest;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Error, ErrorKind};

/// A fee may rise while its question is open, and even twice. A question that is never the same is a mistake.
const MAX_WASTED_ROUNDS: u32 = 3;

#[derive(Clone, Default)]
pub(crate) struct Record {
    /// The rounds of questions sent so far.
    pub(super) rounds: u32,
    /// How many rounds in a row brought answers of which the handler then used none.
    pub(super) wasted_rounds: u32,
    pub(super) answers: BTreeMap<String, RecordedAnswer>,
    /// The keys that the last round brought answers to, until the handler uses one of them.
    pub(super) unused: BTreeSet<String>,
    /// The fingerprint of each question of the last round, until it is answered.
    pub(super) awaited: BTreeMap<String, String>,
    /// What this run of the handler asked and has no answer to.
    open: BTreeMap<String, OpenQuestion>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RecordedAnswer {
    /// The question's fingerprint. None if the client sent the answer unasked.
    pub(super) question: Option<String>,
    /// The client's result, or the text of its error.
    pub(super) answer: Result<Value, String>,
}

#[derive(Clone)]
pub(crate) struct OpenQuestion {
    pub(crate) fingerprint: String,
    pub(crate) request: InputRequest,
}

impl Record {
    pub(crate) fn has_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    pub(crate) fn has_open_question(&self) -> bool {
        !self.open.is_empty()
    }

    pub(crate) fn ensure_answered(&self) -> Result<(), Error> {
        if self.has_open_question() { Err(input_required()) } else { Ok(()) }
    }

    /// What the client said under `key`, if it was to the question with this `fingerprint`.
    pub(crate) fn use_answer(
        &mut self,
        key: &str,
        fingerprint: &str,
        answerable_in_advance: bool,
    ) -> Option<Result<Value, Error>> {
        let recorded = self.answers.get_mut(key)?;
        let counts = match &recorded.question {
            Some(asked) => asked == fingerprint,
            None => answerable_in_advance,
        };
        if !counts {
            return None;
        }
        recorded.question = Some(fingerprint.to_owned());
        if self.unused.contains(key) {
            self.unused.clear();
        }
        let answer = recorded.answer.clone();
        Some(
            answer
                .map_err(|why| Error::failed(format!("The client did not answer `{key}`: {why}"))),
        )
    }

    /// Puts `question` down for the next round, and returns the error that stops the handler.
    pub(crate) fn open_question(&mut self, key: &str, question: OpenQuestion) -> Error {
        if self.open.get(key).is_some_and(|open| open.fingerprint != question.fingerprint) {
            // The request fails at once, since asking could not help.
            self.open.clear();
            return Error::internal(format_args!("two different questions have the key `{key}`"));
        }
        self.answers.remove(key);
        self.open.insert(key.to_owned(), question);
        input_required()
    }

    /// Takes the open questions, to send as the next round.
    pub(crate) fn next_round(
        &mut self,
        max_rounds: u32,
    ) -> Result<BTreeMap<String, InputRequest>, Error> {
        if self.open.is_empty() {
            return Err(Error::internal("a handler returned `InputRequired` and asked nothing"));
        }
        if self.rounds >= max_rounds {
            let message = format!("The limit of {max_rounds} rounds of questions was reached.");
            return Err(Error::failed(message));
        }
        let unused = std::mem::take(&mut self.unused);
        self.wasted_rounds = if unused.is_empty() { 0 } else { self.wasted_rounds + 1 };
        if self.wasted_rounds >= MAX_WASTED_ROUNDS {
            return Err(ever_changing(unused));
        }
        self.rounds += 1;

        self.awaited.clear();
        let mut round = BTreeMap::new();
        for (key, question) in std::mem::take(&mut self.open) {
            self.awaited.insert(key.clone(), question.fingerprint);
            round.insert(key, question.request);
        }
        Ok(round)
    }

    /// Records an answer. It is to a question of the last round, or else the client sent it unasked.
    pub(crate) fn add_answer(&mut self, key: String, answer: Result<Value, String>) {
        let question = self.awaited.remove(&key);
        if question.is_some() {
            self.unused.insert(key.clone());
        }
        // An answer of an earlier round stands: the handler has built on it.
        self.answers.entry(key).or_insert(RecordedAnswer { question, answer });
    }
}

fn input_required() -> Error {
    Error::new(ErrorKind::InputRequired, "A question is open; return this error to have it asked.")
}

fn ever_changing(keys: BTreeSet<String>) -> Error {
    let keys = Vec::from_iter(keys).join("`, `");
    Error::internal(format_args!(
        "the question `{keys}` differs on each run of its handler, so no answer can count. \
         An answer is tied to the question's key and text: \
         leave the time, random ids and the like out of both"
    ))
}

/// A hash of `value` that does not depend on the order of its members.
pub(crate) fn fingerprint(mut value: Value) -> String {
    value.sort_all_objects();
    BASE64.encode(Sha256::digest(value.to_string()))
}
