//! A tool in the registry: checked once, and with its types erased.

use std::sync::Arc;

use mcp_protocol::tools::{ListTools, ToolInfo};
use mcp_runtime::{BuildError, Context, Identity, Listed, Work, schema::Schema};

use crate::{
    Tool,
    input::{Arguments, Input},
    output::{self, sealed::Output},
};

pub(crate) struct Entry {
    /// Without its schemas, which the next two have.
    info: ToolInfo,
    pub(crate) input: Input,
    output: Option<Schema>,
    tool: Box<dyn Erased>,
}

impl Entry {
    pub(crate) fn new<T: Tool>(tool: T) -> Result<Self, BuildError> {
        let mut info = tool.info();
        let written = (std::mem::take(&mut info.input_schema), info.output_schema.take());
        let mistake = |why: BuildError| BuildError::new(format!("tool `{}`: {why}", info.name));
        check_name(&info.name).map_err(mistake)?;
        let input = Input::of(&tool, written.0).map_err(mistake)?;
        let output = written.1.map(Schema::written).or_else(T::Output::schema);
        let output = output.transpose().map_err(mistake)?;
        Ok(Self { info, input, output, tool: Box::new(Arc::new(tool)) })
    }

    pub(crate) fn call(self: Arc<Self>, arguments: Arguments<'_>, cx: Context) -> Work {
        self.tool.call(Arc::clone(&self), arguments, cx)
    }
}

impl Listed for Entry {
    type List = ListTools;
    const NOUN: &'static str = "tool";

    fn key(&self) -> &str {
        &self.info.name
    }

    fn info(&self) -> ToolInfo {
        let mut info = self.info.clone();
        info.input_schema = self.input.schema();
        info.output_schema = self.output.as_ref().map(Schema::json);
        info
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.tool.allows(identity)
    }
}

trait Erased: Send + Sync {
    fn call(&self, entry: Arc<Entry>, arguments: Arguments<'_>, cx: Context) -> Work;
    fn allows(&self, identity: &Identity) -> bool;
}

impl<T: Tool> Erased for Arc<T> {
    fn call(&self, entry: Arc<Entry>, arguments: Arguments<'_>, cx: Context) -> Work {
        let (tool, args) = (Arc::clone(self), entry.input.decode(arguments));
        Box::pin(async move {
            let outcome =
                async { T::call(&tool, args?, cx).await?.into_reply(entry.output.as_ref()) };
            outcome.await.or_else(output::show_to_model)
        })
    }

    fn allows(&self, identity: &Identity) -> bool {
        T::allows(self, identity)
    }
}

/// The spec's rule. Model providers refuse a whole request over one name that breaks it.
fn check_name(name: &str) -> Result<(), BuildError> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    if (1..=128).contains(&name.len()) && name.chars().all(is_allowed) {
        return Ok(());
    }
    Err(BuildError::new("a name is 1 to 128 ASCII letters, digits, `_`, `-` and `.`"))
}
