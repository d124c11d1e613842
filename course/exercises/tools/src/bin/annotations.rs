//! Tell the host what a tool does to the world.
//!
//! The model decides on a call, but a host may ask the user first. It goes by the tool's annotations:
//! a read-only tool runs at once, and a destructive one gets a warning. Of a tool that says nothing,
//! it assumes the worst.
//!
//! Annotate these three truthfully, with `.read_only(…)` and `.destructive(…)` on their `ToolInfo`.

use std::sync::{Arc, Mutex};

use mcp_tools::{Implementation, NoArguments, Server, ToolInfo, Tools, from_fn_with_state};

type Notes = Arc<Mutex<Vec<String>>>;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Note {
    /// What to remember.
    text: String,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let notes = Notes::default();

    // TODO: One annotation below is a lie, and two are missing.
    let info = ToolInfo::new("read_notes", "Read every note.");
    let read = from_fn_with_state(info, notes.clone(), async |notes, _: NoArguments, _| {
        Ok(notes.lock()?.join("\n"))
    });

    let info = ToolInfo::new("add_note", "Keep one more note.");
    let add = from_fn_with_state(info, notes.clone(), async |notes, note: Note, _| {
        notes.lock()?.push(note.text);
        Ok("Noted.")
    });

    let info = ToolInfo::new("clear_notes", "Delete every note.").read_only(true);
    let clear = from_fn_with_state(info, notes, async |notes, _: NoArguments, _| {
        notes.lock()?.clear();
        Ok("Deleted.")
    });

    let tools = Tools::new().with(read).with(add).with(clear);
    let server = Server::builder(Implementation::new("notes", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
