//! The tools that the suite calls, apart from those that ask questions.

use std::{future::ready, time::Duration};

use mcp_prompts::{PromptInfo, Prompts};
use mcp_protocol::{reporting::LogLevel, resources::ResourceContents};
use mcp_tools::{Content, Context, Error, JsonObject, NoArguments, Tool, ToolInfo, Tools, from_fn};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::media::{PNG, WAV};

const PAUSE: Duration = Duration::from_millis(50);

#[derive(Deserialize, JsonSchema)]
struct RegionArgs {
    #[schemars(extend("x-mcp-header" = "Region"))]
    region: String,
}

pub(crate) fn all(prompts: &Prompts) -> Result<Tools, Error> {
    let text = Content::text("This is a simple text response for testing.");
    let resource =
        embedded("test://embedded-resource", "text/plain", "This is an embedded resource content.");
    let by_region = ToolInfo::new("routed_by_region", "Its argument is a header too.");

    let tools = Tools::new();
    // Clones share their list, so these two change the lists that are served.
    let shared_tools = tools.clone();
    let shared_prompts = prompts.clone();
    Ok(tools
        .with(fixed_tool("test_simple_text", vec![text]))
        .with(fixed_tool("test_image_content", vec![Content::image(PNG, "image/png")]))
        .with(fixed_tool("test_audio_content", vec![Content::audio(WAV, "audio/wav")]))
        .with(fixed_tool("test_embedded_resource", vec![resource]))
        .with(fixed_tool("test_multiple_content_types", mixed_content()))
        .with(text_tool("test_error_handling", fail))
        .with(text_tool("test_tool_with_logging", log))
        .with(text_tool("test_logging_tool", log))
        .with(text_tool("test_tool_with_progress", progress))
        .with(text_tool("test_trigger_tool_change", move |_| ready(add_tool(&shared_tools))))
        .with(text_tool("test_trigger_prompt_change", move |_| ready(add_prompt(&shared_prompts))))
        .with(from_fn(by_region, echo_region))
        .with(from_fn(contact_info()?, echo_arguments)))
}

/// A tool with no arguments that returns text.
pub(crate) fn text_tool<F>(
    name: &str,
    call: impl Fn(Context) -> F + Send + Sync + 'static,
) -> impl Tool
where
    F: Future<Output = Result<String, Error>> + Send + 'static,
{
    let info = ToolInfo::new(name, name.replace('_', " "));
    from_fn(info, move |_: NoArguments, cx| call(cx))
}

/// A tool with no arguments that always returns `content`.
fn fixed_tool(name: &str, content: Vec<Content>) -> impl Tool {
    let info = ToolInfo::new(name, "Returns fixed content.");
    from_fn(info, move |_: NoArguments, _| ready(Ok(content.clone())))
}

fn embedded(uri: &str, mime_type: &str, text: &str) -> Content {
    Content::resource(ResourceContents::text(uri, text).mime_type(mime_type))
}

fn mixed_content() -> Vec<Content> {
    let data = r#"{"test":"data","value":123}"#;
    vec![
        Content::text("Multiple content types test:"),
        Content::image(PNG, "image/png"),
        embedded("test://mixed-content-resource", "application/json", data),
    ]
}

fn add_tool(tools: &Tools) -> Result<String, Error> {
    tools.insert(fixed_tool("added_tool", vec![Content::text("Added while serving.")]))?;
    Ok("Added a tool.".to_owned())
}

fn add_prompt(prompts: &Prompts) -> Result<String, Error> {
    let info = PromptInfo::new("added_prompt", "Added while serving.");
    let hello = async |_: NoArguments, _| Ok("Hello.".to_owned());
    prompts.insert(mcp_prompts::from_fn(info, hello))?;
    Ok("Added a prompt.".to_owned())
}

async fn echo_region(args: RegionArgs, _: Context) -> Result<String, Error> {
    Ok(args.region)
}

async fn echo_arguments(args: JsonObject, _: Context) -> Result<String, Error> {
    Ok(json!(args).to_string())
}

async fn fail(_: Context) -> Result<String, Error> {
    Err(Error::failed("This tool intentionally returns an error for testing"))
}

async fn log(cx: Context) -> Result<String, Error> {
    for message in ["Tool execution started", "Tool processing data", "Tool execution completed"] {
        cx.reporter().log(LogLevel::Info, message);
        tokio::time::sleep(PAUSE).await;
    }
    Ok("Logged three messages.".to_owned())
}

async fn progress(cx: Context) -> Result<String, Error> {
    for done in [0.0, 50.0, 100.0] {
        cx.reporter().progress(done, Some(100.0), None);
        tokio::time::sleep(PAUSE).await;
    }
    Ok("Reported three steps.".to_owned())
}

/// A schema written by hand, with the keywords of JSON Schema 2020-12 that the suite looks for.
fn contact_info() -> Result<ToolInfo, Error> {
    let text = json!({ "type": "string" });
    let requires = |name: &str| json!({ "required": [name] });
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "object",
        "additionalProperties": false,
        "$defs": {
            "address": {
                "$anchor": "addressDef",
                "type": "object",
                "properties": { "street": text, "city": text },
            },
        },
        "properties": {
            "name": text,
            "phone": text,
            "email": text,
            "address": { "$ref": "#/$defs/address" },
            "contactMethod": { "type": "string", "enum": ["phone", "email"] },
        },
        "allOf": [{ "anyOf": [requires("phone"), requires("email")] }],
        "if": {
            "properties": { "contactMethod": { "const": "phone" } },
            "required": ["contactMethod"],
        },
        "then": requires("phone"),
        "else": requires("email"),
    });
    let info = ToolInfo::new("json_schema_2020_12_tool", "Tool with JSON Schema 2020-12 features");
    Ok(info.input_schema(serde_json::from_value(schema)?))
}
