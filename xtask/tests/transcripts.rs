//! The JSON-RPC in the docs, replayed against the servers that it is said to come from.
#![allow(clippy::unwrap_used, clippy::panic)]

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use mcp_protocol::{Revision, meta};
use serde_json::{Value, json};
use xtask::cargo::{Pinned, root};

/// Each primitive's crate, with the example that its README shows.
const READMES: [(&str, &str); 3] =
    [("mcp-tools", "words"), ("mcp-resources", "tickets"), ("mcp-prompts", "reviews")];

#[derive(Clone, Default)]
struct Transcript {
    sent: Vec<Value>,
    received: Vec<Value>,
}

fn transcripts_in(page: &str) -> Vec<Transcript> {
    let blocks = page.split("```jsonc\n").skip(1);
    blocks.map(|block| parse(block.split("```").next().unwrap())).collect()
}

fn parse(block: &str) -> Transcript {
    let mut transcript = Transcript::default();
    let mut messages: Vec<String> = Vec::new();
    for line in block.lines().filter(|line| !line.starts_with("//")) {
        if line.starts_with("-->") || line.starts_with("<--") {
            messages.push(String::new());
        }
        if let Some(message) = messages.last_mut() {
            message.push_str(line);
        }
    }
    for message in messages {
        match message.split_at(3) {
            ("-->", json) => transcript.sent.push(json.parse().unwrap()),
            (_, json) => transcript.received.push(json.parse().unwrap()),
        }
    }
    assert!(!transcript.received.is_empty());
    transcript
}

fn build(package: &str, example: &str) -> Pinned {
    Pinned::build(&["--package", package, "--example", example]).unwrap()
}

/// What `server` answers to `messages`.
fn replay(server: &Pinned, messages: &[Value]) -> Vec<Value> {
    let mut command = Command::new(server.path());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    for message in messages {
        writeln!(stdin, "{message}").unwrap();
    }
    drop(stdin);
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    output.lines().map(|line| line.parse().unwrap()).collect()
}

fn replay_after_a_handshake(server: &Pinned, messages: &[Value]) -> Vec<Value> {
    let params =
        json!({ "protocolVersion": Revision::LATEST_HANDSHAKE.as_str(), "capabilities": {} });
    let initialize = json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize", "params": params });
    replay(server, &[&[initialize], messages].concat()).split_off(1)
}

/// Adds what that era adds to each request, and takes what it adds out of each result.
fn replay_stateless(server: &Pinned, messages: &[Value]) -> Vec<Value> {
    let mut messages = messages.to_vec();
    for message in &mut messages {
        message["params"]["_meta"][meta::PROTOCOL_VERSION] = Revision::LATEST.as_str().into();
        message["params"]["_meta"][meta::CLIENT_CAPABILITIES] = json!({});
    }
    let mut answers = replay(server, &messages);
    for answer in &mut answers {
        if let Some(Value::Object(result)) = answer.get_mut("result") {
            let added = ["resultType", "ttlMs", "cacheScope", "_meta"];
            result.retain(|name, _| !added.contains(&name.as_str()));
        }
    }
    answers
}

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn each_primitive_s_readme_shows_what_its_server_answers_in_both_eras() {
    for (package, example) in READMES {
        let [transcript] = &transcripts_in(&read(&format!("{package}/README.md")))[..] else {
            panic!("the README of {package} should have one transcript");
        };
        let server = build(package, example);
        assert_eq!(replay_after_a_handshake(&server, &transcript.sent), transcript.received);
        assert_eq!(replay_stateless(&server, &transcript.sent), transcript.received);
    }
}

#[test]
fn each_primitive_s_readme_shows_its_example_as_it_is() {
    for (package, example) in READMES {
        let source = read(&format!("{package}/examples/{example}.rs"));
        let (_doc_comment, code) = source.split_once("\n\n").unwrap();
        assert!(read(&format!("{package}/README.md")).contains(code), "{package}");
    }
}

#[test]
fn the_page_of_concepts_shows_a_real_call_in_each_era() {
    let transcripts = transcripts_in(&read("docs/concepts.md"));
    assert_eq!(transcripts.len(), 2);
    let server = build("mcp-tools", "words");
    for transcript in transcripts {
        assert_eq!(replay(&server, &transcript.sent), transcript.received);
    }
}
