//! YAML front matter: the settings between two lines `---` at the top of a text file.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::FileError;

/// Splits the [decoded](super::decode) text of the file `path` into its YAML front matter, if it has any, and its body.
pub fn front_matter<'a, T: DeserializeOwned>(
    path: &Path,
    text: &'a str,
) -> Result<(Option<T>, &'a str), FileError> {
    let mut lines = text.split_inclusive('\n');
    let mut yaml = String::new();
    let mut bytes_read = 0;

    let mut first_line = "";
    for line in lines.by_ref() {
        // A blank line in place of each one before the YAML makes the parser count lines as the file does.
        yaml.push('\n');
        bytes_read += line.len();
        first_line = line;
        if !line.trim_end().is_empty() {
            break;
        }
    }
    if !is_delimiter(first_line) {
        return Ok((None, text));
    }

    let opening_line = yaml.len();
    for line in lines {
        bytes_read += line.len();
        if is_delimiter(line) {
            return Ok((parse(path, &yaml, opening_line)?, &text[bytes_read..]));
        }
        yaml.push_str(line);
    }
    let why = "the front matter is never closed; end it with a line `---`";
    Err(FileError::new(path, Some(opening_line), why))
}

fn is_delimiter(line: &str) -> bool {
    line.trim_end() == "---"
}

fn parse<T: DeserializeOwned>(
    path: &Path,
    yaml: &str,
    opening_line: usize,
) -> Result<Option<T>, FileError> {
    // `yes` and `no` are words, as in YAML 1.2, unless `T` wants a boolean there.
    let options = serde_saphyr::options! { strict_booleans: true };
    let strict = serde_saphyr::from_str_with_options(yaml, options);
    strict.or_else(|_| serde_saphyr::from_str(yaml)).map_err(|error| {
        let line = error.location().and_then(|location| usize::try_from(location.line()).ok());
        FileError::new(path, line.or(Some(opening_line)), error.without_snippet())
    })
}
