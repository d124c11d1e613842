//! A tool from a closure.

use std::marker::PhantomData;

use async_trait::async_trait;
use mcp_protocol::tools::ToolInfo;
use mcp_runtime::{Context, Error, schema::JsonSchema};
use serde::de::DeserializeOwned;

use crate::{Tool, ToolOutput};

/// A [`Tool`] that is listed as `info` and runs `call`.
///
/// An `async` closure can capture nothing, so for state use [`from_fn_with_state`].
/// For `choices` or `allows`, see [`ToolExt`](crate::ToolExt).
pub fn from_fn<A, O, F>(
    info: ToolInfo,
    call: impl Fn(A, Context) -> F + Send + Sync + 'static, // For state: `from_fn_with_state`.
) -> impl Tool<Args = A, Output = O>
where
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: ToolOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
{
    FromFn { info, call, args: PhantomData }
}

/// Like [`from_fn`], and `call` gets a clone of `state` first. It is an `async` closure or an `async fn`.
///
/// Put what must be shared into an [`Arc`](std::sync::Arc).
pub fn from_fn_with_state<S, A, O, F>(
    info: ToolInfo,
    state: S,
    call: impl Fn(S, A, Context) -> F + Send + Sync + 'static,
) -> impl Tool<Args = A, Output = O>
where
    S: Clone + Send + Sync + 'static,
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: ToolOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
{
    from_fn(info, move |args, cx| call(state.clone(), args, cx))
}

struct FromFn<A, C> {
    info: ToolInfo,
    call: C,
    args: PhantomData<fn(A)>,
}

#[async_trait]
impl<A, O, F, C> Tool for FromFn<A, C>
where
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: ToolOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
    C: Fn(A, Context) -> F + Send + Sync + 'static,
{
    type Args = A;
    type Output = O;

    fn info(&self) -> ToolInfo {
        self.info.clone()
    }

    async fn call(&self, args: A, cx: Context) -> Result<O, Error> {
        (self.call)(args, cx).await
    }
}
