//! `send`: a request of any method, such as an extension's, with no type for it.

use anyhow::{Context, Result, bail};
use mcp_host::{Application, Error, Seat};
use mcp_protocol::{
    JsonObject,
    jsonrpc::code,
    meta::{ResultFields, SERVER_INFO},
};
use serde_json::{Value, json};

use crate::{arguments, methods, show};

/// The subjects of the official methods.
const USUAL_SUBJECTS: [&str; 3] = ["name", "uri", "taskId"];
/// A longer result is shown on several lines.
const MAX_LINE_BYTES: usize = 96;
/// As deep as `serde_json` reads.
const MAX_NESTING: usize = 128;

/// The parameters as they are typed. A name with dots leads into objects: `arguments.who=Ana`.
pub(crate) fn parse_params(method: &str, typed: &str) -> Result<JsonObject> {
    let flat = arguments::parse(typed, &methods::parameters(method))?;
    if typed.starts_with('{') {
        return Ok(flat);
    }
    let mut params = JsonObject::new();
    for (path, value) in flat {
        insert_nested(&mut params, &path, value)?;
    }
    Ok(params)
}

fn insert_nested(params: &mut JsonObject, path: &str, value: Value) -> Result<()> {
    let mut names: Vec<&str> = path.split('.').collect();
    if names.contains(&"") || names.len() > MAX_NESTING {
        bail!("`{path}` is no name; a nested one looks like `arguments.who`");
    }
    let last = names.pop().unwrap_or(path);
    let conflict = || format!("`{path}` clashes with an earlier value; give only one of them");

    let mut object = params;
    for name in names {
        let member = object.entry(name).or_insert_with(|| json!({}));
        object = member.as_object_mut().with_context(conflict)?;
    }
    if object.contains_key(last) {
        bail!(conflict());
    }
    object.insert(last.to_owned(), value);
    Ok(())
}

/// Sends a request, and returns its result as it came.
///
/// Over HTTP the header `Mcp-Name` must repeat the method's subject, and only the method's type says which parameter
/// that is. A server refuses a wrong guess before it does anything, so the next is then tried.
pub(crate) async fn request(
    seat: &Seat<Application>,
    method: &str,
    params: JsonObject,
) -> Result<Value, Error> {
    let mut subjects = possible_subjects(&params).into_iter();
    let first_outcome = seat.send_by_name(method, subjects.next(), params.clone()).await;
    if !is_header_mismatch(&first_outcome) {
        return first_outcome;
    }
    for subject in subjects {
        let outcome = seat.send_by_name(method, Some(subject), params.clone()).await;
        if !is_header_mismatch(&outcome) {
            return outcome;
        }
    }
    first_outcome
}

/// The parameters that are text, the likeliest first.
fn possible_subjects(params: &JsonObject) -> Vec<&str> {
    let texts = params.iter().filter(|(_, value)| value.is_string());
    let mut names: Vec<&str> = texts.map(|(name, _)| name.as_str()).collect();
    names.sort_by_key(|name| !USUAL_SUBJECTS.contains(name));
    names
}

fn is_header_mismatch(outcome: &Result<Value, Error>) -> bool {
    matches!(outcome, Err(Error::Server(error)) if error.code == code::HEADER_MISMATCH)
}

pub(crate) fn print_result(mut result: Value) {
    if let Some(members) = result.as_object_mut() {
        remove_common_fields(members);
    }
    let on_one_line = result.to_string();
    if on_one_line.len() <= MAX_LINE_BYTES {
        show::indented(&on_one_line);
    } else {
        show::indented(&format!("{result:#}"));
    }
}

/// Takes out what the stateless era adds to every result. `wire` shows it.
fn remove_common_fields(result: &mut JsonObject) {
    if result.get("resultType").is_some_and(|name| name == ResultFields::COMPLETE) {
        result.shift_remove("resultType");
    }
    if let Some(Value::Object(meta)) = result.get_mut("_meta") {
        meta.shift_remove(SERVER_INFO);
        if meta.is_empty() {
            result.shift_remove("_meta");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(method: &str, typed: &str) -> Value {
        parse_params(method, typed).unwrap().into()
    }

    #[test]
    fn dots_lead_into_objects() {
        let expected = json!({ "name": "x", "a": { "n": 3, "b": { "c": "d e" } } });
        assert_eq!(parsed("a/get", "name=x a.n=3 a.b.c='d e'"), expected);
        assert_eq!(parsed("a/get", r#"name=x a='{"n":3}' a.b.c='d e'"#), expected);
        assert_eq!(parsed("a/get", r#"{"a.b": 1}"#), json!({ "a.b": 1 }));
    }

    #[test]
    fn a_known_parameter_stays_text_and_may_go_unnamed() {
        assert_eq!(parsed("tasks/get", "taskId=12"), json!({ "taskId": "12" }));
        assert_eq!(parsed("tasks/get", "12"), json!({ "taskId": "12" }));
    }

    #[test]
    fn names_that_clash_or_have_a_gap_are_refused() {
        let too_deep = format!("{}a=1", "a.".repeat(MAX_NESTING));
        for typed in ["a=1 a.b=2", "a.b=2 a=1", "a..b=1", ".a=1", "a.=1", "stray", &too_deep] {
            assert!(parse_params("a/get", typed).is_err(), "{typed}");
        }
    }
}
