//! One variable of a URI template: `name`, `name*` or `name:3`.

use mcp_runtime::BuildError;
use serde_json::Value;

use crate::input::uri;

pub(super) struct Variable {
    pub(super) name: String,
    /// `{name*}`
    pub(super) is_exploded: bool,
    /// `{name:3}`
    pub(super) max_chars: Option<usize>,
}

impl Variable {
    pub(super) fn parse(text: &str) -> Result<Self, BuildError> {
        let mut variable = Self { name: text.to_owned(), is_exploded: false, max_chars: None };
        if let Some(name) = text.strip_suffix('*') {
            variable.name = name.to_owned();
            variable.is_exploded = true;
        } else if let Some((name, max_chars)) = text.split_once(':') {
            variable.name = name.to_owned();
            variable.max_chars = Some(max_chars.parse().map_err(|_| invalid(text))?);
        }

        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_.".contains(c);
        if variable.name.is_empty() || !variable.name.chars().all(is_allowed) {
            return Err(invalid(text));
        }
        Ok(variable)
    }

    /// None if `encoded` is no UTF-8, or too long.
    pub(super) fn decode(&self, encoded: &str) -> Option<Value> {
        let text = uri::decode(encoded)?;
        let fits = self.max_chars.is_none_or(|max| text.chars().count() <= max);
        fits.then(|| text.into())
    }

    pub(super) fn decode_list<'a>(&self, items: impl Iterator<Item = &'a str>) -> Option<Value> {
        items.map(|item| self.decode(item)).collect()
    }

    /// What of `value` stands in the URI.
    pub(super) fn part_in_uri(&self, value: &Value) -> Value {
        match (self.max_chars, value.as_str()) {
            (Some(max), Some(text)) => text.chars().take(max).collect::<String>().into(),
            _ => value.clone(),
        }
    }
}

fn invalid(text: &str) -> BuildError {
    BuildError::new(format!("`{text}` is not a variable: write `name`, `name*` or `name:3`"))
}
