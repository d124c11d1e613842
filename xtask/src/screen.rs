//! Printing to the terminal.
//!
//! Each decider has a colour, which is left out when output is piped or `NO_COLOR` is set.

use std::io::{IsTerminal, Write, stdout};

use anstyle::{AnsiColor, Style};
use mcp_host::{Application, Direction, Model, User};
use mcp_protocol::Decider;
use textwrap::WordSplitter;

/// For headings.
pub const BOLD: Style = Style::new().bold();
/// For the wire and other asides.
pub const DIM: Style = Style::new().dimmed();
/// For the rest.
pub const PLAIN: Style = Style::new();

/// A decider with a seat, and so with a colour.
pub trait Painted: Decider {
    /// That colour.
    const COLOUR: Style;
}

impl Painted for Model {
    const COLOUR: Style = AnsiColor::Magenta.on_default();
}

impl Painted for Application {
    const COLOUR: Style = AnsiColor::Cyan.on_default();
}

impl Painted for User {
    const COLOUR: Style = AnsiColor::Green.on_default();
}

/// Prints a line. A reader who has left, as `head` does, is no reason to panic.
pub fn line(text: impl AsRef<str>) {
    let _ = writeln!(anstream::stdout(), "{}", text.as_ref());
}

/// Prints `text` after `lead`, wrapped to the terminal, with its further lines indented as far.
pub fn wrapped(lead: &str, style: Style, text: &str) {
    let indent = " ".repeat(textwrap::core::display_width(lead));
    let screen_width = if stdout().is_terminal() { textwrap::termwidth().min(120) } else { 100 };
    let text_width = screen_width.saturating_sub(indent.len()).max(20);
    let options = textwrap::Options::new(text_width).word_splitter(WordSplitter::NoHyphenation);
    let mut prefix = lead;
    for part in textwrap::wrap(text, options) {
        line(format!("{prefix}{style}{part}{style:#}"));
        prefix = &indent;
    }
}

/// What marks a frame as going to the server or coming from it.
pub fn arrow(direction: Direction) -> &'static str {
    if direction == Direction::Sent { "--> " } else { "<-- " }
}
