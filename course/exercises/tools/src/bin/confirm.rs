//! Ask first, and act after.
//!
//! An annotation is only a hint. To be sure of the user's consent, a tool asks for it in the middle
//! of the call, which MCP calls elicitation. `cx.confirm(key, question)?` does that, and fails on
//! anything but a yes. The key is any word that tells this question from the handler's others.
//!
//! A handler does not wait for the answer. It stops there, and runs again from the top once the
//! answer has come. So whatever stands before the question happens twice, even on a no.
//!
//! Have `clear_notes` ask before it deletes. The question says how many notes would be lost, in digits.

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
    // TODO: Ask.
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
