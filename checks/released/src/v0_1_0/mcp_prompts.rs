//! The root of `mcp_prompts`, as released in 0.1.0.

use std::{fmt::Debug, path::PathBuf};

use mcp_prompts::{Prompt, PromptOutput, Prompts};
use mcp_protocol::{
    CacheHint,
    completion::CompleteParams,
    prompts::{GetPromptResult, PromptInfo, PromptMessage},
};
use mcp_runtime::{BuildError, Context, Error, Identity, Primitive, async_trait, files::FileError};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

fn re_exports() {
    same_type!(mcp_prompts::Content, mcp_protocol::Content);
    same_type!(mcp_prompts::CompleteParams, mcp_protocol::completion::CompleteParams);
    same_type!(mcp_prompts::GetPromptResult, mcp_protocol::prompts::GetPromptResult);
    same_type!(mcp_prompts::PromptArgument, mcp_protocol::prompts::PromptArgument);
    same_type!(mcp_prompts::PromptInfo, mcp_protocol::prompts::PromptInfo);
    same_type!(mcp_prompts::PromptMessage, mcp_protocol::prompts::PromptMessage);
    same_type!(mcp_prompts::ResourceContents, mcp_protocol::resources::ResourceContents);
    same_type!(mcp_prompts::Context, mcp_runtime::Context);
    same_type!(mcp_prompts::Error, mcp_runtime::Error);
    same_type!(mcp_prompts::ErrorKind, mcp_runtime::ErrorKind);
    same_type!(mcp_prompts::Identity, mcp_runtime::Identity);
    same_type!(mcp_prompts::Implementation, mcp_protocol::lifecycle::Implementation);
    same_type!(mcp_prompts::Server, mcp_runtime::Server);
    same_type!(mcp_prompts::ask::Form<()>, mcp_runtime::ask::Form<()>);
    same_type!(mcp_prompts::ask::CreateMessage, mcp_runtime::ask::CreateMessage);
    same_type!(mcp_prompts::ask::SamplingMessage, mcp_runtime::ask::SamplingMessage);
    same_type!(mcp_prompts::ask::Answer<()>, mcp_runtime::ask::Answer<()>);
    same_type!(mcp_prompts::ask::OpenUrl, mcp_runtime::ask::OpenUrl);
    same_type!(mcp_prompts::ask::Roots, mcp_runtime::ask::Roots);
    implements!(mcp_runtime::ask::CreateMessage: mcp_prompts::ask::Question);
    same_type!(mcp_prompts::NoArguments, mcp_runtime::schema::NoArguments);

    #[mcp_prompts::async_trait]
    trait Asynchronous {
        async fn run(&self);
    }
}

fn functions() {
    fn from_fn<
        A: DeserializeOwned + JsonSchema + Send + 'static,
        O: PromptOutput,
        F: Future<Output = Result<O, Error>> + Send + 'static,
    >(
        info: PromptInfo,
        get: impl Fn(A, Context) -> F + Send + Sync + 'static,
    ) -> impl Prompt {
        mcp_prompts::from_fn::<A, O, F>(info, get)
    }
}

fn prompt() {
    fn implied<T: Prompt>() {
        implements!(T: Send + Sync + 'static);
        implements!(T::Args: DeserializeOwned + JsonSchema + Send);
        implements!(T::Output: PromptOutput);
    }

    fn dyn_compatible<A, O>(_: &dyn Prompt<Args = A, Output = O>) {}

    struct Minimal<A, O>(fn() -> (A, O));

    #[async_trait]
    impl<A, O> Prompt for Minimal<A, O>
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        O: PromptOutput + 'static,
    {
        type Args = A;
        type Output = O;

        fn info(&self) -> PromptInfo {
            unimplemented!()
        }

        async fn get(&self, _: Self::Args, _: Context) -> Result<Self::Output, Error> {
            unimplemented!()
        }
    }

    struct Full<A, O>(fn() -> (A, O));

    #[async_trait]
    impl<A, O> Prompt for Full<A, O>
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        O: PromptOutput + 'static,
    {
        type Args = A;
        type Output = O;

        fn info(&self) -> PromptInfo {
            unimplemented!()
        }

        async fn get(&self, _: Self::Args, _: Context) -> Result<Self::Output, Error> {
            unimplemented!()
        }

        async fn complete(&self, _: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
            unimplemented!()
        }

        fn allows(&self, _: &Identity) -> bool {
            unimplemented!()
        }
    }
}

fn prompt_output() {
    implements!(String: PromptOutput);
    implements!(&'static str: PromptOutput);
    implements!(PromptMessage: PromptOutput);
    implements!(Vec<PromptMessage>: PromptOutput);
    implements!(GetPromptResult: PromptOutput);

    fn implied<T: PromptOutput>() {
        implements!(T: Send + 'static);
    }

    fn dyn_compatible(_: &dyn PromptOutput) {}
}

fn prompts() {
    implements!(Prompts: Debug + Clone + Default + Primitive + Send + Sync + Unpin);

    let _: fn() -> Prompts = Prompts::new;
    let _: fn(Prompts, CacheHint) -> Prompts = Prompts::cache;
    let _: fn(&Prompts, &str) -> bool = Prompts::remove;

    fn with_folder(this: Prompts, path: impl Into<PathBuf>) -> Prompts {
        Prompts::with_folder(this, path)
    }

    fn load_folder(this: &Prompts, path: impl Into<PathBuf>) -> Vec<FileError> {
        Prompts::load_folder(this, path)
    }

    fn with(this: Prompts, prompt: impl Prompt) -> Prompts {
        Prompts::with(this, prompt)
    }

    fn insert(this: &Prompts, prompt: impl Prompt) -> Result<(), BuildError> {
        Prompts::insert(this, prompt)
    }
}
