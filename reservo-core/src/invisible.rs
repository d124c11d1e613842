//! Characters that a reader cannot see.
//!
//! They can hide an instruction to a model, reverse what a terminal shows, or make two addresses
//! look alike. So new text is refused if it has one, and stored text is shown with it escaped.

use std::{borrow::Cow, fmt};

/// The only flags that Unicode recommends spelling with tag characters: England, Scotland and
/// Wales.
const FLAGS: [&str; 3] = [
    "\u{1F3F4}\u{E0067}\u{E0062}\u{E0065}\u{E006E}\u{E0067}\u{E007F}",
    "\u{1F3F4}\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}",
    "\u{1F3F4}\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}",
];

/// Shows a character by its code point and name: `U+200B (zero-width space)`.
pub(crate) struct CodePoint(pub(crate) char);

impl fmt::Display for CodePoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(character) = *self;
        let code = u32::from(character);
        match invisible_name(character).or(look_alike_name(character)) {
            Some(name) => write!(f, "U+{code:04X} ({name})"),
            None => write!(f, "U+{code:04X} ({character})"),
        }
    }
}

/// `text` with each invisible character written as JSON escapes it, such as `\u202E`.
///
/// Those that emoji and right-to-left scripts need are left as they are.
pub fn escape_invisible(text: &str) -> Cow<'_, str> {
    let mut escaped = String::new();
    let mut copied = 0;
    for (at, character) in needless_invisibles(text) {
        escaped.push_str(&text[copied..at]);
        for unit in character.encode_utf16(&mut [0; 2]) {
            escaped.push_str(&format!("\\u{unit:04X}"));
        }
        copied = at + character.len_utf8();
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(escaped + &text[copied..]) }
}

pub(crate) fn is_invisible(character: char) -> bool {
    invisible_name(character).is_some()
}

/// The invisible characters that `text` has no need of, each with its byte offset.
pub(crate) fn needless_invisibles(text: &str) -> Vec<(usize, char)> {
    let mut found = Vec::new();
    if text.is_ascii() {
        return found;
    }
    let has_right_to_left = text.chars().any(is_right_to_left);
    let mut flag_ends = 0;
    for (at, character) in text.char_indices() {
        if let Some(flag) = FLAGS.iter().find(|flag| text[at..].starts_with(*flag)) {
            flag_ends = at + flag.len();
        }
        if at < flag_ends || !is_invisible(character) {
            continue;
        }
        let before = &text[..at];
        let after = &text[at + character.len_utf8()..];
        if !is_needed(character, before, after, has_right_to_left) {
            found.push((at, character));
        }
    }
    found
}

/// Whether an invisible `character` has a purpose where it stands. Several in a row have none, and
/// could spell a hidden message.
fn is_needed(character: char, before: &str, after: &str, has_right_to_left: bool) -> bool {
    let is_base = |base: char| !base.is_ascii() && !is_invisible(base);
    match character {
        // Joiners shape Persian and Indic words, and make one emoji of several.
        '\u{200C}' | '\u{200D}' => {
            before.strip_suffix('\u{FE0F}').unwrap_or(before).ends_with(is_base)
        }
        // These pick the look of the character before. A keycap is a digit, a selector and U+20E3.
        '\u{FE00}'..='\u{FE0F}' | '\u{180B}'..='\u{180F}' => {
            before.ends_with(is_base) || after.starts_with('\u{20E3}')
        }
        // These pick a form of an ideograph, as in Japanese names.
        '\u{E0100}'..='\u{E011F}' => {
            before.ends_with(|base: char| base >= '\u{3400}' && base.is_alphabetic())
        }
        // Direction marks settle which side punctuation goes to, and reverse no letters.
        '\u{200E}' | '\u{200F}' | '\u{61C}' => has_right_to_left && !before.ends_with(is_invisible),
        _ => false,
    }
}

/// Hebrew, Arabic and the scripts between them.
fn is_right_to_left(character: char) -> bool {
    character.is_alphabetic()
        && matches!(
            character,
            '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}'
        )
}

/// Unicode calls these "default ignorable": a program that does not know one shows nothing.
fn invisible_name(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{AD}' => "soft hyphen",
        '\u{34F}' => "combining grapheme joiner",
        '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}' => "Hangul filler",
        '\u{200B}' => "zero-width space",
        '\u{200C}' => "zero-width non-joiner",
        '\u{200D}' => "zero-width joiner",
        '\u{200E}' => "left-to-right mark",
        '\u{200F}' | '\u{61C}' => "right-to-left mark",
        '\u{202A}'..='\u{202C}' => "bidi embedding",
        '\u{202D}' => "left-to-right override",
        '\u{202E}' => "right-to-left override",
        '\u{2060}' => "word joiner",
        '\u{2066}'..='\u{2069}' => "bidi isolate",
        '\u{FEFF}' => "zero-width no-break space",
        '\u{E0000}'..='\u{E007F}' => "tag character",
        '\u{180B}'..='\u{180F}' | '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}' => {
            "variation selector"
        }
        '\u{17B4}'
        | '\u{17B5}'
        | '\u{2061}'..='\u{206F}'
        | '\u{FFF0}'..='\u{FFFB}'
        | '\u{1BCA0}'..='\u{1BCA3}'
        | '\u{1D173}'..='\u{1D17A}'
        | '\u{E0080}'..='\u{E0FFF}' => "format character",
        _ => return None,
    })
}

/// What word processors and web pages put in place of plain spaces, quotes and hyphens.
pub(crate) fn look_alike_name(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{A0}' | '\u{2007}' | '\u{202F}' => "no-break space",
        '\u{2018}'..='\u{201F}' | '«' | '»' => "typographic quote",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "typographic dash",
        _ if !character.is_ascii() && character.is_whitespace() => "typographic space",
        _ => return None,
    })
}
