//! A resource from a closure.

use std::marker::PhantomData;

use async_trait::async_trait;
use mcp_protocol::resources::ResourceInfo;
use mcp_runtime::{Context, Error, schema::JsonSchema};
use serde::de::DeserializeOwned;

use crate::{Resource, ResourceOutput};

/// A [`Resource`] that is listed as `info` and read by `read`.
///
/// For `complete`, `cache` or `allows`, implement the trait.
pub fn from_fn<A, O, F>(
    info: ResourceInfo,
    read: impl Fn(A, Context) -> F + Send + Sync + 'static,
) -> impl Resource
where
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: ResourceOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
{
    FromFn { info, read, args: PhantomData }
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
