//! No line of code is wider than rustfmt's limit.
//!
//! rustfmt cannot break a string literal. Where one does not fit, it leaves the whole expression
//! around it as it was typed, and `cargo fmt --check` says nothing.

use std::fs;

use crate::workspace::{is_comment, root, rust_files};

/// rustfmt's `max_width`.
const MAX_COLUMNS: usize = 100;
const FROZEN: &str = "checks/released/src";

/// The numbers of the lines of code that are too wide.
fn wide_lines(source: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    for (index, line) in source.lines().enumerate() {
        if line.chars().count() > MAX_COLUMNS && !is_comment(line) {
            numbers.push(index + 1);
        }
    }
    numbers
}

#[test]
fn no_line_of_code_is_too_wide_for_rustfmt() {
    let mut report = String::new();
    for path in rust_files(root()) {
        let file = path.strip_prefix(root()).unwrap();
        if file.starts_with(FROZEN) {
            continue;
        }
        for number in wide_lines(&fs::read_to_string(&path).unwrap()) {
            report += &format!("{}:{number}\n", file.display());
        }
    }
    assert!(
        report.is_empty(),
        "{report}These lines have more than {MAX_COLUMNS} columns. \
         Break a long literal with `\\`, or move it to a constant."
    );
}

#[test]
fn width_is_counted_in_characters_and_not_in_comments() {
    let lines = ["é".repeat(100), "x".repeat(101), format!("    /// {}", "x".repeat(101))];
    assert_eq!(wide_lines(&lines.join("\n")), [2]);
}
