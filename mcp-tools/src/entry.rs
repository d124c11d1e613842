//! A tool in the registry: checked once, and with its types erased.

use std::sync::Arc;

use async_trait::async_trait;
use mcp_protocol::{
    headers::Mirror,
    tools::{ListTools, ToolInfo},
};
use mcp_runtime::{BuildError, Context, Error, Identity, Listed, Reply, schema::Schema};

use crate::{
    Tool,
    input::{Arguments, Input},
    output::sealed::Output,
};

const MAX_NAME_BYTES: usize = 128;

#[derive(Clone)]
pub(crate) struct Entry {
    /// Without its schemas, which the next two have.
    info: ToolInfo,
    input: Arc<Input>,
    output: Option<Arc<Schema>>,
    /// The arguments that HTTP headers must repeat. Most tools have none.
    pub(crate) mirrors: Vec<Mirror>,
    tool: Arc<dyn Erased>,
}

impl Entry {
    pub(crate) fn new<T: Tool>(tool: T) -> Result<Self, BuildError> {
        let mut info = tool.info();
        let written_input = std::mem::take(&mut info.input_schema);
        let written_output = info.output_schema.take();
        let mistake = |why: BuildError| BuildError::new(format!("tool `{}`: {why}", info.name));

        check_name(&info.name).map_err(mistake)?;
        let input = Input::of(&tool, written_input).map_err(mistake)?;
        let mirrors =
            Mirror::find_all(&input.schema()).map_err(BuildError::new).map_err(mistake)?;
        let output = match written_output {
            Some(schema) => Some(Schema::written(schema).map_err(mistake)?),
            None => T::Output::schema().map_err(mistake)?,
        };
        Ok(Self {
            info,
            input: Arc::new(input),
            output: output.map(Arc::new),
            mirrors,
            tool: Arc::new(tool),
        })
    }

    pub(crate) async fn call(&self, arguments: Arguments<'_>, cx: Context) -> Result<Reply, Error> {
        self.tool.call(self, arguments, cx).await
    }

    /// A copy for a [merged](crate::Tools::merge_with_prefix) registry.
    pub(crate) fn with_prefix(&self, prefix: &str) -> Result<Self, BuildError> {
        let mut entry = self.clone();
        entry.info.name.insert_str(0, prefix);
        let name = &entry.info.name;
        check_name(name).map_err(|why| BuildError::new(format!("tool `{name}`: {why}")))?;
        Ok(entry)
    }
}

/// Every [`Tool`] has types of its own. This hides them, so that one list can hold any tools.
#[async_trait]
trait Erased: Send + Sync {
    async fn call(
        &self,
        entry: &Entry,
        arguments: Arguments<'_>,
        cx: Context,
    ) -> Result<Reply, Error>;
    fn allows(&self, identity: &Identity) -> bool;
}

#[async_trait]
impl<T: Tool> Erased for T {
    /// This is where your code runs: JSON becomes its `Args`, and its `Output` becomes a result.
    async fn call(
        &self,
        entry: &Entry,
        arguments: Arguments<'_>,
        cx: Context,
    ) -> Result<Reply, Error> {
        let args = entry.input.decode(arguments)?;
        let output = Tool::call(self, args, cx).await?;
        output.into_reply(entry.output.as_deref())
    }

    fn allows(&self, identity: &Identity) -> bool {
        Tool::allows(self, identity)
    }
}

/// What `tools/list` shows of it.
impl Listed for Entry {
    type List = ListTools;
    const NOUN: &'static str = "tool";

    fn key(&self) -> &str {
        &self.info.name
    }

    fn info(&self) -> ToolInfo {
        let mut info = self.info.clone();
        info.input_schema = self.input.schema();
        info.output_schema = self.output.as_deref().map(Schema::json);
        info
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.tool.allows(identity)
    }
}

/// The spec's rule. Model providers refuse a whole request over one name that breaks it.
fn check_name(name: &str) -> Result<(), BuildError> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    if (1..=MAX_NAME_BYTES).contains(&name.len()) && name.chars().all(is_allowed) {
        return Ok(());
    }
    Err(BuildError::new("a name is 1 to 128 ASCII letters, digits, `_`, `-` and `.`"))
}
