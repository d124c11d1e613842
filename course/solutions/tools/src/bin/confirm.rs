//! Ask first, and act after.

use std::sync::{Arc, Mutex};

use mcp_tools::{
    Context, Error, Implementation, NoArguments, Server, ToolInfo, Tools, from_fn_with_state,
};

type Notes = Arc<Mutex<Vec<String>>>;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Note {
    /// What to remember.
    text: String,
}

async fn clear_notes(notes: Notes, _: NoArguments, cx: Context) -> Result<String, Error> {
    let count = notes.lock()?.len();
    cx.confirm("sure", format!("Delete {count} notes for good?"))?;
    notes.lock()?.clear();
    Ok(format!("Deleted {count} notes."))
}

async fn add_note(notes: Notes, note: Note, _: Context) -> Result<&'static str, Error> {
    notes.lock()?.push(note.text);
    Ok("Noted.")
}

async fn read_notes(notes: Notes, _: NoArguments, _: Context) -> Result<String, Error> {
    Ok(notes.lock()?.join("\n"))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let notes = Notes::default();
    let clear = ToolInfo::new("clear_notes", "Delete every note.").destructive(true);
    let add = ToolInfo::new("add_note", "Keep one more note.").destructive(false);
    let read = ToolInfo::new("read_notes", "Read every note.").read_only(true);
    let tools = Tools::new()
        .with(from_fn_with_state(clear, notes.clone(), clear_notes))
        .with(from_fn_with_state(add, notes.clone(), add_note))
        .with(from_fn_with_state(read, notes, read_notes));
    let server = Server::builder(Implementation::new("notes", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
