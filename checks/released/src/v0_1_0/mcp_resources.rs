//! The root of `mcp_resources`, as released in 0.1.0.

use std::{borrow::Cow, fmt::Debug};

use mcp_protocol::{
    CacheHint,
    completion::CompleteParams,
    resources::{ResourceContents, ResourceInfo},
};
use mcp_resources::{Resource, ResourceOutput, Resources};
use mcp_runtime::{BuildError, Context, Error, Identity, Primitive, async_trait, files::Tree};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

fn re_exports() {
    same_type!(mcp_resources::CacheHint, mcp_protocol::CacheHint);
    same_type!(mcp_resources::CompleteParams, mcp_protocol::completion::CompleteParams);
    same_type!(mcp_resources::ResourceContents, mcp_protocol::resources::ResourceContents);
    same_type!(mcp_resources::ResourceInfo, mcp_protocol::resources::ResourceInfo);
    same_type!(mcp_resources::Tree, mcp_runtime::files::Tree);
    same_type!(mcp_resources::Context, mcp_runtime::Context);
    same_type!(mcp_resources::Error, mcp_runtime::Error);
    same_type!(mcp_resources::ErrorKind, mcp_runtime::ErrorKind);
    same_type!(mcp_resources::Identity, mcp_runtime::Identity);
    same_type!(mcp_resources::Implementation, mcp_protocol::lifecycle::Implementation);
    same_type!(mcp_resources::Server, mcp_runtime::Server);
    same_type!(mcp_resources::ask::Form<()>, mcp_runtime::ask::Form<()>);
    same_type!(mcp_resources::ask::CreateMessage, mcp_runtime::ask::CreateMessage);
    same_type!(mcp_resources::ask::SamplingMessage, mcp_runtime::ask::SamplingMessage);
    same_type!(mcp_resources::ask::Answer<()>, mcp_runtime::ask::Answer<()>);
    same_type!(mcp_resources::ask::OpenUrl, mcp_runtime::ask::OpenUrl);
    same_type!(mcp_resources::ask::Roots, mcp_runtime::ask::Roots);
    implements!(mcp_runtime::ask::CreateMessage: mcp_resources::ask::Question);
    same_type!(mcp_resources::NoArguments, mcp_runtime::schema::NoArguments);

    #[mcp_resources::async_trait]
    trait Asynchronous {
        async fn run(&self);
    }
}

fn functions() {
    let _: fn(&str, &str, Vec<u8>) -> ResourceContents = mcp_resources::file_contents;
    let _: fn(&str) -> Cow<'_, str> = mcp_resources::encode_variable;

    fn from_fn<
        A: DeserializeOwned + JsonSchema + Send + 'static,
        O: ResourceOutput,
        F: Future<Output = Result<O, Error>> + Send + 'static,
    >(
        info: ResourceInfo,
        read: impl Fn(A, Context) -> F + Send + Sync + 'static,
    ) -> impl Resource {
        mcp_resources::from_fn::<A, O, F>(info, read)
    }
}

fn resource() {
    fn implied<T: Resource>() {
        implements!(T: Send + Sync + 'static);
        implements!(T::Args: DeserializeOwned + JsonSchema + Send);
        implements!(T::Output: ResourceOutput);
    }

    fn dyn_compatible<A, O>(_: &dyn Resource<Args = A, Output = O>) {}

    struct Minimal<A, O>(fn() -> (A, O));

    #[async_trait]
    impl<A, O> Resource for Minimal<A, O>
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        O: ResourceOutput + 'static,
    {
        type Args = A;
        type Output = O;

        fn info(&self) -> ResourceInfo {
            unimplemented!()
        }

        async fn read(&self, _: Self::Args, _: Context) -> Result<Self::Output, Error> {
            unimplemented!()
        }
    }

    struct Full<A, O>(fn() -> (A, O));

    #[async_trait]
    impl<A, O> Resource for Full<A, O>
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        O: ResourceOutput + 'static,
    {
        type Args = A;
        type Output = O;

        fn info(&self) -> ResourceInfo {
            unimplemented!()
        }

        async fn read(&self, _: Self::Args, _: Context) -> Result<Self::Output, Error> {
            unimplemented!()
        }

        async fn complete(&self, _: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
            unimplemented!()
        }

        fn cache(&self) -> CacheHint {
            unimplemented!()
        }

        fn allows(&self, _: &Identity) -> bool {
            unimplemented!()
        }
    }
}

fn resource_output() {
    implements!(String: ResourceOutput);
    implements!(&'static str: ResourceOutput);
    implements!(Vec<u8>: ResourceOutput);
    implements!(ResourceContents: ResourceOutput);
    implements!(Vec<ResourceContents>: ResourceOutput);

    fn implied<T: ResourceOutput>() {
        implements!(T: Send + 'static);
    }

    fn dyn_compatible(_: &dyn ResourceOutput) {}
}

fn resources() {
    implements!(Resources: Debug + Clone + Default + Primitive + Send + Sync + Unpin);

    let _: fn(Resources, &str, Tree) -> Resources = Resources::with_folder;
    let _: fn() -> Resources = Resources::new;
    let _: fn(Resources, CacheHint) -> Resources = Resources::cache;
    let _: fn(&Resources, &str) -> bool = Resources::remove;
    let _: fn(&Resources, &str) = Resources::updated;
    let _: fn(&Resources) -> bool = Resources::has_subscribers;

    fn with(this: Resources, resource: impl Resource) -> Resources {
        Resources::with(this, resource)
    }

    fn insert(this: &Resources, resource: impl Resource) -> Result<(), BuildError> {
        Resources::insert(this, resource)
    }

    fn updated_where(this: &Resources, concerns: impl Fn(&str, &Identity) -> bool) {
        Resources::updated_where(this, concerns)
    }

    fn subscribed(this: &Resources) -> impl Future<Output = ()> + Send {
        Resources::subscribed(this)
    }
}
