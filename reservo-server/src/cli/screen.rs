//! Writing for a person at a terminal.

use std::{
    fmt::Display,
    io::{self, Write, stdout},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressFinish};
use reservo_core::escape_invisible;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

/// Prints a line. Members' text cannot break it or steer the terminal.
pub(super) fn say(line: impl Display) -> io::Result<()> {
    writeln!(stdout(), "{}", plain(&line.to_string()).trim_end())
}

/// Prints JSON. An invisible character is written as its escape, which a program reads back as it was.
pub(super) fn say_json(value: &Value) -> io::Result<()> {
    writeln!(stdout(), "{}", escape_invisible(&format!("{value:#}")))
}

/// Prints rows in columns. Those from `numbers_from` on are set to the right.
pub(super) fn table<const N: usize>(
    rows: impl IntoIterator<Item = [String; N]>,
    numbers_from: usize,
) -> io::Result<()> {
    let rows: Vec<[String; N]> = rows.into_iter().map(|row| row.map(|cell| plain(&cell))).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            if column < numbers_from { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        });
        say(cells.collect::<Vec<_>>().join("  "))
    })
}

/// Shows on stderr that work goes on, until it is dropped. It shows nothing where stderr is no terminal.
pub(super) fn progress(doing: &'static str) -> ProgressBar {
    let bar = ProgressBar::new_spinner().with_message(doing).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// `1 room`, `2 rooms`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn plain(text: &str) -> String {
    escape_invisible(text).replace(char::is_control, " ")
}
