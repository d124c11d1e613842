//! The mistakes that builders make. None of this compiles.

use std::sync::Arc;

use mcp_prompts::{PromptInfo, Prompts};
use mcp_resources::{ResourceInfo, Resources};
use mcp_tools::{Context, Error, NoArguments, Tool, ToolInfo, Tools};

fn state_captured_by_a_tool(name: Arc<String>) {
    let info = ToolInfo::new("name", "");
    mcp_tools::from_fn(info, async move |_: NoArguments, _| Ok(name.to_string()));
}

fn state_captured_by_a_resource(name: Arc<String>) {
    let info = ResourceInfo::new("x://name", "name");
    mcp_resources::from_fn(info, async move |_: NoArguments, _| Ok(name.to_string()));
}

fn state_captured_by_a_prompt(name: Arc<String>) {
    let info = PromptInfo::new("name", "");
    mcp_prompts::from_fn(info, async move |_: NoArguments, _| Ok(name.to_string()));
}

fn state_captured_without_move(name: Arc<String>) {
    let info = ToolInfo::new("name", "");
    mcp_tools::from_fn(info, async |_: NoArguments, _| Ok(name.to_string()));
}

struct WithoutAsyncTrait;

impl Tool for WithoutAsyncTrait {
    type Args = NoArguments;
    type Output = String;

    fn info(&self) -> ToolInfo {
        ToolInfo::new("nothing", "")
    }

    async fn call(&self, _: NoArguments, _: Context) -> Result<String, Error> {
        Ok(String::new())
    }
}

impl mcp_resources::Resource for WithoutAsyncTrait {
    type Args = NoArguments;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new("x://nothing", "nothing")
    }

    async fn read(&self, _: NoArguments, _: Context) -> Result<String, Error> {
        Ok(String::new())
    }
}

impl mcp_prompts::Prompt for WithoutAsyncTrait {
    type Args = NoArguments;
    type Output = String;

    fn info(&self) -> PromptInfo {
        PromptInfo::new("nothing", "")
    }

    async fn get(&self, _: NoArguments, _: Context) -> Result<String, Error> {
        Ok(String::new())
    }
}

fn in_the_wrong_registry() {
    let tool = || mcp_tools::from_fn(ToolInfo::new("a", ""), async |_: NoArguments, _| Ok(""));
    let prompt = mcp_prompts::from_fn(PromptInfo::new("a", ""), async |_: NoArguments, _| Ok(""));
    let _ = Prompts::new().with(tool());
    let _ = Resources::new().with(tool());
    let _ = Tools::new().with(prompt);
}
