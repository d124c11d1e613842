//! The optional methods of a prompt, set without implementing the trait.

use std::{pin::Pin, sync::Arc};

use async_trait::async_trait;
use mcp_protocol::{completion::CompleteParams, prompts::PromptInfo};
use mcp_runtime::{Context, Error, Identity};

use crate::Prompt;

/// Adds to any [`Prompt`], such as one from [`from_fn`](crate::from_fn()).
pub trait PromptExt: Prompt + Sized {
    /// Completes `argument` with those of `values` that start with what was typed.
    fn with_suggestions(
        self,
        argument: impl Into<String>,
        values: impl IntoIterator<Item: Into<String>>,
    ) -> impl Prompt<Args = Self::Args, Output = Self::Output> {
        let values: Arc<[String]> = values.into_iter().map(Into::into).collect();
        self.with_completion(argument, values, async |values, typing, _| {
            Ok(typing.matching(values.iter()))
        })
    }

    /// Completes `argument` by calling `complete`, which gets a clone of `state` first.
    fn with_completion<S, F>(
        self,
        argument: impl Into<String>,
        state: S,
        complete: impl Fn(S, CompleteParams, Context) -> F + Send + Sync + 'static,
    ) -> impl Prompt<Args = Self::Args, Output = Self::Output>
    where
        S: Clone + Send + Sync + 'static,
        F: Future<Output = Result<Vec<String>, Error>> + Send + 'static,
    {
        let completion = Completion {
            argument: argument.into(),
            complete: Box::new(move |typing, cx| Box::pin(complete(state.clone(), typing, cx))),
        };
        Extended { completion: Some(completion), ..Extended::new(self) }
    }

    /// Has it exist only for those of whom `allows` is true. To others it is neither listed nor found.
    fn only_for(
        self,
        allows: impl Fn(&Identity) -> bool + Send + Sync + 'static,
    ) -> impl Prompt<Args = Self::Args, Output = Self::Output> {
        Extended { allows: Some(Box::new(allows)), ..Extended::new(self) }
    }
}

impl<T: Prompt> PromptExt for T {}

/// A prompt with one addition. The rest is left to `inner`.
struct Extended<T> {
    inner: T,
    completion: Option<Completion>,
    allows: Option<Filter>,
}

type Filter = Box<dyn Fn(&Identity) -> bool + Send + Sync>;
type Suggestions = Pin<Box<dyn Future<Output = Result<Vec<String>, Error>> + Send>>;

struct Completion {
    argument: String,
    complete: Box<dyn Fn(CompleteParams, Context) -> Suggestions + Send + Sync>,
}

impl<T> Extended<T> {
    fn new(inner: T) -> Self {
        Self { inner, completion: None, allows: None }
    }
}

#[async_trait]
impl<T: Prompt> Prompt for Extended<T> {
    type Args = T::Args;
    type Output = T::Output;

    fn info(&self) -> PromptInfo {
        self.inner.info()
    }

    async fn get(&self, args: T::Args, cx: Context) -> Result<T::Output, Error> {
        self.inner.get(args, cx).await
    }

    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error> {
        match &self.completion {
            Some(completion) if completion.argument == typing.argument.name => {
                (completion.complete)(typing, cx).await
            }
            _ => self.inner.complete(typing, cx).await,
        }
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.inner.allows(identity) && self.allows.as_ref().is_none_or(|allows| allows(identity))
    }
}
