//! `reservo config`: how a host starts Reservo with the flags given now.

use std::{
    io::{Write, stdout},
    path::{Path, absolute},
};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::common::Common;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Host {
    ClaudeDesktop,
    ClaudeCode,
    Vscode,
    Cursor,
    Codex,
}

pub(super) fn run(common: &Common, host: Host) -> Result<()> {
    // A mistake is easier to see here than in a host's log.
    common.at_desk(|_| Ok(()))?;
    let command = Value::from(whole(&std::env::current_exe()?)?);
    let store = common.store()?;
    let mut args = vec!["--db".to_owned(), store.to_string()];
    if let Some(file) = common.venue_file() {
        args.extend(["--venue".to_owned(), whole(file.path())?]);
    }
    if let Some(member) = &common.member {
        args.extend(["--member".to_owned(), member.clone()]);
    }
    let args = Value::from(args);

    let usual = format!(
        "{:#}",
        json!({ "mcpServers": { "reservo": { "command": command, "args": args } } })
    );
    let (place, entry) = match host {
        Host::ClaudeDesktop => {
            ("claude_desktop_config.json (Settings, Developer, Edit Config)", usual)
        }
        Host::ClaudeCode => (".mcp.json in your project", usual),
        Host::Cursor => ("~/.cursor/mcp.json", usual),
        Host::Vscode => (
            ".vscode/mcp.json",
            format!(
                "{:#}",
                json!({ "servers": { "reservo": { "type": "stdio", "command": command, "args": args } } })
            ),
        ),
        // TOML writes strings and arrays as JSON does.
        Host::Codex => (
            "~/.codex/config.toml",
            format!("[mcp_servers.reservo]\ncommand = {command}\nargs = {args}"),
        ),
    };
    if store.has_password() {
        eprintln!(
            "The database's password is left out. Give it to the entry as PGPASSWORD, under `env`."
        );
    }
    eprintln!("Add this to {place}:");
    Ok(writeln!(stdout(), "{entry}")?)
}

/// Hosts have a working directory and a `PATH` of their own.
fn whole(path: &Path) -> Result<String> {
    let whole = absolute(path)?.to_str().map(str::to_owned);
    whole.with_context(|| {
        format!("the path {} is not Unicode, so a host's settings cannot hold it", path.display())
    })
}
