//! The optional methods of a tool, set without implementing the trait.

use async_trait::async_trait;
use mcp_protocol::tools::ToolInfo;
use mcp_runtime::{Context, Error, Identity};

use crate::Tool;

/// Adds to any [`Tool`], such as one from [`from_fn`](crate::from_fn()).
pub trait ToolExt: Tool + Sized {
    /// Publishes `choices` as the `enum` of `argument`, as [`Tool::choices`] does.
    fn with_choices(
        self,
        argument: impl Into<String>,
        choices: impl IntoIterator<Item: Into<String>>,
    ) -> impl Tool<Args = Self::Args, Output = Self::Output> {
        let values = choices.into_iter().map(Into::into).collect();
        let choices = Choices { argument: argument.into(), values };
        Extended { choices: Some(choices), ..Extended::new(self) }
    }

    /// Has it exist only for those of whom `allows` is true. To others it is neither listed nor found.
    fn only_for(
        self,
        allows: impl Fn(&Identity) -> bool + Send + Sync + 'static,
    ) -> impl Tool<Args = Self::Args, Output = Self::Output> {
        Extended { allows: Some(Box::new(allows)), ..Extended::new(self) }
    }
}

impl<T: Tool> ToolExt for T {}

/// A tool with one addition. The rest is left to `inner`.
struct Extended<T> {
    inner: T,
    choices: Option<Choices>,
    allows: Option<Filter>,
}

type Filter = Box<dyn Fn(&Identity) -> bool + Send + Sync>;

struct Choices {
    argument: String,
    values: Vec<String>,
}

impl<T> Extended<T> {
    fn new(inner: T) -> Self {
        Self { inner, choices: None, allows: None }
    }
}

#[async_trait]
impl<T: Tool> Tool for Extended<T> {
    type Args = T::Args;
    type Output = T::Output;

    fn info(&self) -> ToolInfo {
        self.inner.info()
    }

    async fn call(&self, args: T::Args, cx: Context) -> Result<T::Output, Error> {
        self.inner.call(args, cx).await
    }

    fn choices(&self, argument: &str) -> Option<Vec<String>> {
        match &self.choices {
            Some(choices) if choices.argument == argument => Some(choices.values.clone()),
            _ => self.inner.choices(argument),
        }
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.inner.allows(identity) && self.allows.as_ref().is_none_or(|allows| allows(identity))
    }
}
