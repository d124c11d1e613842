//! The host that the client half of the official conformance suite drives.
//!
//! The suite gives it a server's URL, and in the environment the scenario's name and what it needs
//! for that. It is an ordinary host on public API: it connects, and uses all that the server offers.

mod seats;
mod sign_in;
mod skills;

use std::env;

use anyhow::{Context, Result};
use mcp_host::{Host, Implementation, Seats, User};
use mcp_protocol::{input::Root, tools::ToolInfo};
use serde_json::{Value, json};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let url = env::args().nth(1).context("usage: conformance-client URL")?;
    let scenario = env::var("MCP_CONFORMANCE_SCENARIO").unwrap_or_default();
    let context: Value =
        env::var("MCP_CONFORMANCE_CONTEXT").map_or(Ok(json!({})), |json| json.parse())?;

    let host = Host::builder(Implementation::new("conformance-client", "1.0.0"))
        .answers_with(User, seats::answer_as_the_user)
        .answers_with(mcp_host::Model, seats::answer_as_the_model)
        .roots([Root::new("file:///project")])
        .oauth(sign_in::settings(&context)?)
        .check_schemas()
        .http(&url)
        .await?;

    if host.capabilities().extension(mcp_skills::EXTENSION).is_some() {
        skills::run(&host.seats().application, &scenario).await?;
    } else {
        use_everything(&host, &scenario, &context).await?;
    }
    Ok(host.close().await?)
}

async fn use_everything(host: &Host, scenario: &str, context: &Value) -> Result<()> {
    let Seats { model, application, user } = host.seats();
    if host.capabilities().has(&["tools"]) {
        let tools = model.tools().await?;
        for (name, arguments) in calls(&tools, scenario, context) {
            model.call_tool(&name, arguments).await?;
        }
    }
    if host.capabilities().has(&["resources"]) {
        for resource in application.resources().await? {
            application.read_resource(&resource.uri).await?;
        }
    }
    if host.capabilities().has(&["prompts"]) {
        for prompt in user.prompts().await? {
            user.get_prompt(&prompt.name, &[]).await?;
        }
    }
    Ok(())
}

/// What the model decides to call: what the scenario asks for, or else each tool once.
fn calls(tools: &[ToolInfo], scenario: &str, context: &Value) -> Vec<(String, Value)> {
    if let Some(calls) = context["toolCalls"].as_array() {
        let name_of = |call: &Value| call["name"].as_str().unwrap_or_default().to_owned();
        return calls.iter().map(|call| (name_of(call), call["arguments"].clone())).collect();
    }
    match scenario {
        // Its server only lists.
        "json-schema-ref-no-deref" => Vec::new(),
        // It wants to see a schema as the host has kept it.
        "json-schema-2020-12-preservation" => {
            let tool = tools.iter().find(|tool| tool.name == "json_schema_2020_12_tool");
            let schema = tool.map(|tool| &tool.input_schema);
            vec![("json_schema_echo".to_owned(), json!({ "schema": schema }))]
        }
        _ => tools.iter().map(|tool| (tool.name.clone(), required_arguments(tool))).collect(),
    }
}

fn required_arguments(tool: &ToolInfo) -> Value {
    let schema = json!(tool.input_schema);
    let mut arguments = json!({});
    for name in schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        arguments[name] = match schema["properties"][name]["type"].as_str() {
            Some("number" | "integer") => json!(2),
            Some("boolean") => json!(true),
            _ => json!("text"),
        };
    }
    arguments
}
