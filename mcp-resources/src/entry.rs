//! A resource in the registry: checked once, and with its types erased.

use std::sync::Arc;

use async_trait::async_trait;
use mcp_protocol::{
    CacheHint, JsonObject,
    completion::CompleteParams,
    resources::{ListResources, ReadResourceResult, ResourceContents, ResourceInfo},
};
use mcp_runtime::{BuildError, Context, Error, Identity, Listed};

use crate::{
    Resource,
    input::{Input, uri},
    output::{self, sealed::Output},
};

#[derive(Clone)]
pub(crate) struct Entry {
    /// A fixed URI is in its normal spelling here, and a template as it was written.
    info: ResourceInfo,
    pub(crate) input: Arc<Input>,
    resource: Arc<dyn Erased>,
}

/// The entry that a URI leads to, and the values that the URI gives its variables.
pub(crate) struct Match {
    pub(crate) entry: Arc<Entry>,
    pub(crate) variables: JsonObject,
}

impl Entry {
    pub(crate) fn new<R: Resource>(resource: R) -> Result<Self, BuildError> {
        let mut info = resource.info();
        let mistake = |why: BuildError| BuildError::new(format!("resource `{}`: {why}", info.uri));

        let input = Input::of::<R>(&info.uri).map_err(mistake)?;
        if input.template.is_none() {
            info.uri = uri::normalize(&info.uri).into();
        }
        Ok(Self { info, input: Arc::new(input), resource: Arc::new(resource) })
    }

    pub(crate) fn is_template(&self) -> bool {
        self.input.template.is_some()
    }

    pub(crate) async fn read(
        &self,
        uri: &str,
        variables: JsonObject,
        cx: Context,
    ) -> Result<ReadResourceResult, Error> {
        let contents = self.resource.read(&self.input, uri, variables, cx).await?;
        output::into_result(contents, &self.info)
    }

    pub(crate) async fn complete(
        &self,
        typing: CompleteParams,
        cx: Context,
    ) -> Result<Vec<String>, Error> {
        self.input.ensure_known(&typing.argument.name)?;
        self.resource.complete(typing, cx).await
    }

    pub(crate) fn cache(&self) -> CacheHint {
        self.resource.cache()
    }

    /// A copy for a [merged](crate::Resources::merge_with_prefix) registry.
    pub(crate) fn with_prefix(&self, prefix: &str) -> Self {
        let mut entry = self.clone();
        entry.info.name.insert_str(0, prefix);
        entry
    }
}

/// Every [`Resource`] has types of its own. This hides them, so that one list can hold any resources.
#[async_trait]
trait Erased: Send + Sync {
    async fn read(
        &self,
        input: &Input,
        uri: &str,
        variables: JsonObject,
        cx: Context,
    ) -> Result<Vec<ResourceContents>, Error>;
    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error>;
    fn cache(&self) -> CacheHint;
    fn allows(&self, identity: &Identity) -> bool;
}

#[async_trait]
impl<R: Resource> Erased for R {
    /// This is where your code runs: JSON becomes its `Args`, and its `Output` becomes a result.
    async fn read(
        &self,
        input: &Input,
        uri: &str,
        variables: JsonObject,
        cx: Context,
    ) -> Result<Vec<ResourceContents>, Error> {
        let args = input.decode(variables)?;
        let output = Resource::read(self, args, cx).await?;
        Ok(output.into_contents(uri))
    }

    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error> {
        Resource::complete(self, typing, cx).await
    }

    fn cache(&self) -> CacheHint {
        Resource::cache(self)
    }

    fn allows(&self, identity: &Identity) -> bool {
        Resource::allows(self, identity)
    }
}

/// What `resources/list` shows of it.
impl Listed for Entry {
    type List = ListResources;
    const NOUN: &'static str = "resource";

    fn key(&self) -> &str {
        &self.info.uri
    }

    fn info(&self) -> ResourceInfo {
        self.info.clone()
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.resource.allows(identity)
    }
}
