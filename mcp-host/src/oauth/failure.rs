//! Why there is no token. Requests that wait for one sign-in all get the same failure.

use crate::error::Error;

/// How much of another party's words goes into a failure.
const MAX_QUOTED_CHARS: usize = 300;

#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Failure {
    /// Someone has said no, or something cannot be trusted.
    #[error("{0}")]
    Refused(String),
    /// It may work later.
    #[error("{0}")]
    Unreachable(String),
}

pub(super) fn refused(why: impl Into<String>) -> Failure {
    Failure::Refused(why.into())
}

/// Short, and on one line.
pub(super) fn quoted(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(MAX_QUOTED_CHARS).collect()
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(why) => Self::SignIn(why),
            Failure::Unreachable(why) => Self::Unreachable(format!("while signing in, {why}")),
        }
    }
}
