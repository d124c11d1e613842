//! A failure, and the sentence in which a check is written:
//!
//! ```text
//! seen.expect(count == 3, "three messages").because("The model imitates what it is shown.")?;
//! ```

use std::{fmt::Display, io};

pub(crate) type Graded<T = ()> = Result<T, Failure>;

pub(crate) struct Failure {
    /// What the grader did.
    pub(crate) when: String,
    pub(crate) expected: String,
    pub(crate) came: String,
    /// What it means for whoever decides.
    pub(crate) why: String,
}

/// Something that the grader did, and what came of it.
#[derive(Clone)]
pub(crate) struct Seen {
    when: String,
    came: String,
}

/// A comparison that lacks only its reason.
#[must_use = "nothing is checked before `because`"]
pub(crate) struct Expectation {
    seen: Seen,
    holds: bool,
    expected: String,
}

impl Seen {
    pub(crate) fn new(when: impl Display, came: impl Display) -> Self {
        Self { when: when.to_string(), came: came.to_string() }
    }

    pub(super) fn after(self, earlier: &str) -> Self {
        Self { when: format!("{earlier}, and then {}", self.when), ..self }
    }

    pub(super) fn when(&self) -> &str {
        &self.when
    }

    pub(crate) fn expect(&self, holds: bool, expected: impl Display) -> Expectation {
        Expectation { seen: self.clone(), holds, expected: expected.to_string() }
    }

    pub(crate) fn failure(&self, expected: impl Display, why: impl Display) -> Failure {
        let Self { when, came } = self.clone();
        Failure { when, expected: expected.to_string(), came, why: why.to_string() }
    }
}

impl Expectation {
    /// What came must also have each of `words`, in any letter case.
    pub(crate) fn naming(mut self, words: &[&str]) -> Self {
        let came = self.seen.came.to_lowercase();
        self.holds &= words.iter().all(|word| came.contains(&word.to_lowercase()));
        self.expected += &format!(" that names {}", words.join(", "));
        self
    }

    pub(crate) fn because(self, why: impl Display) -> Graded {
        if self.holds { Ok(()) } else { Err(self.seen.failure(self.expected, why)) }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        let seen = Seen::new("the grader set your program up", error);
        seen.failure("no error", "This is a fault of the machine, and not of your code.")
    }
}
