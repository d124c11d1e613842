//! Keeping the names of several servers apart.
//!
//! The tool `book` of the server `rooms` is `rooms__book`, since a model's API takes no `.` or `/`.
//! Its resource `file:///a` is `rooms+file:///a`, which is still a URI.

use mcp_protocol::{Method, User, completion::Complete};
use serde_json::Value;

use crate::connection::Request;

const BEFORE_NAME: &str = "__";
const BEFORE_URI: &str = "+";

/// Letters, digits and `-` alone, so that a prefix never holds what ends it.
pub(super) fn prefix_for(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let plain = if words.is_empty() { "server".to_owned() } else { words.join("-") };

    let mut prefix = plain.clone();
    let mut number = 1;
    while is_taken(&prefix) {
        number += 1;
        prefix = format!("{plain}-{number}");
    }
    prefix
}

pub(super) fn without_prefix<'a>(prefix: &str, qualified: &'a str) -> Option<&'a str> {
    let rest = qualified.strip_prefix(prefix)?;
    rest.strip_prefix(BEFORE_NAME).or_else(|| rest.strip_prefix(BEFORE_URI))
}

/// The name or the URI that a request is about.
pub(super) fn subject_of(request: &mut Request) -> Option<&mut Value> {
    if request.method == Complete::<User>::NAME {
        let reference = request.params.get_mut("ref")?;
        let key = if reference.get("uri").is_some() { "uri" } else { "name" };
        return reference.get_mut(key);
    }
    request.params.get_mut(request.subject.as_ref()?)
}

/// For an item of a list: a tool, a resource, a template, a prompt, or one of a new primitive.
pub(crate) fn qualify_item(prefix: &str, item: &mut Value) {
    prepend(item.get_mut("name"), prefix, BEFORE_NAME);
    prepend(item.get_mut("uri"), prefix, BEFORE_URI);
    prepend(item.get_mut("uriTemplate"), prefix, BEFORE_URI);
}

/// For the resources that a result holds or links to, so that the application can read them again.
pub(crate) fn qualify_result(prefix: &str, result: &mut Value) {
    for contents in items_of(result, "contents") {
        prepend(contents.get_mut("uri"), prefix, BEFORE_URI);
    }
    for block in items_of(result, "content") {
        qualify_block(prefix, block);
    }
    for block in items_of(result, "messages").filter_map(|message| message.get_mut("content")) {
        qualify_block(prefix, block);
    }
}

fn qualify_block(prefix: &str, block: &mut Value) {
    prepend(block.get_mut("uri"), prefix, BEFORE_URI);
    prepend(block.pointer_mut("/resource/uri"), prefix, BEFORE_URI);
}

fn items_of<'a>(result: &'a mut Value, member: &str) -> impl Iterator<Item = &'a mut Value> {
    result.get_mut(member).and_then(Value::as_array_mut).into_iter().flatten()
}

fn prepend(place: Option<&mut Value>, prefix: &str, separator: &str) {
    if let Some(Value::String(text)) = place {
        *text = format!("{prefix}{separator}{text}");
    }
}
