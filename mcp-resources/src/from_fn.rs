//! A resource from a closure.

use std::marker::PhantomData;

use async_trait::async_trait;
use mcp_protocol::resources::ResourceInfo;
use mcp_runtime::{Context, Error, schema::JsonSchema};
use serde::de::DeserializeOwned;

use crate::{Resource, ResourceOutput};

/// A [`Resource`] that is listed as `info` and read by `read`.
///
/// An `async` closure can capture nothing, so for state use [`from_fn_with_state`].
/// For `complete`, `cache` or `allows`, see [`ResourceExt`](crate::ResourceExt).
pub fn from_fn<A, O, F>(
    info: ResourceInfo,
    read: impl Fn(A, Context) -> F + Send + Sync + 'static, // For state: `from_fn_with_state`.
) -> impl Resource<Args = A, Output = O>
where
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: ResourceOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
{
    FromFn { info, read, args: PhantomData }
}

/// Like [`from_fn`], and `read` gets a clone of `state` first. It is an `async` closure or an `async fn`.
///
/// Put what must be shared into an [`Arc`](std::sync::Arc).
pub fn from_fn_with_state<S, A, O, F>(
    info: ResourceInfo,
    state: S,
    read: impl Fn(S, A, Context) -> F + Send + Sync + 'static,
) -> impl Resource<Args = A, Output = O>
where
    S: Clone + Send + Sync + 'static,
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: ResourceOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
{
    from_fn(info, move |args, cx| read(state.clone(), args, cx))
}

struct FromFn<A, C> {
    info: ResourceInfo,
    read: C,
    args: PhantomData<fn(A)>,
}

#[async_trait]
impl<A, O, F, C> Resource for FromFn<A, C>
where
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: ResourceOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
    C: Fn(A, Context) -> F + Send + Sync + 'static,
{
    type Args = A;
    type Output = O;

    fn info(&self) -> ResourceInfo {
        self.info.clone()
    }

    async fn read(&self, args: A, cx: Context) -> Result<O, Error> {
        (self.read)(args, cx).await
    }
}
