//! Environment variables in an entry: `${NAME}`, `${NAME:-default}` and `${env:NAME}`.
//!
//! A `$` without a brace stays as it is, since passwords have those.

use std::env;

pub(super) fn expand(text: &str, left_alone: &[&str]) -> Result<String, String> {
    let mut expanded = String::new();
    let mut rest = text;
    while let Some((before, opened)) = rest.split_once("${")
        && let Some((variable, after)) = opened.split_once('}')
    {
        expanded += before;
        if left_alone.contains(&variable) {
            expanded += &format!("${{{variable}}}");
        } else {
            expanded += &value_of(variable)?;
        }
        rest = after;
    }
    Ok(expanded + rest)
}

fn value_of(variable: &str) -> Result<String, String> {
    let variable = variable.strip_prefix("env:").unwrap_or(variable);
    if let Some((name, default)) = variable.split_once(":-") {
        let value = env::var(name).ok().filter(|value| !value.is_empty());
        return Ok(value.unwrap_or_else(|| default.to_owned()));
    }
    env::var(variable)
        .map_err(|_| format!("`${{{variable}}}` is no environment variable that is set"))
}
