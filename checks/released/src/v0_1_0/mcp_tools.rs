//! The root of `mcp_tools`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    CacheHint, Content,
    tools::{CallToolResult, ToolInfo},
};
use mcp_runtime::{BuildError, Context, Error, Identity, Primitive, async_trait};
use mcp_tools::{Structured, Tool, ToolOutput, Tools};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

fn re_exports() {
    same_type!(mcp_tools::Content, mcp_protocol::Content);
    same_type!(mcp_tools::JsonObject, mcp_protocol::JsonObject);
    same_type!(mcp_tools::CallToolResult, mcp_protocol::tools::CallToolResult);
    same_type!(mcp_tools::ToolInfo, mcp_protocol::tools::ToolInfo);
    same_type!(mcp_tools::Context, mcp_runtime::Context);
    same_type!(mcp_tools::Error, mcp_runtime::Error);
    same_type!(mcp_tools::ErrorKind, mcp_runtime::ErrorKind);
    same_type!(mcp_tools::Identity, mcp_runtime::Identity);
    same_type!(mcp_tools::Implementation, mcp_protocol::lifecycle::Implementation);
    same_type!(mcp_tools::Server, mcp_runtime::Server);
    same_type!(mcp_tools::ask::Form<()>, mcp_runtime::ask::Form<()>);
    same_type!(mcp_tools::ask::CreateMessage, mcp_runtime::ask::CreateMessage);
    same_type!(mcp_tools::ask::SamplingMessage, mcp_runtime::ask::SamplingMessage);
    same_type!(mcp_tools::ask::Answer<()>, mcp_runtime::ask::Answer<()>);
    same_type!(mcp_tools::ask::OpenUrl, mcp_runtime::ask::OpenUrl);
    same_type!(mcp_tools::ask::Roots, mcp_runtime::ask::Roots);
    implements!(mcp_runtime::ask::CreateMessage: mcp_tools::ask::Question);
    same_type!(mcp_tools::NoArguments, mcp_runtime::schema::NoArguments);

    #[mcp_tools::async_trait]
    trait Asynchronous {
        async fn run(&self);
    }
}

fn functions() {
    fn from_fn<
        A: DeserializeOwned + JsonSchema + Send + 'static,
        O: ToolOutput,
        F: Future<Output = Result<O, Error>> + Send + 'static,
    >(
        info: ToolInfo,
        call: impl Fn(A, Context) -> F + Send + Sync + 'static,
    ) -> impl Tool {
        mcp_tools::from_fn::<A, O, F>(info, call)
    }
}

fn tool() {
    fn implied<T: Tool>() {
        implements!(T: Send + Sync + 'static);
        implements!(T::Args: DeserializeOwned + JsonSchema + Send);
        implements!(T::Output: ToolOutput);
    }

    fn dyn_compatible<A, O>(_: &dyn Tool<Args = A, Output = O>) {}

    struct Minimal<A, O>(fn() -> (A, O));

    #[async_trait]
    impl<A, O> Tool for Minimal<A, O>
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        O: ToolOutput + 'static,
    {
        type Args = A;
        type Output = O;

        fn info(&self) -> ToolInfo {
            unimplemented!()
        }

        async fn call(&self, _: Self::Args, _: Context) -> Result<Self::Output, Error> {
            unimplemented!()
        }
    }

    struct Full<A, O>(fn() -> (A, O));

    #[async_trait]
    impl<A, O> Tool for Full<A, O>
    where
        A: DeserializeOwned + JsonSchema + Send + 'static,
        O: ToolOutput + 'static,
    {
        type Args = A;
        type Output = O;

        fn info(&self) -> ToolInfo {
            unimplemented!()
        }

        async fn call(&self, _: Self::Args, _: Context) -> Result<Self::Output, Error> {
            unimplemented!()
        }

        fn choices(&self, _: &str) -> Option<Vec<String>> {
            unimplemented!()
        }

        fn allows(&self, _: &Identity) -> bool {
            unimplemented!()
        }
    }
}

fn structured<T>() {
    let _: fn(T) -> Structured<T> = Structured;

    fn is_send<T: Send>() {
        implements!(Structured<T>: Send);
    }

    fn is_sync<T: Sync>() {
        implements!(Structured<T>: Sync);
    }

    fn is_unpin<T: Unpin>() {
        implements!(Structured<T>: Unpin);
    }

    fn is_unwind_safe<T: UnwindSafe>() {
        implements!(Structured<T>: UnwindSafe);
    }

    fn is_ref_unwind_safe<T: RefUnwindSafe>() {
        implements!(Structured<T>: RefUnwindSafe);
    }

    fn is_tool_output<T: Serialize + JsonSchema + Send + 'static>() {
        implements!(Structured<T>: ToolOutput);
    }

    fn is_debug<T: Debug>() {
        implements!(Structured<T>: Debug);
    }

    fn is_clone<T: Clone>() {
        implements!(Structured<T>: Clone);
    }

    fn is_copy<T: Copy>() {
        implements!(Structured<T>: Copy);
    }

    fn is_partial_eq<T: PartialEq>() {
        implements!(Structured<T>: PartialEq);
    }

    fn is_eq<T: Eq>() {
        implements!(Structured<T>: Eq);
    }
}

fn tool_output() {
    implements!(String: ToolOutput);
    implements!(&'static str: ToolOutput);
    implements!(Content: ToolOutput);
    implements!(Vec<Content>: ToolOutput);
    implements!(CallToolResult: ToolOutput);

    fn implied<T: ToolOutput>() {
        implements!(T: Send + 'static);
    }
}

fn tools() {
    implements!(Tools: Debug + Clone + Default + Primitive + Send + Sync + Unpin);

    let _: fn() -> Tools = Tools::new;
    let _: fn(Tools, CacheHint) -> Tools = Tools::cache;
    let _: fn(&Tools, &str) -> bool = Tools::remove;

    fn with(this: Tools, tool: impl Tool) -> Tools {
        Tools::with(this, tool)
    }

    fn insert(this: &Tools, tool: impl Tool) -> Result<(), BuildError> {
        Tools::insert(this, tool)
    }
}
