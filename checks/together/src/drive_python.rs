//! Drives `checks/interop/python/server.py` with `mcp-host`, in both eras.
//!
//! Usage: `drive-python URL` or `drive-python PYTHON SCRIPT`

use std::process::Command;

use anyhow::{Result, bail, ensure};
use mcp_host::{Host, Implementation, Revision, Seats, User};
use mcp_protocol::{
    JsonObject,
    elicitation::{Action, ElicitResult},
};
use serde_json::json;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    for revision in [None, Some(Revision::V2025_11_25), Some(Revision::V2025_06_18)] {
        let builder =
            Host::builder(Implementation::new("interop", "0")).revision(revision).answers(User);
        let host = match arguments.as_slice() {
            [url] => builder.http(url).await?,
            [python, script] => {
                let mut command = Command::new(python);
                command.arg(script);
                builder.spawn(command).await?
            }
            _ => bail!("usage: drive-python URL, or drive-python PYTHON SCRIPT"),
        };
        ensure!(host.revision() == revision.unwrap_or(Revision::LATEST));
        drive(host.seats()).await?;
        host.close().await?;
    }
    Ok(())
}

async fn drive(Seats { model, application, user }: Seats) -> Result<()> {
    ensure!(model.tools().await?.len() == 2);
    let sum = model.call_tool("add", json!({ "a": 2, "b": 3 })).await?;
    ensure!(sum.text() == "5");
    let without_arguments = model.call_tool("add", json!({})).await?;
    ensure!(without_arguments.failed());

    ensure!(application.templates().await?.len() == 1);
    let room = application.read_resource("peer://rooms/7").await?;
    ensure!(room[0].as_text() == Some("Room 7"));

    let greeting = user.get_prompt("greet", &[("name", "Ana")]).await?;
    ensure!(greeting.messages[0].content.as_text() == Some("Greet Ana."));

    let form = JsonObject::from_iter([("name".to_owned(), json!("Bo"))]);
    tokio::spawn(async move {
        if let Some(asked) = user.next_question().await {
            asked.answer(ElicitResult::new(Action::Accept).content(form));
        }
    });
    let welcome = model.call_tool("welcome", json!({})).await?;
    ensure!(welcome.text() == "Welcome, Bo.");
    Ok(())
}
