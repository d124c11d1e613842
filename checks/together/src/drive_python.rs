//! Drives `checks/interop/python/server.py` with `mcp-host`, in both eras.
//!
//! Usage: `drive-python URL` or `drive-python PYTHON SCRIPT`

use std::process::Command;

use anyhow::{Result, bail, ensure};
use mcp_host::{Host, Implementation, Revision, Seats, User};
use mcp_protocol::elicitation::{Action, ElicitResult};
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
    ensure!(model.call_tool("add", json!({ "a": 2, "b": 3 })).await?.text() == "5");
    ensure!(model.call_tool("add", json!({})).await?.failed());
    ensure!(application.templates().await?.len() == 1);
    ensure!(application.read_resource("peer://rooms/7").await?[0].as_text() == Some("Room 7"));
    let greeting = user.get_prompt("greet", &[("name", "Ana")]).await?;
    ensure!(greeting.messages[0].content.as_text() == Some("Greet Ana."));

    let name = ElicitResult::new(Action::Accept)
        .content(serde_json::from_value::<mcp_protocol::JsonObject>(json!({ "name": "Bo" }))?);
    tokio::spawn(async move { user.next_question().await.map(|asked| asked.answer(name)) });
    ensure!(model.call_tool("welcome", json!({})).await?.text() == "Welcome, Bo.");
    Ok(())
}
