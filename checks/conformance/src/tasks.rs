//! The tools that the suite's scenarios of the Tasks extension call.

use std::time::Duration;

use mcp_runtime::ask::{Answer, Form};
use mcp_tasks::{OrTask, Tasks};
use mcp_tools::{CallToolResult, Content, Context, Error, NoArguments, ToolInfo, Tools, from_fn};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::time::sleep;

const MOMENT: Duration = Duration::from_millis(200);

#[derive(Deserialize, JsonSchema)]
struct Name {
    name: String,
}

#[derive(Deserialize, JsonSchema)]
struct Computation {
    seconds: u32,
    label: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct File {
    filename: String,
}

/// Adds the tools, and returns the extension that makes tasks of them.
pub(crate) fn add_to(tools: Tools) -> (Tools, Tasks) {
    let tasks = Tasks::new()
        .tool("slow_compute")
        .tool("protocol_error_job")
        .tool("confirm_delete")
        .tool("multi_input")
        .task_only_tool("failing_job");
    let for_the_tool = tasks.clone();
    let ask_then_hand_out = move |_: NoArguments, cx| ask_then_hand_out(for_the_tool.clone(), cx);

    let tools = tools
        .with(from_fn(ToolInfo::new("greet", "Greet someone."), greet))
        .with(from_fn(ToolInfo::new("slow_compute", "Take some seconds."), slow_compute))
        .with(from_fn(ToolInfo::new("failing_job", "Fail as a tool."), failing_job))
        .with(from_fn(ToolInfo::new("protocol_error_job", "Fail as a server."), protocol_error_job))
        .with(from_fn(ToolInfo::new("confirm_delete", "Ask one question."), confirm_delete))
        .with(from_fn(ToolInfo::new("multi_input", "Ask two questions at once."), multi_input))
        .with(from_fn(ToolInfo::new("test_tool_with_task", "Ask first."), ask_then_hand_out));
    (tools, tasks)
}

async fn greet(args: Name, _: Context) -> Result<String, Error> {
    Ok(format!("Hello, {}!", args.name))
}

async fn slow_compute(args: Computation, _: Context) -> Result<String, Error> {
    sleep(Duration::from_secs(args.seconds.into())).await;
    Ok(format!("Computed {}.", args.label.as_deref().unwrap_or("it")))
}

async fn failing_job(_: NoArguments, _: Context) -> Result<String, Error> {
    sleep(MOMENT).await;
    Err(Error::failed("The job failed."))
}

async fn protocol_error_job(_: NoArguments, _: Context) -> Result<String, Error> {
    sleep(MOMENT).await;
    Err(Error::internal("the job broke"))
}

async fn confirm_delete(file: File, cx: Context) -> Result<String, Error> {
    cx.confirm("delete", format!("Delete {}?", file.filename))?;
    Ok(format!("Deleted {}.", file.filename))
}

async fn multi_input(_: NoArguments, cx: Context) -> Result<String, Error> {
    let name = cx.ask("name", Form::<Name>::new("What is your name?"));
    let agreed = cx.confirm("sure", "Are you sure?");
    let name = accepted(name?)?;
    agreed?;
    Ok(format!("{name} is sure."))
}

/// The question comes before there is a task, so the request itself carries it.
async fn ask_then_hand_out(tasks: Tasks, cx: Context) -> Result<OrTask<String>, Error> {
    let name = accepted(cx.ask("user_name", Form::<Name>::new("What is your name?"))?)?;
    let task = tasks.hand_out(cx.caller(), "Greeting.", Duration::from_secs(60)).await?;
    let id = task.task_id.clone();
    tokio::spawn(async move {
        sleep(MOMENT).await;
        tasks
            .complete(&id, CallToolResult::new(vec![Content::text(format!("Hello, {name}!"))]))
            .await
    });
    Ok(task.into())
}

fn accepted(answer: Answer<Name>) -> Result<String, Error> {
    match answer {
        Answer::Accepted(form) => Ok(form.name),
        Answer::Declined | Answer::Cancelled => Err(Error::failed("No name was given.")),
    }
}
