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
        let line = line.unwrap_or(opening_line);
        // It looks like a space, so the parser's own words would point at nothing.
        let text = yaml.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        if text.contains('\u{a0}') {
            let why = "a no-break space (U+00A0) stands here; type an ordinary space in its place";
            return FileError::new(path, Some(line), why);
        }
        FileError::new(path, Some(line), error.without_snippet())
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn read(text: &str) -> Result<String, String> {
        let split = front_matter::<BTreeMap<String, String>>(Path::new("a.md"), text);
        let (matter, _) = split.map_err(|error| error.to_string())?;
        Ok(matter.unwrap()["name"].clone())
    }

    #[test]
    fn a_no_break_space_is_named_where_it_breaks_the_yaml_and_kept_where_it_is_text() {
        let error = read("\n---\nname:\u{a0}a\n---\n").unwrap_err();
        assert!(error.starts_with("a.md:3: a no-break space"), "{error}");
        assert_eq!(read("---\nname: a\u{a0}b\n---\n").unwrap(), "a\u{a0}b");
    }
}
