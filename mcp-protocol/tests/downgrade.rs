//! What older revisions get in place of what they lack.
#![allow(clippy::unwrap_used)]

use mcp_protocol::{
    Capabilities, Content, Downgrade,
    Revision::{self, *},
    input::InputRequest,
    sampling::CreateMessageResult,
    tools::{CallToolResult, ToolInfo},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

fn on<T: Serialize + DeserializeOwned + Downgrade>(revision: Revision, newest: &Value) -> Value {
    let mut value: T = serde_json::from_value(newest.clone()).unwrap();
    value.downgrade(revision);
    serde_json::to_value(value).unwrap()
}

#[test]
fn links_and_audio_become_text_and_keep_their_audience() {
    let hints = json!({"audience": ["user"]});
    let link = json!({"type": "resource_link", "uri": "x://a", "name": "a", "annotations": hints});
    assert_eq!(on::<Content>(V2025_06_18, &link), link);
    assert_eq!(
        on::<Content>(V2025_03_26, &link),
        json!({"type": "text", "text": "Resource a: x://a", "annotations": hints})
    );
    let audio = json!({"type": "audio", "data": "AA==", "mimeType": "audio/wav"});
    assert_eq!(on::<Content>(V2025_03_26, &audio), audio);
    assert_eq!(on::<Content>(V2024_11_05, &audio)["type"], "text");
}

#[test]
fn a_tool_loses_one_thing_after_another() {
    let tool = json!({
        "name": "t",
        "title": "T",
        "inputSchema": {"type": "object"},
        "outputSchema": {"type": "object"},
        "icons": [{"src": "data:,"}], "_meta": {"a": 1},
    });
    assert_eq!(on::<ToolInfo>(V2025_11_25, &tool), tool);
    assert_eq!(on::<ToolInfo>(V2025_06_18, &tool).get("icons"), None);
    assert_eq!(
        on::<ToolInfo>(V2025_03_26, &tool),
        json!({"name": "t", "inputSchema": {"type": "object"}, "annotations": {"title": "T"}})
    );
    assert_eq!(
        on::<ToolInfo>(V2024_11_05, &tool),
        json!({"name": "t", "inputSchema": {"type": "object"}})
    );
}

#[test]
fn structured_output_that_is_no_object_needs_the_stateless_revision() {
    let result = json!({"content": [{"type": "text", "text": "[1]"}], "structuredContent": [1]});
    assert_eq!(on::<CallToolResult>(V2026_07_28, &result), result);
    assert_eq!(on::<CallToolResult>(V2025_11_25, &result), json!({"content": result["content"]}));
}

#[test]
fn extensions_become_experimental_capabilities() {
    let capabilities = json!({"completions": {}, "extensions": {"com.example/x": {"a": 1}}});
    assert_eq!(
        on::<Capabilities>(V2024_11_05, &capabilities),
        json!({"experimental": {"com.example/x": {"a": 1}}})
    );
}

#[test]
fn a_rich_form_becomes_a_plain_one() {
    let question = json!({"method": "elicitation/create", "params": {
        "mode": "form", "message": "?", "requestedSchema": {"type": "object", "properties": {
            "size": {"type": "string", "oneOf": [{"const": "s", "title": "Small"}], "default": "s"},
            "extras": {"type": "array", "items": {"type": "string", "enum": ["a"]}},
        }},
    }});
    assert_eq!(on::<InputRequest>(V2025_11_25, &question), question);
    assert_eq!(
        on::<InputRequest>(V2025_06_18, &question)["params"],
        json!({"message": "?", "requestedSchema": {"type": "object", "properties": {
            "size": {"type": "string", "enum": ["s"], "enumNames": ["Small"]},
        }}})
    );
}

#[test]
fn a_sampling_message_of_several_blocks_becomes_several_messages() {
    let text = |text: &str| json!({"type": "text", "text": text});
    let question = json!({"method": "sampling/createMessage", "params": {
        "maxTokens": 1, "messages": [{"role": "user", "content": [text("a"), text("b")]}],
    }});
    assert_eq!(
        on::<InputRequest>(V2025_06_18, &question)["params"]["messages"],
        json!([{"role": "user", "content": text("a")}, {"role": "user", "content": text("b")}])
    );
}

#[test]
fn an_answer_of_several_blocks_becomes_one() {
    let text = |text: &str| json!({"type": "text", "text": text});
    let answer = json!({"role": "assistant", "model": "m", "content": [text("a"), text("b")]});
    assert_eq!(on::<CreateMessageResult>(V2025_11_25, &answer), answer);
    assert_eq!(on::<CreateMessageResult>(V2025_06_18, &answer)["content"], text("ab"));
}

#[test]
fn a_sampled_tool_s_result_is_structured_only_if_the_revision_takes_it() {
    let result =
        json!({"type": "tool_result", "toolUseId": "1", "content": [], "structuredContent": [1]});
    let question = json!({"method": "sampling/createMessage", "params": {
        "maxTokens": 1, "messages": [{"role": "user", "content": [result]}],
    }});
    assert_eq!(on::<InputRequest>(V2026_07_28, &question), question);
    assert!(!on::<InputRequest>(V2025_11_25, &question).to_string().contains("structuredContent"));
}

#[test]
fn a_boolean_for_a_property_s_schema_becomes_an_object() {
    let tool = json!({
        "name": "t",
        "inputSchema": {"type": "object", "properties": {"a": true, "b": false}},
    });
    assert_eq!(on::<ToolInfo>(V2026_07_28, &tool), tool);
    assert_eq!(
        on::<ToolInfo>(V2025_11_25, &tool)["inputSchema"]["properties"],
        json!({"a": {}, "b": {"not": {}}})
    );
}
