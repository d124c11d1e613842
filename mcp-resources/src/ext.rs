//! The optional methods of a resource, set without implementing the trait.

use std::{pin::Pin, sync::Arc};

use async_trait::async_trait;
use mcp_protocol::{CacheHint, completion::CompleteParams, resources::ResourceInfo};
use mcp_runtime::{Context, Error, Identity};

use crate::Resource;

/// Adds to any [`Resource`], such as one from [`from_fn`](crate::from_fn()).
pub trait ResourceExt: Resource + Sized {
    /// Completes `variable` with those of `values` that start with what was typed.
    fn with_suggestions(
        self,
        variable: impl Into<String>,
        values: impl IntoIterator<Item: Into<String>>,
    ) -> impl Resource<Args = Self::Args, Output = Self::Output> {
        let values: Arc<[String]> = values.into_iter().map(Into::into).collect();
        self.with_completion(variable, values, async |values, typing, _| {
            Ok(typing.matching(values.iter()))
        })
    }

    /// Completes `variable` by calling `complete`, which gets a clone of `state` first.
    fn with_completion<S, F>(
        self,
        variable: impl Into<String>,
        state: S,
        complete: impl Fn(S, CompleteParams, Context) -> F + Send + Sync + 'static,
    ) -> impl Resource<Args = Self::Args, Output = Self::Output>
    where
        S: Clone + Send + Sync + 'static,
        F: Future<Output = Result<Vec<String>, Error>> + Send + 'static,
    {
        let completion = Completion {
            variable: variable.into(),
            complete: Box::new(move |typing, cx| Box::pin(complete(state.clone(), typing, cx))),
        };
        Extended { completion: Some(completion), ..Extended::new(self) }
    }

    /// Lets clients keep its contents, as [`Resource::cache`] does.
    fn with_cache(
        self,
        hint: CacheHint,
    ) -> impl Resource<Args = Self::Args, Output = Self::Output> {
        Extended { cache: Some(hint), ..Extended::new(self) }
    }

    /// Has it exist only for those of whom `allows` is true. To others it is neither listed nor found.
    fn only_for(
        self,
        allows: impl Fn(&Identity) -> bool + Send + Sync + 'static,
    ) -> impl Resource<Args = Self::Args, Output = Self::Output> {
        Extended { allows: Some(Box::new(allows)), ..Extended::new(self) }
    }
}

impl<T: Resource> ResourceExt for T {}

/// A resource with one addition. The rest is left to `inner`.
struct Extended<T> {
    inner: T,
    completion: Option<Completion>,
    cache: Option<CacheHint>,
    allows: Option<Filter>,
}

type Filter = Box<dyn Fn(&Identity) -> bool + Send + Sync>;
type Suggestions = Pin<Box<dyn Future<Output = Result<Vec<String>, Error>> + Send>>;

struct Completion {
    variable: String,
    complete: Box<dyn Fn(CompleteParams, Context) -> Suggestions + Send + Sync>,
}

impl<T> Extended<T> {
    fn new(inner: T) -> Self {
        Self { inner, completion: None, cache: None, allows: None }
    }
}

#[async_trait]
impl<T: Resource> Resource for Extended<T> {
    type Args = T::Args;
    type Output = T::Output;

    fn info(&self) -> ResourceInfo {
        self.inner.info()
    }

    async fn read(&self, args: T::Args, cx: Context) -> Result<T::Output, Error> {
        self.inner.read(args, cx).await
    }

    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error> {
        match &self.completion {
            Some(completion) if completion.variable == typing.argument.name => {
                (completion.complete)(typing, cx).await
            }
            _ => self.inner.complete(typing, cx).await,
        }
    }

    fn cache(&self) -> CacheHint {
        self.cache.unwrap_or_else(|| self.inner.cache())
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.inner.allows(identity) && self.allows.as_ref().is_none_or(|allows| allows(identity))
    }
}
