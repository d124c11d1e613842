//! The mistakes that builders make lead to their cure, by the compiler's message and by the README.
#![allow(clippy::unwrap_used)]

use std::{process::Command, sync::LazyLock};

const READMES: [&str; 3] = [
    include_str!("../../../mcp-tools/README.md"),
    include_str!("../../../mcp-resources/README.md"),
    include_str!("../../../mcp-prompts/README.md"),
];

/// What the compiler says of `mistakes/mistaken.rs`.
static MESSAGES: LazyLock<String> = LazyLock::new(|| {
    let check = ["check", "--package=building", "--test=mistaken", "--color=never"];
    let output = Command::new(env!("CARGO")).args(check).output().unwrap();
    String::from_utf8_lossy(&output.stderr).into_owned()
});

#[test]
fn each_readme_quotes_what_the_compiler_says() {
    for readme in READMES {
        let (_, table) = readme.split_once("| The compiler says |").unwrap();
        let (table, _) = table.split_once("\n\n").unwrap();
        let quotes: Vec<&str> = table.split('"').skip(1).step_by(2).collect();
        assert_eq!(quotes.len(), 4, "{table}");
        for quote in quotes {
            assert!(MESSAGES.contains(quote), "{quote} is not in:\n{}", *MESSAGES);
        }
    }
}

/// The compiler shows the line of `from_fn` that has the bound, and so the comment on that line.
#[test]
fn the_message_for_captured_state_names_the_function_that_takes_state() {
    let errors = MESSAGES.split("\nerror").filter(|error| error.contains("captures state"));
    let with_the_cure = errors.filter(|error| error.contains("`from_fn_with_state`"));
    assert_eq!(with_the_cure.count(), 3, "{}", *MESSAGES);
}

#[test]
fn the_message_for_the_wrong_registry_names_the_right_one() {
    for (mistake, cure) in [
        ("is not a prompt", "a tool goes into `Tools`"),
        ("is not a resource", "a tool goes into `Tools`"),
        ("is not a tool", "a prompt into `Prompts`"),
    ] {
        let error = MESSAGES.split("\nerror").find(|error| error.contains(mistake));
        assert!(error.is_some_and(|error| error.contains(cure)), "{}", *MESSAGES);
    }
}
