//! The docs' transcripts, which are their `console` blocks.

use std::fs;

use xtask::cargo;

use crate::harness::{GENERATED_CRATE, code_blocks, command, replay};

#[test]
fn every_transcript_in_the_docs_is_real() {
    let mut checked = 0;
    for entry in fs::read_dir(cargo::root().join("docs")).unwrap() {
        let Ok(page) = fs::read_to_string(entry.unwrap().path()) else { continue };
        for (language, text) in code_blocks(&page) {
            // `generated.rs` has the generated crate, and replays those that need it.
            if language == "console" && !text.contains(GENERATED_CRATE) {
                replay(command(), text);
                checked += 1;
            }
        }
    }
    assert!(checked >= 3);
}
