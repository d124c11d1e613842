//! The world around your hosts: a server, a user and a model, all played by the grader.
//!
//! There is nothing to change here.

use std::{env, process::Command};

use mcp_host::{Host, HostBuilder, Revision};

/// Starts the server that this program's arguments name, and connects to it.
pub async fn connect(builder: HostBuilder) -> Result<Host, Box<dyn std::error::Error>> {
    let mut arguments = env::args_os().skip(1);
    let program = arguments.next().ok_or("give the server's command as arguments")?;
    let mut server = Command::new(program);
    server.args(arguments);
    let revision: Option<Revision> = script("MCP_REVISION").parse().ok();
    Ok(builder.revision(revision).spawn(server).await?)
}

/// What the user types when they are asked for something.
pub fn user_types() -> String {
    script("USER_TYPES")
}

/// Asks the user whether the model may call `tool`.
pub fn user_allows(tool: &str) -> bool {
    println!("May the model call {tool}?");
    script("USER_ALLOWS").split(' ').any(|allowed| allowed == tool)
}

/// The tools that the model would like to call.
pub fn model_wants() -> Vec<String> {
    script("MODEL_WANTS").split(' ').map(str::to_owned).collect()
}

/// What the model writes when it is asked for some text.
pub fn model_writes() -> String {
    script("MODEL_WRITES")
}

fn script(variable: &str) -> String {
    env::var(variable).unwrap_or_default()
}
