//! Showing a frame: indented, with a note above each member that matters.

use anstyle::Style;
use mcp_host::Direction;
use serde_json::Value;
use xtask::screen::{DIM, PLAIN, arrow, line, wrapped};

/// A member's name, and what to say of it.
pub(super) type Note = (&'static str, &'static str);

/// What is the same in every exchange. Each is explained where it first comes, and left out after.
const ENVELOPE: [Note; 6] = [
    ("jsonrpc", "Every message is JSON-RPC."),
    ("id", "It pairs an answer with its request."),
    ("_meta", "Each message says who sends it. A request also has its revision and capabilities."),
    ("resultType", "The result is final, and no question back."),
    ("ttlMs", "How long the result may be cached,"),
    ("cacheScope", "and whether for other callers too."),
];
/// A value that is no wider stays on one line.
const WIDTH: usize = 96;
const MARGIN: &str = "      ";

pub(super) struct Wire {
    colour: Style,
    /// The members of the envelope that are still to be explained.
    envelope: Vec<Note>,
    /// Those of the step's own notes that are still to be shown.
    notes: Vec<Note>,
}

impl Wire {
    pub(super) fn new(colour: Style) -> Self {
        Self { colour, envelope: ENVELOPE.to_vec(), notes: Vec::new() }
    }

    /// Each of `notes` goes above the first member of its name in `frames`.
    pub(super) fn show(&mut self, frames: &[(Direction, String)], notes: &[Note]) {
        self.notes = notes.to_vec();
        for (direction, frame) in frames {
            let lead = format!("  {}", arrow(*direction));
            match frame.parse() {
                Ok(mut message) => {
                    self.leave_out_what_is_explained(&mut message);
                    self.print(&lead, &message, "", PLAIN);
                }
                Err(_) => wrapped(&lead, PLAIN, frame),
            }
        }
    }

    fn leave_out_what_is_explained(&self, message: &mut Value) {
        let is_explained =
            |name: &str| has_note(&ENVELOPE, name) && !has_note(&self.envelope, name);
        for part in ["", "/params", "/result"] {
            if let Some(Value::Object(members)) = message.pointer_mut(part) {
                members.retain(|name, _| !is_explained(name));
            }
        }
    }

    /// Prints `value` between `lead`, which is its indentation and its name, and `comma`.
    fn print(&mut self, lead: &str, value: &Value, comma: &str, style: Style) {
        let whole = format!("{lead}{}{comma}", on_one_line(value));
        let fits = whole.len() <= WIDTH && !self.has_note_within(value);
        let (open, close, parts): (_, _, Vec<(Option<&str>, &Value)>) = match value {
            Value::Object(members) if !fits => {
                ('{', '}', members.iter().map(|(name, it)| (Some(name.as_str()), it)).collect())
            }
            Value::Array(items) if !fits => ('[', ']', items.iter().map(|it| (None, it)).collect()),
            _ => return line(format!("{style}{whole}{style:#}")),
        };

        let indentation = " ".repeat(MARGIN.len().max(lead.len() - lead.trim_start().len()));
        let inner = format!("{indentation}  ");
        line(format!("{style}{lead}{open}{style:#}"));
        for (position, (name, part)) in parts.iter().enumerate() {
            let comma = if position + 1 < parts.len() { "," } else { "" };
            match name {
                Some(name) => {
                    let style = self.explain(name, &inner).unwrap_or(style);
                    self.print(&format!("{inner}{name:?}: "), part, comma, style);
                }
                None => self.print(&inner, part, comma, style),
            }
        }
        line(format!("{style}{indentation}{close}{comma}{style:#}"));
    }

    /// Prints the note on the member `name`, if one is left, and returns the member's style.
    fn explain(&mut self, name: &str, indentation: &str) -> Option<Style> {
        let (note, style) = match take_note(&mut self.notes, name) {
            Some(note) => (note, self.colour),
            None => (take_note(&mut self.envelope, name)?, DIM),
        };
        wrapped(indentation, style.italic(), &format!("// {note}"));
        Some(style)
    }

    fn has_note_within(&self, value: &Value) -> bool {
        match value {
            Value::Object(members) => members.iter().any(|(name, member)| {
                let has_its_own = has_note(&self.notes, name) || has_note(&self.envelope, name);
                has_its_own || self.has_note_within(member)
            }),
            Value::Array(items) => items.iter().any(|item| self.has_note_within(item)),
            _ => false,
        }
    }
}

fn has_note(notes: &[Note], name: &str) -> bool {
    notes.iter().any(|(member, _)| *member == name)
}

fn take_note(notes: &mut Vec<Note>, name: &str) -> Option<&'static str> {
    let position = notes.iter().position(|(member, _)| *member == name)?;
    let (_, note) = notes.remove(position);
    Some(note)
}

/// JSON with a space after each comma and colon.
fn on_one_line(value: &Value) -> String {
    match value {
        Value::Object(members) => {
            let member = |(name, value)| format!("{name:?}: {}", on_one_line(value));
            let members: Vec<String> = members.iter().map(member).collect();
            format!("{{{}}}", members.join(", "))
        }
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(on_one_line).collect();
            format!("[{}]", items.join(", "))
        }
        _ => value.to_string(),
    }
}
