//! Text files as editors save them.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};
use serde::de::DeserializeOwned;

/// A mistake in a file. It is shown as `path:line: what`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    path: PathBuf,
    line: Option<usize>,
    message: String,
}

impl FileError {
    /// A mistake at `line`, counted from 1, or in the file as a whole.
    pub fn new(path: &Path, line: Option<usize>, message: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), line, message: message.to_string() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.path.display(), self.message)
    }
}

/// A file's text, with LF for line ends. It may be UTF-8 or UTF-16, with a byte-order mark or without, or in an older
/// encoding such as Windows-1252, which is guessed from the text.
pub fn decode(bytes: &[u8]) -> String {
    decode_naming_encoding(bytes).0
}

/// Like [`decode`], with the name of the encoding that it was read in, such as `UTF-8` or `windows-1250`.
pub fn decode_naming_encoding(bytes: &[u8]) -> (String, &'static str) {
    let guess = match bytes {
        // Text has no NULs, unless it is UTF-16, where they are the high halves of ASCII.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Allow)
        }
    };
    // A byte-order mark overrules the guess.
    let (text, encoding, _) = guess.decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), encoding.name())
}

/// Splits the [decoded](decode) text of the file `path` into its YAML front matter, if it has any, and its body.
pub fn front_matter<'a, T: DeserializeOwned>(
    path: &Path,
    text: &'a str,
) -> Result<(Option<T>, &'a str), FileError> {
    let mut lines = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((line.trim_end(), *end - line.len(), *end))
    });
    let Some(("---", _, start)) = lines.find(|(line, ..)| !line.is_empty()) else {
        return Ok((None, text));
    };
    let opened_at = text[..start].lines().count();
    let Some((_, end, body)) = lines.find(|(line, ..)| *line == "---") else {
        return Err(FileError::new(
            path,
            Some(opened_at),
            "the front matter is never closed; end it with a line `---`",
        ));
    };
    // Blank lines in place of what came before make the parser count lines as the file does.
    let yaml = "\n".repeat(opened_at) + &text[start..end];
    // `yes` and `no` are words, as in YAML 1.2, unless `T` wants a boolean there.
    let strict = serde_saphyr::from_str_with_options(
        &yaml,
        serde_saphyr::options! { strict_booleans: true },
    );
    let matter = strict.or_else(|_| serde_saphyr::from_str(&yaml)).map_err(|error| {
        let line = error.location().and_then(|at| usize::try_from(at.line()).ok());
        FileError::new(path, line.or(Some(opened_at)), error.without_snippet())
    });
    Ok((matter?, &text[body..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_encodings_read_alike() {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2], text: &str| {
            text.encode_utf16().flat_map(to_bytes).collect()
        };
        for bytes in [
            "añ€\n".into(),
            "\u{feff}añ€\r\n".into(),
            b"a\xf1\x80\r".to_vec(),
            utf16(u16::to_le_bytes, "\u{feff}añ€\r\n"),
            utf16(u16::to_be_bytes, "añ€\n"),
        ] {
            assert_eq!(decode(&bytes), "añ€\n");
        }
    }

    #[test]
    fn names_keep_their_letters_in_the_encodings_of_other_languages() {
        for (encoding, names) in [
            (encoding_rs::WINDOWS_1250, "Jiří Dvořák, Łukasz Wąs"),
            (encoding_rs::WINDOWS_1251, "Анна Смирнова"),
            (encoding_rs::WINDOWS_1252, "Ana Núñez, Søren Müller"),
        ] {
            let text = format!("email;name\na@example.com;{names}\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }
}
