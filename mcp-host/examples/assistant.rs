//! A host's main job: it offers the tools of several servers to a model, and runs the calls that
//! the model decides on. The README has the command.

use std::{env, error::Error, io::stdin};

use mcp_host::{Host, Implementation, Model, Seat, Servers, protocol::tools::ToolInfo};
use serde_json::{Value, json};

const MAX_ROUNDS: usize = 8;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, api, model_name, question] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: assistant SERVERS.json OPENAI_COMPATIBLE_URL MODEL QUESTION".into());
    };
    let servers = Servers::new(Host::builder(Implementation::new("assistant", "1.0.0")));
    servers.add_from_file(file)?;
    servers.ready().await;
    eprintln!("{servers:?}");

    let model = servers.seats().model;
    let tools = model.tools().await?;
    let functions: Vec<Value> = tools.iter().map(as_function).collect();
    let mut messages = vec![json!({ "role": "user", "content": question })];
    for _ in 0..MAX_ROUNDS {
        let request = json!({ "model": model_name, "messages": messages, "tools": functions });
        let post = reqwest::Client::new().post(format!("{api}/chat/completions")).json(&request);
        let response: Value = post.send().await?.error_for_status()?.json().await?;
        let reply = &response["choices"][0]["message"];
        messages.push(reply.clone());

        let Some(calls) = reply["tool_calls"].as_array().filter(|calls| !calls.is_empty()) else {
            println!("{}", reply["content"].as_str().unwrap_or_default());
            return Ok(servers.close().await?);
        };
        for call in calls {
            // The model reads a failure too, so that it can try something else.
            let outcome = run(&model, &tools, &call["function"]).await;
            let text = outcome.unwrap_or_else(|error| format!("Error: {error}"));
            messages.push(json!({ "role": "tool", "tool_call_id": call["id"], "content": text }));
        }
    }
    Err(format!("the model has no answer after {MAX_ROUNDS} rounds").into())
}

fn as_function(tool: &ToolInfo) -> Value {
    let ToolInfo { name, description, input_schema, .. } = tool;
    let function = json!({ "name": name, "description": description, "parameters": input_schema });
    json!({ "type": "function", "function": function })
}

/// The model has decided on this call. Unless it is read-only, the user has a veto.
async fn run(
    model: &Seat<Model>,
    tools: &[ToolInfo],
    call: &Value,
) -> Result<String, Box<dyn Error>> {
    let tool =
        tools.iter().find(|tool| call["name"] == tool.name).ok_or("there is no such tool")?;
    let arguments: Value = call["arguments"].as_str().unwrap_or("{}").parse()?;
    println!("The model calls {} {arguments}", tool.name);
    if tool.annotations.as_ref().and_then(|hints| hints.read_only_hint) != Some(true) {
        println!("Allow that? [y/N]");
        let answer = stdin().lines().next().transpose()?.unwrap_or_default();
        if answer.trim() != "y" {
            return Err("the user said no".into());
        }
    }
    Ok(model.call_tool(&tool.name, arguments).await?.text())
}
