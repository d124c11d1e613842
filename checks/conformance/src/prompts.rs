//! The prompts.

use mcp_prompts::{
    Content, NoArguments, PromptInfo, PromptMessage, Prompts, ResourceContents, from_fn,
};
use mcp_runtime::ask::{Answer, Form};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::media::PNG;

#[derive(Deserialize, JsonSchema)]
struct Pair {
    /// First test argument
    arg1: String,
    /// Second test argument
    arg2: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Embed {
    /// URI of the resource to embed
    resource_uri: String,
}

#[derive(Deserialize, JsonSchema)]
struct Background {
    context: String,
}

pub(crate) fn all() -> Prompts {
    let info = |name: &str| PromptInfo::new(name, name.replace('_', " "));
    let shown = |content: Content, request: &str| {
        Ok(vec![PromptMessage::user(content), PromptMessage::user(request)])
    };
    Prompts::new()
        .with(from_fn(info("test_simple_prompt"), |_: NoArguments, _| async {
            Ok("This is a simple prompt for testing.".to_owned())
        }))
        .with(from_fn(info("test_prompt_with_arguments"), |Pair { arg1, arg2 }, _| async move {
            Ok(format!("Prompt with arguments: arg1='{arg1}', arg2='{arg2}'"))
        }))
        .with(from_fn(
            info("test_prompt_with_embedded_resource"),
            move |args: Embed, _| async move {
                let resource = ResourceContents::text(
                    args.resource_uri,
                    "Embedded resource content for testing.",
                );
                shown(
                    Content::resource(resource.mime_type("text/plain")),
                    "Please process the embedded resource above.",
                )
            },
        ))
        .with(from_fn(info("test_prompt_with_image"), move |_: NoArguments, _| async move {
            shown(Content::image(PNG, "image/png"), "Please analyze the image above.")
        }))
        .with(from_fn(info("test_input_required_result_prompt"), |_: NoArguments, cx| async move {
            Ok(match cx.ask("user_context", Form::new("What context should the prompt use?"))? {
                Answer::Accepted(Background { context }) => format!("Use this context: {context}"),
                _ => "Use no context.".to_owned(),
            })
        }))
}
