//! A resource in the registry: checked once, and with its types erased.

use std::sync::Arc;

use async_trait::async_trait;
use mcp_protocol::{
    JsonObject,
    completion::CompleteParams,
    resources::{ListResources, ListTemplates, ResourceInfo, TemplateInfo},
};
use mcp_runtime::{BuildError, Context, Error, ErrorKind, Identity, Listed, Work};
use serde_json::json;

use crate::{
    Resource,
    input::{Input, uri},
    output::{self, sealed::Output},
};

pub(crate) struct Entry {
    /// A fixed URI is in its normal spelling here, and a template as it was written.
    info: ResourceInfo,

    pub(crate) input: Input,
    resource: Box<dyn Erased>,
}

/// An entry whose URI is a template. The protocol lists those apart.
pub(crate) struct Family {
    info: TemplateInfo,
    pub(crate) entry: Arc<Entry>,
}

impl Entry {
    pub(crate) fn new<R: Resource>(resource: R) -> Result<Self, BuildError> {
        let mut info = resource.info();
        let mistake = |why: BuildError| BuildError::new(format!("resource `{}`: {why}", info.uri));
        let input = Input::of::<R>(&info.uri).map_err(mistake)?;
        if input.template.is_none() {
            info.uri = uri::normalize(&info.uri).into();
        }
        Ok(Self { info, input, resource: Box::new(Arc::new(resource)) })
    }

    pub(crate) fn read(self: Arc<Self>, uri: String, variables: JsonObject, cx: Context) -> Work {
        self.resource.read(Arc::clone(&self), uri, variables, cx)
    }

    pub(crate) async fn complete(
        &self,
        typing: CompleteParams,
        cx: Context,
    ) -> Result<Vec<String>, Error> {
        self.input.ensure_known(&typing.argument.name)?;
        self.resource.complete(typing, cx).await
    }
}

impl From<Entry> for Family {
    fn from(entry: Entry) -> Self {
        Self { info: entry.info.clone().into(), entry: Arc::new(entry) }
    }
}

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

impl Listed for Family {
    type List = ListTemplates;
    const NOUN: &'static str = "template";

    fn key(&self) -> &str {
        self.entry.key()
    }

    fn info(&self) -> TemplateInfo {
        self.info.clone()
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.entry.allows(identity)
    }
}

#[async_trait]
trait Erased: Send + Sync {
    fn read(&self, entry: Arc<Entry>, uri: String, variables: JsonObject, cx: Context) -> Work;
    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error>;
    fn allows(&self, identity: &Identity) -> bool;
}

#[async_trait]
impl<R: Resource> Erased for Arc<R> {
    fn read(&self, entry: Arc<Entry>, uri: String, variables: JsonObject, cx: Context) -> Work {
        let (resource, args) = (Arc::clone(self), entry.input.decode(variables));
        Box::pin(async move {
            let contents = R::read(&resource, args?, cx).await;
            let reply = contents.and_then(|it| output::reply(it.into_contents(&uri), &entry.info));
            Ok(reply.map_err(|error| naming(&uri, error))?.cache(resource.cache()))
        })
    }

    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error> {
        R::complete(self, typing, cx).await
    }

    fn allows(&self, identity: &Identity) -> bool {
        R::allows(self, identity)
    }
}

/// The spec wants the URI in the data of a "not found".
pub(crate) fn naming(uri: &str, error: Error) -> Error {
    if error.kind() == ErrorKind::NotFound { error.with_data(json!({ "uri": uri })) } else { error }
}
