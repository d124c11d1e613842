//! A prompt from a closure.

use std::marker::PhantomData;

use async_trait::async_trait;
use mcp_protocol::prompts::PromptInfo;
use mcp_runtime::{Context, Error, schema::JsonSchema};
use serde::de::DeserializeOwned;

use crate::{Prompt, PromptOutput};

/// A [`Prompt`] that is listed as `info` and built by `get`.
///
/// For `complete` or `allows`, implement the trait.
pub fn from_fn<A, O, F>(
    info: PromptInfo,
    get: impl Fn(A, Context) -> F + Send + Sync + 'static,
) -> impl Prompt
where
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: PromptOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
{
    FromFn { info, get, args: PhantomData }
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
