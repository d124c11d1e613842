//! The tools that ask nothing.

use std::time::Duration;

use mcp_prompts::{PromptInfo, Prompts};
use mcp_protocol::{reporting::LogLevel, resources::ResourceContents};
use mcp_tools::{Content, Context, Error, JsonObject, NoArguments, Tool, ToolInfo, Tools, from_fn};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::media::{PNG, WAV};

const PAUSE: Duration = Duration::from_millis(50);

#[derive(Deserialize, JsonSchema)]
struct Routed {
    #[schemars(extend("x-mcp-header" = "Region"))]
    region: String,
}

pub(crate) fn all(prompts: &Prompts) -> Result<Tools, Error> {
    let embedded = |uri: &str, text: &str, kind: &str| {
        Content::resource(ResourceContents::text(uri, text).mime_type(kind))
    };
    let mixed = vec![
        Content::text("Multiple content types test:"),
        Content::image(PNG, "image/png"),
        embedded(
            "test://mixed-content-resource",
            r#"{"test":"data","value":123}"#,
            "application/json",
        ),
    ];
    let note =
        embedded("test://embedded-resource", "This is an embedded resource content.", "text/plain");
    let tools = Tools::new();
    let (listed, prompts) = (tools.clone(), prompts.clone());
    Ok(tools
        .with(giving(
            "test_simple_text",
            vec!["This is a simple text response for testing.".into()],
        ))
        .with(giving("test_image_content", vec![Content::image(PNG, "image/png")]))
        .with(giving("test_audio_content", vec![Content::audio(WAV, "audio/wav")]))
        .with(giving("test_embedded_resource", vec![note]))
        .with(giving("test_multiple_content_types", mixed))
        .with(plain("test_error_handling", |_| async {
            Err(Error::failed("This tool intentionally returns an error for testing"))
        }))
        .with(plain("test_tool_with_logging", log))
        .with(plain("test_logging_tool", log))
        .with(plain("test_tool_with_progress", progress))
        .with(plain("test_trigger_tool_change", move |_| {
            let added = listed.insert(giving("added_tool", vec!["Added while serving.".into()]));
            async { Ok(added.map(|()| "Added a tool.".to_owned())?) }
        }))
        .with(plain("test_trigger_prompt_change", move |_| {
            let info = PromptInfo::new("added_prompt", "Added while serving.");
            let added = prompts.insert(mcp_prompts::from_fn(info, |_: NoArguments, _| async {
                Ok("Hello.".to_owned())
            }));
            async { Ok(added.map(|()| "Added a prompt.".to_owned())?) }
        }))
        .with(from_fn(
            ToolInfo::new("routed_by_region", "Its argument is a header too."),
            |args: Routed, _| async { Ok(args.region) },
        ))
        .with(from_fn(
            contact()?,
            |args: JsonObject, _| async move { Ok(json!(args).to_string()) },
        )))
}

/// A tool with no arguments that returns text.
pub(crate) fn plain<F>(name: &str, call: impl Fn(Context) -> F + Send + Sync + 'static) -> impl Tool
where
    F: Future<Output = Result<String, Error>> + Send + 'static,
{
    from_fn(ToolInfo::new(name, name.replace('_', " ")), move |_: NoArguments, cx| call(cx))
}

fn giving(name: &str, content: Vec<Content>) -> impl Tool {
    from_fn(ToolInfo::new(name, "Returns fixed content."), move |_: NoArguments, _| {
        std::future::ready(Ok(content.clone()))
    })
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
fn contact() -> Result<ToolInfo, Error> {
    let text = json!({ "type": "string" });
    let needs = |name: &str| json!({ "required": [name] });
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "object",
        "additionalProperties": false,
        "$defs": { "address": { "$anchor": "addressDef", "type": "object", "properties": { "street": text, "city": text } } },
        "properties": {
            "name": text, "phone": text, "email": text,
            "address": { "$ref": "#/$defs/address" },
            "contactMethod": { "type": "string", "enum": ["phone", "email"] },
        },
        "allOf": [{ "anyOf": [needs("phone"), needs("email")] }],
        "if": { "properties": { "contactMethod": { "const": "phone" } }, "required": ["contactMethod"] },
        "then": needs("phone"),
        "else": needs("email"),
    });
    Ok(ToolInfo::new("json_schema_2020_12_tool", "Tool with JSON Schema 2020-12 features")
        .input_schema(serde_json::from_value(schema)?))
}
