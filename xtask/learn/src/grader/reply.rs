//! What a learner's server answered to one request, and the checks that many exercises share.

use std::fmt::Display;

use mcp_host::Error;
use mcp_protocol::tools::CallToolResult;
use serde_json::Value;

use super::{
    failure::{Expectation, Failure, Graded, Seen},
    process::TIMEOUT,
};

pub(crate) struct Reply<T> {
    seen: Seen,
    outcome: Outcome<T>,
    /// The words of the result, or those of the failure.
    text: String,
}

enum Outcome<T> {
    Success(T),
    /// A tool's result with `isError`.
    ToolFailure,
    ProtocolError {
        code: i64,
    },
}

impl<T> Reply<T> {
    pub(super) fn success(when: &str, result: T, text: String) -> Self {
        Self { seen: Seen::new(when, format!("{text:?}")), outcome: Outcome::Success(result), text }
    }

    pub(super) fn tool_failure(when: &str, text: String) -> Self {
        let seen = Seen::new(when, format!("a result with `isError`: {text:?}"));
        Self { seen, outcome: Outcome::ToolFailure, text }
    }

    /// A protocol error is a reply, and may be the right one. Silence never is.
    pub(super) fn error(when: &str, error: Error) -> Graded<Self> {
        let Error::Server(error) = error else { return Err(no_answer(when, &error)) };
        let came = format!("the protocol error {}: {:?}", error.code, error.message);
        let outcome = Outcome::ProtocolError { code: error.code };
        Ok(Self { seen: Seen::new(when, came), outcome, text: error.message })
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Says what went before, for a failure to quote.
    pub(crate) fn after(self, earlier: &str) -> Self {
        Self { seen: self.seen.after(earlier), ..self }
    }

    /// What was done, with only a `part` of what came.
    pub(crate) fn part(&self, part: impl Display) -> Seen {
        Seen::new(self.seen.when(), part)
    }

    /// The result of a request that had to succeed.
    pub(crate) fn result(&self) -> Graded<&T> {
        let Outcome::Success(result) = &self.outcome else {
            let why = "The request was sound, so whoever made it must get an answer.";
            return Err(self.seen.failure("a success", why));
        };
        Ok(result)
    }

    pub(crate) fn expect(&self, holds: bool, expected: impl Display) -> Expectation {
        self.seen.expect(holds, expected)
    }

    pub(crate) fn succeeds(&self) -> Expectation {
        self.expect(self.is_success(), "a success")
    }

    pub(crate) fn is(&self, text: &str) -> Expectation {
        self.expect(self.is_success() && self.text.trim() == text, format!("{text:?}"))
    }

    /// A success whose text has `part`, in any letter case.
    pub(crate) fn has(&self, part: &str) -> Expectation {
        self.expect(self.is_success() && self.mentions(part), format!("a text with {part:?}"))
    }

    pub(crate) fn fails_for_the_model(&self) -> Expectation {
        self.expect(matches!(self.outcome, Outcome::ToolFailure), "a result with `isError`")
    }

    pub(crate) fn is_protocol_error(&self) -> Expectation {
        self.expect(self.error_code().is_some(), "a protocol error")
    }

    pub(crate) fn error_code(&self) -> Option<i64> {
        match self.outcome {
            Outcome::ProtocolError { code } => Some(code),
            Outcome::Success(_) | Outcome::ToolFailure => None,
        }
    }

    fn mentions(&self, part: &str) -> bool {
        self.text.to_lowercase().contains(&part.to_lowercase())
    }

    fn is_success(&self) -> bool {
        matches!(self.outcome, Outcome::Success(_))
    }
}

impl Reply<CallToolResult> {
    /// A success whose `structuredContent` has each member of `members`.
    pub(crate) fn has_structured(&self, members: &Value) -> Graded<Expectation> {
        let (came, holds) = match &self.result()?.structured_content {
            None => (format!("no structuredContent, and the text {:?}", self.text), false),
            Some(data) => {
                let mut wanted = members.as_object().into_iter().flatten();
                let holds = wanted.all(|(name, value)| data[name] == *value);
                (format!("the structuredContent {data}"), holds)
            }
        };
        Ok(self.part(came).expect(holds, format!("the structuredContent {members}")))
    }
}

impl Reply<Value> {
    pub(super) fn json(when: &str, result: Value) -> Self {
        let text = result.to_string();
        Self { seen: Seen::new(when, &text), outcome: Outcome::Success(result), text }
    }
}

pub(super) fn no_answer(when: &str, error: &Error) -> Failure {
    let (came, why) = match error {
        Error::Timeout(_) => (
            format!("nothing within {TIMEOUT:?}: your server hangs"),
            "Whoever asked is kept waiting. Look for a loop without end, or a lock taken twice.",
        ),
        Error::Closed => (
            "nothing: your server has exited".to_owned(),
            "Nobody can use it. If it has printed an error above, that is the cause.",
        ),
        other => (other.to_string(), "The host can make no use of this."),
    };
    Seen::new(when, came).failure("an answer", why)
}
