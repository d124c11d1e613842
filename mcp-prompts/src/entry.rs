//! A prompt in the registry: checked once, and with its types erased.

use std::sync::Arc;

use async_trait::async_trait;
use mcp_protocol::{
    completion::CompleteParams,
    prompts::{GetPromptResult, ListPrompts, PromptInfo},
};
use mcp_runtime::{BuildError, Context, Error, Identity, Listed};
use serde_json::Value;

use crate::{
    Prompt,
    input::Input,
    output::{self, sealed::Output},
};

#[derive(Clone)]
pub(crate) struct Entry {
    /// Without its arguments, which `input` has.
    info: PromptInfo,
    input: Arc<Input>,
    prompt: Arc<dyn Erased>,
}

impl Entry {
    pub(crate) fn new<P: Prompt>(prompt: P) -> Result<Self, BuildError> {
        let mut info = prompt.info();
        let written_arguments = info.arguments.take();
        let mistake = |why: BuildError| BuildError::new(format!("prompt `{}`: {why}", info.name));

        check_name(&info.name).map_err(mistake)?;
        let input = Input::of::<P>(written_arguments).map_err(mistake)?;
        Ok(Self { info, input: Arc::new(input), prompt: Arc::new(prompt) })
    }

    pub(crate) async fn get(
        &self,
        arguments: Option<Value>,
        cx: Context,
    ) -> Result<GetPromptResult, Error> {
        let result = self.prompt.get(&self.input, arguments, cx).await?;
        Ok(output::with_defaults(result, &self.info))
    }

    pub(crate) async fn complete(
        &self,
        typing: CompleteParams,
        cx: Context,
    ) -> Result<Vec<String>, Error> {
        self.input.ensure_known(&typing.argument.name)?;
        let choices = typing.matching(self.input.choices(&typing.argument.name));
        let suggestions = self.prompt.complete(typing, cx).await?;
        // An enum completes itself, unless the prompt knows better.
        Ok(if suggestions.is_empty() { choices } else { suggestions })
    }

    /// A copy for a [merged](crate::Prompts::merge_with_prefix) registry.
    pub(crate) fn with_prefix(&self, prefix: &str) -> Result<Self, BuildError> {
        let mut entry = self.clone();
        entry.info.name.insert_str(0, prefix);
        let name = &entry.info.name;
        check_name(name).map_err(|why| BuildError::new(format!("prompt `{name}`: {why}")))?;
        Ok(entry)
    }
}

/// Every [`Prompt`] has types of its own. This hides them, so that one list can hold any prompts.
#[async_trait]
trait Erased: Send + Sync {
    async fn get(
        &self,
        input: &Input,
        arguments: Option<Value>,
        cx: Context,
    ) -> Result<GetPromptResult, Error>;
    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error>;
    fn allows(&self, identity: &Identity) -> bool;
}

#[async_trait]
impl<P: Prompt> Erased for P {
    /// This is where your code runs: JSON becomes its `Args`, and its `Output` becomes a result.
    async fn get(
        &self,
        input: &Input,
        arguments: Option<Value>,
        cx: Context,
    ) -> Result<GetPromptResult, Error> {
        let args = input.decode(arguments)?;
        let output = Prompt::get(self, args, cx).await?;
        Ok(output.into_result())
    }

    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error> {
        Prompt::complete(self, typing, cx).await
    }

    fn allows(&self, identity: &Identity) -> bool {
        Prompt::allows(self, identity)
    }
}

/// What `prompts/list` shows of it.
impl Listed for Entry {
    type List = ListPrompts;
    const NOUN: &'static str = "prompt";

    fn key(&self) -> &str {
        &self.info.name
    }

    fn info(&self) -> PromptInfo {
        let mut info = self.info.clone();
        if !self.input.arguments().is_empty() {
            info.arguments = Some(self.input.arguments().to_vec());
        }
        info
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.prompt.allows(identity)
    }
}

/// Hosts make a slash command of the name, and a command ends at the first space.
fn check_name(name: &str) -> Result<(), BuildError> {
    if !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || c.is_control()) {
        return Ok(());
    }
    Err(BuildError::new("a name is one word, with no spaces; `title` is for the rest"))
}
