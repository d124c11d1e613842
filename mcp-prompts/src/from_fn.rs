//! A prompt from a closure.

use std::marker::PhantomData;

use async_trait::async_trait;
use mcp_protocol::prompts::PromptInfo;
use mcp_runtime::{Context, Error, schema::JsonSchema};
use serde::de::DeserializeOwned;

use crate::{Prompt, PromptOutput};

/// A [`Prompt`] that is listed as `info` and built by `get`.
///
/// An `async` closure can capture nothing, so for state use [`from_fn_with_state`].
/// For `complete` or `allows`, see [`PromptExt`](crate::PromptExt).
pub fn from_fn<A, O, F>(
    info: PromptInfo,
    get: impl Fn(A, Context) -> F + Send + Sync + 'static, // For state: `from_fn_with_state`.
) -> impl Prompt<Args = A, Output = O>
where
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: PromptOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
{
    FromFn { info, get, args: PhantomData }
}

/// Like [`from_fn`], and `get` gets a clone of `state` first. It is an `async` closure or an `async fn`.
///
/// Put what must be shared into an [`Arc`](std::sync::Arc).
pub fn from_fn_with_state<S, A, O, F>(
    info: PromptInfo,
    state: S,
    get: impl Fn(S, A, Context) -> F + Send + Sync + 'static,
) -> impl Prompt<Args = A, Output = O>
where
    S: Clone + Send + Sync + 'static,
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: PromptOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
{
    from_fn(info, move |args, cx| get(state.clone(), args, cx))
}

struct FromFn<A, C> {
    info: PromptInfo,
    get: C,
    args: PhantomData<fn(A)>,
}

#[async_trait]
impl<A, O, F, C> Prompt for FromFn<A, C>
where
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: PromptOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
    C: Fn(A, Context) -> F + Send + Sync + 'static,
{
    type Args = A;
    type Output = O;

    fn info(&self) -> PromptInfo {
        self.info.clone()
    }

    async fn get(&self, args: A, cx: Context) -> Result<O, Error> {
        (self.get)(args, cx).await
    }
}
