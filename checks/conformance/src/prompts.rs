//! The prompts that the suite asks for.

use mcp_prompts::{
    Content, NoArguments, PromptInfo, PromptMessage, Prompts, ResourceContents, from_fn,
};
use mcp_runtime::{
    Context, Error,
    ask::{Answer, Form},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::media::PNG;

#[derive(Deserialize, JsonSchema)]
struct TwoArgs {
    /// First test argument
    arg1: String,
    /// Second test argument
    arg2: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct EmbedArgs {
    /// URI of the resource to embed
    resource_uri: String,
}

#[derive(Deserialize, JsonSchema)]
struct Background {
    context: String,
}

pub(crate) fn all() -> Prompts {
    Prompts::new()
        .with(from_fn(info("test_simple_prompt"), simple))
        .with(from_fn(info("test_prompt_with_arguments"), with_arguments))
        .with(from_fn(info("test_prompt_with_embedded_resource"), with_resource))
        .with(from_fn(info("test_prompt_with_image"), with_image))
        .with(from_fn(info("test_input_required_result_prompt"), with_question))
}

fn info(name: &str) -> PromptInfo {
    PromptInfo::new(name, name.replace('_', " "))
}

async fn simple(_: NoArguments, _: Context) -> Result<String, Error> {
    Ok("This is a simple prompt for testing.".to_owned())
}

async fn with_arguments(args: TwoArgs, _: Context) -> Result<String, Error> {
    Ok(format!("Prompt with arguments: arg1='{}', arg2='{}'", args.arg1, args.arg2))
}

async fn with_resource(args: EmbedArgs, _: Context) -> Result<Vec<PromptMessage>, Error> {
    let text = "Embedded resource content for testing.";
    let resource = ResourceContents::text(args.resource_uri, text).mime_type("text/plain");
    Ok(vec![
        PromptMessage::user(Content::resource(resource)),
        PromptMessage::user("Please process the embedded resource above."),
    ])
}

async fn with_image(_: NoArguments, _: Context) -> Result<Vec<PromptMessage>, Error> {
    Ok(vec![
        PromptMessage::user(Content::image(PNG, "image/png")),
        PromptMessage::user("Please analyze the image above."),
    ])
}

async fn with_question(_: NoArguments, cx: Context) -> Result<String, Error> {
    match cx.ask("user_context", Form::new("What context should the prompt use?"))? {
        Answer::Accepted(Background { context }) => Ok(format!("Use this context: {context}")),
        _ => Ok("Use no context.".to_owned()),
    }
}
