//! A tool from a closure.

use std::marker::PhantomData;

use async_trait::async_trait;
use mcp_protocol::tools::ToolInfo;
use mcp_runtime::{Context, Error, schema::JsonSchema};
use serde::de::DeserializeOwned;

use crate::{Tool, ToolOutput};

/// A [`Tool`] that is listed as `info` and runs `call`.
///
/// For `choices` or `allows`, implement the trait.
pub fn from_fn<A, O, F>(
    info: ToolInfo,
    call: impl Fn(A, Context) -> F + Send + Sync + 'static,
) -> impl Tool
where
    A: DeserializeOwned + JsonSchema + Send + 'static,
    O: ToolOutput,
    F: Future<Output = Result<O, Error>> + Send + 'static,
{
    FromFn { info, call, args: PhantomData }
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
