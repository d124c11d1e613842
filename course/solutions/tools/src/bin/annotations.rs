//! Tell the host what a tool does to the world.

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

    let info = ToolInfo::new("read_notes", "Read every note.").read_only(true);
    let read = from_fn_with_state(info, notes.clone(), async |notes, _: NoArguments, _| {
        Ok(notes.lock()?.join("\n"))
    });

    let info = ToolInfo::new("add_note", "Keep one more note.").destructive(false);
    let add = from_fn_with_state(info, notes.clone(), async |notes, note: Note, _| {
        notes.lock()?.push(note.text);
        Ok("Noted.")
    });

    let info = ToolInfo::new("clear_notes", "Delete every note.").destructive(true);
    let clear = from_fn_with_state(info, notes, async |notes, _: NoArguments, _| {
        notes.lock()?.clear();
        Ok("Deleted.")
    });

    let tools = Tools::new().with(read).with(add).with(clear);
    let server = Server::builder(Implementation::new("notes", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
