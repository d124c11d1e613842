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
    let typing = json!({
        "ref": { "type": "ref/prompt", "name": "Code_review" },
        "argument": { "name": "focus", "value": "sp" },
    });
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
        {% if tone %}{%- set word = 'Given' %}{% else %}{% set word='Usual' %}{% endif %}\
        {{ word }}: {{ tone | default('warm') }}\
        {% if tone == 'odd' %}{{ tone | shout }}{% endif %}";
    fs::write(folder.path().join("a.md"), file).unwrap();
    let mut client = serve(folder.path()).await;
    assert_eq!(text(&mut client, "a", json!({})).await, "Usual: warm");
    assert_eq!(text(&mut client, "a", json!({ "tone": "dry" })).await, "Given: dry");
    let odd = json!({ "name": "a", "arguments": { "tone": "odd" } });
    assert_eq!(client.error("prompts/get", odd).await.code, -32603);
}

async fn serve_files(files: &[(&str, &str)]) -> (tempfile::TempDir, Client) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!(Prompts::new().load_folder(folder.path()), []);
    let client = serve(folder.path()).await;
    (folder, client)
}

#[tokio::test]
async fn a_command_of_claude_code_is_plain_text_with_its_placeholders_as_arguments() {
    let (_folder, mut client) = serve_files(&[
        (
            "all.md",
            "---\ndescription: Find: a room\nmodel: small\n\
            allowed-tools:\n  - Bash(git:*)\ntags: [a]\n---\nFind {{ a }} for $ARGUMENTS.",
        ),
        ("plain.md", "Find a room for $ARGUMENTS, at $5 or $1.50 an hour."),
        ("each.md", "---\nargument-hint: [room] [day]\n---\nOn $2 book $1, and only $1."),
        ("named.md", "---\narguments: [room, day]\n---\nBook $room on $day; $rooms stays."),
    ])
    .await;
    for (name, arguments, expected) in [
        (
            "all",
            json!({ "arguments": "$ARGUMENTS {{ 1 }}" }),
            "Find {{ a }} for $ARGUMENTS {{ 1 }}.",
        ),
        ("plain", json!({ "arguments": "six" }), "Find a room for six, at $5 or $1.50 an hour."),
        ("each", json!({ "arg1": "Focus", "arg2": "$1" }), "On $1 book Focus, and only Focus."),
        (
            "named",
            json!({ "room": "Focus", "day": "Monday" }),
            "Book Focus on Monday; $rooms stays.",
        ),
    ] {
        assert_eq!(text(&mut client, name, arguments).await, expected);
    }
    let each = &client.result("prompts/list", json!({})).await["prompts"][1]["arguments"];
    assert_eq!(
        each[0],
        json!({ "name": "arg1", "description": "[room] [day]", "required": false })
    );
}

#[tokio::test]
async fn a_prompt_file_of_vs_code_is_served_under_both_its_names() {
    let file = "---\nagent: 'agent'\ntools: ['search']\n---\n\
        For ${input:people:How many} on ${input:day}: ${selection} {% x";
    let (folder, mut client) = serve_files(&[("find.prompt.md", file)]).await;
    for name in ["find", "find.prompt"] {
        let filled = text(&mut client, name, json!({ "people": "6", "day": "Monday" })).await;
        assert_eq!(filled, "For 6 on Monday: ${selection} {% x");
    }
    fs::write(folder.path().join("find.md"), "Its own.").unwrap();
    until(&mut client, "find", json!("Its own.")).await;
}

#[tokio::test]
async fn a_file_of_our_own_keeps_its_meaning() {
    let (_folder, mut client) = serve_files(&[
        (
            "declared.md",
            "---\nmodel: small\narguments: [{name: who}]\n---\n{{ who }} pays $ARGUMENTS $1.",
        ),
        ("price.md", "It costs $1, {{ 1 + 1 }} times."),
        ("sum.prompt.md", "{{ 1 + 1 }}"),
        ("raw.md", "{% raw %}Use ${input:x}{% endraw %}"),
    ])
    .await;
    assert_eq!(
        text(&mut client, "declared", json!({ "who": "Ana" })).await,
        "Ana pays $ARGUMENTS $1."
    );
    assert_eq!(text(&mut client, "price", json!({})).await, "It costs $1, 2 times.");
    assert_eq!(text(&mut client, "sum.prompt", json!({})).await, "2");
    assert_eq!(text(&mut client, "raw", json!({})).await, "Use ${input:x}");
}

#[test]
fn a_misspelt_key_of_ours_is_reported_beside_another_host_s_keys() {
    for key in ["descripton", "Title", "argumnets", "argument", "nmae"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(
            folder.path().join("a.md"),
            format!("---\nmodel: small\n{key}: x\n---\n$ARGUMENTS"),
        )
        .unwrap();
        let problems = Prompts::new().load_folder(folder.path());
        assert!(
            problems[0].to_string().contains(&format!("a.md:3: unknown field `{key}`")),
            "{problems:?}"
        );
    }
}
