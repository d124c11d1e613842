//! A fourth primitive, as a host that knows it would use it.

use mcp_protocol::{Empty, Notification, jsonrpc::code, subscriptions::Change};
use serde_json::json;

use crate::grader::{Graded, Seen, Trial, next_change};

const EXTENSION: &str = "com.example/snippets";

struct SnippetsChanged;

impl Notification for SnippetsChanged {
    const NAME: &'static str = "notifications/snippets/list_changed";
    type Params = Empty;
}

impl Change for SnippetsChanged {
    const FILTER: &'static str = "snippetsListChanged";
}

pub(super) async fn advertise(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let capabilities = server.host.capabilities();
    let settings = capabilities.extension(EXTENSION);
    let seen = Seen::new("the host read your server's capabilities", json!(capabilities));
    seen.expect(settings.is_some(), format!("the extension {EXTENSION}"))
        .because("A host never tries a method that was not advertised.")?;
    seen.expect(settings.is_some_and(|all| all["decider"] == "user"), r#""decider": "user""#)
        .because("A person picks a snippet from a menu, so it goes to the user's seat.")?;

    let reply = server.send("snippets/list", json!({})).await?;
    reply.succeeds().naming(&["bold", "quote"]).because("The host fills the user's menu from this.")
}

pub(super) async fn new_method(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let expand = |name: &str, selection: &str| {
        server.send("snippets/expand", json!({ "name": name, "selection": selection }))
    };

    let word = trial.inputs.word();
    let cases = [
        ("bold", "hi", "**hi**".to_owned()),
        ("bold", &word, format!("**{word}**")),
        ("code", &word, format!("`{word}`")),
        ("quote", &word, format!("> {word}")),
    ];
    for (name, selection, text) in cases {
        let reply = expand(name, selection).await?;
        let holds = reply.result().is_ok_and(|result| result["text"] == text);
        reply
            .expect(holds, json!({ "text": text }))
            .because("The user has picked a snippet, and this goes into their message.")?;
    }

    let unknown = expand(&trial.inputs.word(), "hi").await?;
    unknown
        .is_protocol_error()
        .naming(&["bold", "code", "quote"])
        .because("The user reads this error, and needs to know what to pick.")?;
    unknown
        .expect(
            unknown.error_code() == Some(code::INVALID_PARAMS),
            "-32602, from `Error::not_found`",
        )
        .because("By this code, the host knows that the choice was wrong and the server is well.")
}

pub(super) async fn notification(trial: &mut Trial) -> Graded {
    let server = trial.connect().await?;
    let mut watch = server.subscribe(SnippetsChanged, &[]).await?;
    for _ in 0..2 {
        let name = trial.inputs.word();
        server.send("snippets/save", json!({ "name": name, "pattern": "_@_" })).await?.result()?;
        next_change(&mut watch, &format!("the user saved the snippet {name}")).await?;
    }
    Ok(())
}
