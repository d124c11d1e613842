//! Completion: suggestions for an argument that is being typed.

use std::{collections::BTreeMap, marker::PhantomData};

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{Decider, Method};

/// The most suggestions that the spec allows in one result.
const MAX_VALUES: usize = 100;

/// `completion/complete`. Its decider `D` is whoever decides about the thing being filled in.
#[derive(Debug, Clone, Copy)]
pub struct Complete<D>(PhantomData<D>);

impl<D> Default for Complete<D> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<D: Decider> Method for Complete<D> {
    const NAME: &'static str = "completion/complete";
    const REPEATABLE: bool = true;
    type Decider = D;
    type Params = CompleteParams;
    type Result = CompleteResult;
}

/// The thing whose argument is being filled in.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reference {
    /// [`Self::PROMPT`], [`Self::RESOURCE`] or an extension's own.
    #[serde(rename = "type")]
    pub kind: String,
    /// Its name, if it goes by one.
    pub name: Option<String>,
    /// Its URI or URI template, if it goes by one.
    pub uri: Option<String>,
}

impl Reference {
    /// The kind that refers to a prompt.
    pub const PROMPT: &str = "ref/prompt";
    /// The kind that refers to a resource template.
    pub const RESOURCE: &str = "ref/resource";

    /// A reference of any kind.
    pub fn new(kind: impl Into<String>) -> Self {
        Self { kind: kind.into(), name: None, uri: None }
    }

    setters!(name: String, uri: String);
}

/// What is being typed, and where.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CompleteParams {
    /// The thing being filled in.
    #[serde(rename = "ref")]
    pub reference: Reference,
    /// The argument under the cursor.
    pub argument: Typed,
    /// The arguments already filled in.
    pub context: Option<Filled>,
}

/// An argument as far as it has been typed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Typed {
    /// The argument's name.
    pub name: String,
    /// The text so far.
    pub value: String,
}

/// The arguments already filled in.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Filled {
    /// Their values, by name.
    #[serde(default)]
    pub arguments: BTreeMap<String, String>,
}

impl CompleteParams {
    /// Asks how `value` could go on, as the argument `name` of `reference`.
    pub fn new(reference: Reference, name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            reference,
            argument: Typed { name: name.into(), value: value.into() },
            context: None,
        }
    }

    /// Adds an argument that is filled in already. Suggestions may depend on it.
    #[must_use]
    pub fn filled(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.context.get_or_insert_default().arguments.insert(name.into(), value.into());
        self
    }

    /// Those of `candidates` that start with the text so far, in any letter case.
    pub fn matching<T: Into<String>>(
        &self,
        candidates: impl IntoIterator<Item = T>,
    ) -> Vec<String> {
        let typed = self.argument.value.trim_start().to_lowercase();
        let candidates = candidates.into_iter().map(Into::into);
        candidates.filter(|candidate| candidate.to_lowercase().starts_with(&typed)).collect()
    }
}

/// What completing returns.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CompleteResult {
    /// The suggestions.
    pub completion: Completion,
}

/// Suggestions, best first.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Completion {
    /// At most a hundred of them.
    pub values: Vec<String>,
    /// How many there are in all.
    pub total: Option<usize>,
    /// Whether some were left out.
    pub has_more: Option<bool>,
}

impl CompleteResult {
    /// The first hundred of `values`, which is all that the spec allows, and how many there were.
    pub fn new(mut values: Vec<String>) -> Self {
        let total = values.len();
        values.truncate(MAX_VALUES);
        let has_more = Some(total > values.len());
        Self { completion: Completion { values, total: Some(total), has_more } }
    }
}
