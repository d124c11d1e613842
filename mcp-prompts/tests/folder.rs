//! Prompts as Markdown files.
#![allow(clippy::unwrap_used)]

use std::{fs, path::Path};

use mcp_prompts::{Implementation, NoArguments, PromptInfo, Prompts, Server, from_fn};
use mcp_protocol::Revision;
use mcp_runtime::testing::Client;
use serde_json::{Value, json};

const REVIEW: &str = "---
description: Review a change.
arguments:
  - name: change
    required: true
  - name: focus
    suggestions: [speed, style]
---

Review {{ change }}{% if focus %} for {{ focus }}{% endif %}.
";

async fn serve(folder: &Path) -> Client {
    let server =
        Server::builder(Implementation::new("p", "1")).with(Prompts::new().with_folder(folder));
    Client::connect(&server.build().unwrap(), Revision::V2025_11_25).await
}

async fn text(client: &mut Client, name: &str, arguments: Value) -> Value {
    let got = client.request("prompts/get", json!({ "name": name, "arguments": arguments })).await;
    got.map_or(Value::Null, |mut got| got["messages"][0]["content"]["text"].take())
}

/// Waits, from one announced change to the next, until the prompt `name` says `expected`.
async fn until(client: &mut Client, name: &str, expected: Value) {
    while text(client, name, json!({})).await != expected {
        assert_eq!(client.next().await["method"], "notifications/prompts/list_changed");
    }
}

#[tokio::test]
async fn a_file_is_a_prompt_and_an_argument_is_never_a_template() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("Code review.md"),
        format!("\u{feff}{}", REVIEW.replace('\n', "\r\n")),
    )
    .unwrap();
    let mut client = serve(folder.path()).await;
    assert_eq!(
        client.result("prompts/list", json!({})).await["prompts"],
        json!([{ "name": "Code_review", "description": "Review a change.", "arguments": [
            { "name": "change", "required": true }, { "name": "focus", "required": false },
        ] }])
    );
    assert_eq!(text(&mut client, "Code_review", json!({ "change": "#1" })).await, "Review #1.");
    let tricky = json!({ "change": "{{ 6 * 7 }}", "focus": "<b>{% raw %}" });
    assert_eq!(
        text(&mut client, "Code_review", tricky).await,
        "Review {{ 6 * 7 }} for <b>{% raw %}."
    );
    let typing = json!({ "ref": { "type": "ref/prompt", "name": "Code_review" }, "argument": { "name": "focus", "value": "sp" } });
    assert_eq!(
        client.result("completion/complete", typing).await["completion"]["values"],
        json!(["speed"])
    );
}

#[tokio::test]
async fn edits_apply_and_a_broken_one_keeps_the_last_good_version() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("prompts");
    let mut client = serve(&folder).await;
    let save = |name: &str, text: &str| {
        fs::write(folder.join(".saving"), text).unwrap();
        fs::rename(folder.join(".saving"), folder.join(name)).unwrap();
    };

    fs::create_dir(&folder).unwrap();
    for version in ["First.", "Second."] {
        save("a.md", version);
        until(&mut client, "a", json!(version)).await;
    }
    save("a.md", "{% if");
    save("b.md", "Other.");
    until(&mut client, "b", json!("Other.")).await;
    assert_eq!(text(&mut client, "a", json!({})).await, "Second.");
    fs::remove_file(folder.join("a.md")).unwrap();
    until(&mut client, "a", Value::Null).await;
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line() {
    for (text, expected) in [
        (REVIEW.replace("required", "needed"), "a.md:5: unknown field `needed`"),
        (
            REVIEW.replace("{{ change }}", "{{ chnage }}"),
            "a.md:10: `chnage` is not among the `arguments`",
        ),
        (REVIEW.replace("{% endif %}", ""), "a.md:10: syntax error"),
        (REVIEW.replace("{{ change }}", "{{ change | shout }}"), "a.md:10: unknown filter"),
        ("\n---\ntitle: x\n".to_owned(), "a.md:2: the front matter is never closed"),
        ("---\n---\n".to_owned(), "a.md:3: the prompt has no text"),
        ("---\nname: taken\n---\nHi".to_owned(), "a.md:1: there is a prompt `taken` already"),
        (
            "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}x{% endfor %}"
                .to_owned(),
            "a.md:1: engine ran out of fuel",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.md"), text).unwrap();
        let taken =
            from_fn(PromptInfo::new("taken", ""), |_: NoArguments, _| async { Ok(String::new()) });
        let problems = Prompts::new().with(taken).load_folder(folder.path());
        assert!(
            problems.len() == 1 && problems[0].to_string().contains(expected),
            "{expected}: {problems:?}"
        );
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_folder_is_followed_when_a_link_above_it_is_swapped() {
    let top = tempfile::tempdir().unwrap();
    let deploy = |version: &str| {
        fs::create_dir_all(top.path().join(version).join("prompts")).unwrap();
        fs::write(top.path().join(version).join("prompts/a.md"), version).unwrap();
        std::os::unix::fs::symlink(version, top.path().join("next")).unwrap();
        fs::rename(top.path().join("next"), top.path().join("current")).unwrap();
    };
    deploy("one");
    let mut client = serve(&top.path().join("current/prompts")).await;
    for version in ["two", "three"] {
        deploy(version);
        until(&mut client, "a", json!(version)).await;
    }
}

#[tokio::test]
async fn a_template_may_set_variables_and_give_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let file = "---\narguments: [{name: tone}]\n---\n\
        {% if tone %}{%- set word = 'Given' %}{% else %}{% set word='Usual' %}{% endif %}{{ word }}: {{ tone | default('warm') }}\
        {% if tone == 'odd' %}{{ tone | shout }}{% endif %}";
    fs::write(folder.path().join("a.md"), file).unwrap();
    let mut client = serve(folder.path()).await;
    assert_eq!(text(&mut client, "a", json!({})).await, "Usual: warm");
    assert_eq!(text(&mut client, "a", json!({ "tone": "dry" })).await, "Given: dry");
    let odd = json!({ "name": "a", "arguments": { "tone": "odd" } });
    assert_eq!(client.error("prompts/get", odd).await.code, -32603);
}
