//! Compares two versions of the lists of tools, prompts, resources and resource templates.

use serde_json::Value;

use crate::{elements, members, schema};

pub(crate) fn tool_losses(old: &Value, new: &Value) -> Vec<String> {
    list_losses("tool", "name", old, new, |path, old, new| {
        let input = format!("{path}, input");
        let output = format!("{path}, output");
        let mut losses = schema::input_losses(&input, &old["inputSchema"], &new["inputSchema"]);
        losses.extend(schema::output_losses(&output, &old["outputSchema"], &new["outputSchema"]));
        losses.extend(member_losses(path, &old["annotations"], &new["annotations"]));
        losses
    })
}

pub(crate) fn prompt_losses(old: &Value, new: &Value) -> Vec<String> {
    list_losses("prompt", "name", old, new, |path, old, new| {
        let mut losses = Vec::new();
        for argument in elements(&old["arguments"]) {
            if find(&new["arguments"], "name", argument).is_none() {
                losses.push(format!("{path}: the argument {} is gone", argument["name"]));
            }
        }
        for argument in elements(&new["arguments"]) {
            let old_argument = find(&old["arguments"], "name", argument);
            let was_required = old_argument.is_some_and(|old| old["required"] == true);
            if argument["required"] == true && !was_required {
                losses.push(format!("{path}: the argument {} is now required", argument["name"]));
            }
        }
        losses
    })
}

/// The snapshot is a pair of lists: the resources, then the templates.
pub(crate) fn resource_losses(old: &Value, new: &Value) -> Vec<String> {
    let mut losses = list_losses("resource", "uri", &old[0], &new[0], member_losses);
    losses.extend(list_losses("template", "uriTemplate", &old[1], &new[1], member_losses));
    losses
}

/// Applies `compare` to each old entry and the new one that has the same `key`.
fn list_losses(
    kind: &str,
    key: &str,
    old: &Value,
    new: &Value,
    compare: fn(&str, &Value, &Value) -> Vec<String>,
) -> Vec<String> {
    let mut losses = Vec::new();
    for old_entry in elements(old) {
        let path = format!("{kind} {}", old_entry[key].as_str().unwrap());
        match find(new, key, old_entry) {
            Some(new_entry) => losses.extend(compare(&path, old_entry, new_entry)),
            None => losses.push(format!("{path}: is gone")),
        }
    }
    losses
}

fn find<'a>(list: &'a Value, key: &str, wanted: &Value) -> Option<&'a Value> {
    elements(list).iter().find(|entry| entry[key] == wanted[key])
}

/// Each member of an object keeps its value, unless it is wording.
fn member_losses(path: &str, old: &Value, new: &Value) -> Vec<String> {
    let mut losses = Vec::new();
    for (name, value) in members(old) {
        let is_wording = name == "title" || name == "description";
        if !is_wording && new[name] != *value {
            losses.push(format!("{path}: `{name}` went from {value} to {}", new[name]));
        }
    }
    losses
}

mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_lost_tool_argument_output_member_or_annotation_is_reported() {
        let old = json!([
            {"name": "cancel"},
            {
                "name": "quote",
                "inputSchema": {"properties": {"room": {}}},
                "outputSchema": {"properties": {"price": {}}},
                "annotations": {"readOnlyHint": true, "openWorldHint": false},
            },
        ]);
        let new = json!([{"name": "quote", "annotations": {"readOnlyHint": false}}]);
        let expected = [
            "tool cancel: is gone",
            "tool quote, input.room: is gone",
            "tool quote, output.price: is gone",
            "tool quote: `readOnlyHint` went from true to false",
            "tool quote: `openWorldHint` went from false to null",
        ];
        assert_eq!(tool_losses(&old, &new), expected);
    }

    #[test]
    fn tools_may_be_added_and_reworded() {
        let old = json!([{"name": "quote", "title": "Old", "annotations": {"title": "Old"}}]);
        let new = json!([
            {"name": "hold", "inputSchema": {"required": ["room"]}},
            {"name": "quote", "title": "New", "annotations": {"readOnlyHint": true}},
        ]);
        assert_eq!(tool_losses(&old, &new), [""; 0]);
    }

    #[test]
    fn a_lost_prompt_and_a_lost_or_newly_required_argument_are_reported() {
        let old = json!([
            {"name": "review"},
            {"name": "plan", "arguments": [{"name": "room"}, {"name": "day", "required": false}]},
        ]);
        let new = json!([{
            "name": "plan",
            "arguments": [{"name": "day", "required": true}, {"name": "size", "required": true}],
        }]);
        let expected = [
            "prompt review: is gone",
            r#"prompt plan: the argument "room" is gone"#,
            r#"prompt plan: the argument "day" is now required"#,
            r#"prompt plan: the argument "size" is now required"#,
        ];
        assert_eq!(prompt_losses(&old, &new), expected);
    }

    #[test]
    fn prompts_and_optional_arguments_may_be_added_and_reworded() {
        let old = json!([{"name": "plan", "arguments": [{"name": "room", "required": true}]}]);
        let new = json!([
            {"name": "review", "arguments": [{"name": "month", "required": true}]},
            {
                "name": "plan",
                "title": "New",
                "arguments": [{"name": "day"}, {"name": "room", "required": true}],
            },
        ]);
        assert_eq!(prompt_losses(&old, &new), [""; 0]);
    }

    #[test]
    fn a_lost_resource_template_or_media_type_is_reported() {
        let old = json!([
            [{"uri": "x://a"}, {"uri": "x://b", "mimeType": "text/markdown"}],
            [{"uriTemplate": "x://{day}"}],
        ]);
        let new = json!([[{"uri": "x://b", "mimeType": "text/plain"}], []]);
        let expected = [
            "resource x://a: is gone",
            r#"resource x://b: `mimeType` went from "text/markdown" to "text/plain""#,
            "template x://{day}: is gone",
        ];
        assert_eq!(resource_losses(&old, &new), expected);
    }

    #[test]
    fn resources_and_templates_may_be_added_and_reworded() {
        let old = json!([[{"uri": "x://a", "description": "Old."}], []]);
        let new = json!([
            [{"uri": "x://b"}, {"uri": "x://a", "description": "New.", "size": 1}],
            [{"uriTemplate": "x://{day}"}],
        ]);
        assert_eq!(resource_losses(&old, &new), [""; 0]);
    }
}
