//! Mistakes that cannot be seen: a line that looks right, with a character that only looks like the
//! right one.

use crate::invisible::{CodePoint, is_invisible, look_alike_name};

/// The parser's `message` about `line`, changed to name such a character if the line has one.
pub(super) fn explain(line: &str, message: String) -> String {
    let mut open_quote = None;
    let mut is_escaped = false;
    let mut in_text = None;
    for character in line.trim_start_matches('\u{feff}').chars() {
        match open_quote {
            None if character == '#' => break,
            None if matches!(character, '"' | '\'') => open_quote = Some(character),
            None if is_deceptive(character) => return type_it_again(character),
            Some(quote) if character == quote && !is_escaped => open_quote = None,
            Some(_) if is_deceptive(character) => in_text = Some(character),
            _ => {}
        }
        is_escaped = open_quote == Some('"') && character == '\\' && !is_escaped;
    }
    // Inside quotes it may be meant, so it is only a hint.
    let may_be_the_cause = |character: &char| {
        is_invisible(*character) || character.is_whitespace() || open_quote.is_some()
    };
    match in_text.filter(may_be_the_cause) {
        Some(character) => format!("{message}; note that the line has {}", CodePoint(character)),
        None => message,
    }
}

fn is_deceptive(character: char) -> bool {
    let is_full_width = ('\u{FF01}'..='\u{FF5E}').contains(&character);
    is_full_width || is_invisible(character) || look_alike_name(character).is_some()
}

fn type_it_again(character: char) -> String {
    let cure = if is_invisible(character) { "delete it" } else { "type a plain one in its place" };
    format!("the character {} is not allowed outside quotes; {cure}", CodePoint(character))
}
