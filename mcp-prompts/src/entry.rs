//! A prompt in the registry: checked once, and with its types erased.

use std::sync::Arc;

use async_trait::async_trait;
use mcp_protocol::{
    completion::CompleteParams,
    jsonrpc::Raw,
    prompts::{ListPrompts, PromptInfo},
};
use mcp_runtime::{BuildError, Context, Error, Identity, Listed, Work};

use crate::{
    Prompt,
    input::Input,
    output::{self, sealed::Output},
};

pub(crate) struct Entry {
    info: PromptInfo,
    input: Input,
    prompt: Box<dyn Erased>,
}

impl Entry {
    pub(crate) fn new<P: Prompt>(prompt: P) -> Result<Self, BuildError> {
        let mut info = prompt.info();
        let mistake = |why: BuildError| BuildError::new(format!("prompt `{}`: {why}", info.name));
        check_name(&info.name).map_err(mistake)?;
        let input = Input::of::<P>(info.arguments.clone()).map_err(mistake)?;
        info.arguments = Some(input.arguments().to_vec()).filter(|arguments| !arguments.is_empty());
        Ok(Self { info, input, prompt: Box::new(Arc::new(prompt)) })
    }

    pub(crate) fn get(self: Arc<Self>, arguments: Option<Raw<'_>>, cx: Context) -> Work {
        self.prompt.get(Arc::clone(&self), arguments, cx)
    }

    pub(crate) async fn complete(
        &self,
        typing: CompleteParams,
        cx: Context,
    ) -> Result<Vec<String>, Error> {
        self.input.ensure_known(&typing.argument.name)?;
        self.prompt.complete(typing, cx).await
    }
}

impl Listed for Entry {
    type List = ListPrompts;
    const NOUN: &'static str = "prompt";

    fn key(&self) -> &str {
        &self.info.name
    }

    fn info(&self) -> PromptInfo {
        self.info.clone()
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.prompt.allows(identity)
    }
}

#[async_trait]
trait Erased: Send + Sync {
    fn get(&self, entry: Arc<Entry>, arguments: Option<Raw<'_>>, cx: Context) -> Work;
    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error>;
    fn allows(&self, identity: &Identity) -> bool;
}

#[async_trait]
impl<P: Prompt> Erased for Arc<P> {
    fn get(&self, entry: Arc<Entry>, arguments: Option<Raw<'_>>, cx: Context) -> Work {
        let (prompt, args) = (Arc::clone(self), entry.input.decode(arguments));
        Box::pin(async move {
            let result = P::get(&prompt, args?, cx).await?.into_result();
            Ok(output::reply(result, &entry.info))
        })
    }

    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error> {
        P::complete(self, typing, cx).await
    }

    fn allows(&self, identity: &Identity) -> bool {
        P::allows(self, identity)
    }
}

/// Hosts make a slash command of the name, and a command ends at the first space.
fn check_name(name: &str) -> Result<(), BuildError> {
    if !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || c.is_control()) {
        return Ok(());
    }
    Err(BuildError::new("a name is one word, with no spaces; `title` is for the rest"))
}
