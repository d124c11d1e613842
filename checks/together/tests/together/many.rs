//! Many servers as one set of seats.

use std::time::Duration;

use mcp_host::{Error, Revision, Servers, Status, User};
use mcp_prompts::{PromptExt, PromptInfo, PromptMessage, Prompts};
use mcp_protocol::{Content, elicitation::ElicitResult, resources::ResourceContents};
use mcp_resources::{ResourceInfo, Resources};
use mcp_runtime::{
    Context, Identity, Reply, ServerBuilder, async_trait,
    middleware::{Middleware, Next, Request},
    schema::NoArguments,
};
use mcp_tools::{ToolInfo, Tools};
use serde_json::json;
use tokio::time::{Instant, sleep};

use crate::setup::{host, server};

const SECOND: Duration = Duration::from_secs(1);
const NOTE: &str = "file:///note";

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Topic {
    topic: String,
}

/// Every desk has pieces of the same names, which answer with its `word`.
fn desk(word: &'static str) -> ServerBuilder {
    let say =
        mcp_tools::from_fn(ToolInfo::new("say__it", ""), move |_: NoArguments, _| async move {
            Ok(word)
        });
    let ask = mcp_tools::from_fn(ToolInfo::new("ask", ""), async |_: NoArguments, cx: Context| {
        cx.confirm("sure", "Sure?")?;
        Ok("Agreed")
    });
    let note = mcp_resources::from_fn(
        ResourceInfo::new(NOTE, "note"),
        move |_: NoArguments, _| async move { Ok(word) },
    );
    let brief = mcp_prompts::from_fn(PromptInfo::new("brief", ""), async |asked: Topic, _| {
        Ok(vec![PromptMessage::user(Content::resource(ResourceContents::text(NOTE, asked.topic)))])
    });
    server()
        .with(Tools::new().with(say).with(ask))
        .with(Resources::new().with(note))
        .with(Prompts::new().with(brief.with_suggestions("topic", [word])))
}

fn add(servers: &Servers, name: &str, server: ServerBuilder, revision: Revision) {
    let streams = server.build().unwrap().connect(Identity::default());
    servers.add(name, |host| host.revision(revision).connect(streams));
}

fn two_desks() -> Servers {
    let servers = Servers::new(host().answers(User));
    add(&servers, "east", desk("E"), Revision::LATEST);
    add(&servers, "west wing", desk("W"), Revision::LATEST_HANDSHAKE);
    servers
}

async fn tool_names(servers: &Servers) -> Vec<String> {
    let tools = servers.seats().model.tools().await.unwrap();
    tools.into_iter().map(|tool| tool.name).filter(|name| name.ends_with("it")).collect()
}

#[tokio::test]
async fn the_same_names_on_two_servers_are_kept_apart_in_every_seat() {
    let servers = two_desks();
    let seats = servers.seats();
    assert_eq!(tool_names(&servers).await, ["east__say__it", "west-wing__say__it"]);
    let resources = seats.application.resources().await.unwrap();
    let prompts = seats.user.prompts().await.unwrap();

    for (index, (prefix, word)) in [("east", "E"), ("west-wing", "W")].into_iter().enumerate() {
        let said = seats.model.call_tool(&format!("{prefix}__say__it"), json!({})).await.unwrap();
        assert_eq!(said.text(), word);

        let uri = format!("{prefix}+{NOTE}");
        assert_eq!(resources[index].uri, uri);
        let contents = seats.application.read_resource(&uri).await.unwrap();
        assert_eq!((&contents[0].uri, contents[0].as_text()), (&uri, Some(word)));

        let brief = &prompts[index].name;
        assert_eq!(seats.user.complete_argument(brief, "topic", "").await.unwrap(), [word]);
        let picked = seats.user.get_prompt(brief, &[("topic", "x")]).await.unwrap();
        assert_eq!(json!(picked.messages[0].content)["resource"]["uri"], uri);
    }
    servers.close().await.unwrap();
}

#[tokio::test]
async fn a_name_without_a_server_says_which_there_are() {
    let error = two_desks().seats().model.call_tool("say__it", json!({})).await.unwrap_err();
    assert!(error.to_string().ends_with("with one of: east, west-wing"), "{error}");
}

#[tokio::test]
async fn servers_whose_names_come_to_the_same_prefix_are_numbered() {
    let servers = Servers::new(host());
    for name in ["a_b", "a.b", "会议室"] {
        add(&servers, name, desk(""), Revision::LATEST);
    }
    assert_eq!(tool_names(&servers).await, ["a-b__say__it", "a-b-2__say__it", "server__say__it"]);
}

#[tokio::test]
async fn each_question_comes_to_the_one_seat_and_says_which_server_asks() {
    let servers = two_desks();
    let seats = servers.seats();
    for (tool, server) in [("east__ask", "east"), ("west-wing__ask", "west wing")] {
        let answer = async {
            let asked = seats.user.next_question().await.unwrap();
            assert_eq!(asked.server(), Some(server));
            asked.answer(ElicitResult::accept([("confirm", true)]));
        };
        let (result, ()) = tokio::join!(seats.model.call_tool(tool, json!({})), answer);
        assert_eq!(result.unwrap().text(), "Agreed");
        // The end of one server is not the end of the questions.
        servers.host(server).await.unwrap().close().await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_is_down_or_never_starts_holds_up_no_other() {
    let servers = Servers::new(host());
    servers.add("down", |_| async { Err(Error::Closed) });
    servers.add("stuck", |_| std::future::pending());
    add(&servers, "bare", server(), Revision::LATEST);
    add(&servers, "east", desk("E"), Revision::LATEST);
    let seats = servers.seats();

    let started = Instant::now();
    assert_eq!(seats.model.call_tool("east__say__it", json!({})).await.unwrap().text(), "E");
    assert_eq!(started.elapsed(), Duration::ZERO);
    for _ in 0..3 {
        assert_eq!(tool_names(&servers).await, ["east__say__it"]);
        assert_eq!(seats.user.prompts().await.unwrap().len(), 1);
    }
    assert_eq!(started.elapsed(), 3 * SECOND);

    let closed = Status::Failed(Error::Closed.to_string());
    let statuses: Vec<Status> = servers.status().into_iter().map(|(_, status)| status).collect();
    assert_eq!(statuses, [closed, Status::Connecting, Status::Connected, Status::Connected]);
    for (tool, cause) in
        [("down__x", "down: the server has closed"), ("stuck__x", "still connecting")]
    {
        let error = seats.model.call_tool(tool, json!({})).await.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }

    add(&servers, "down", desk("D"), Revision::LATEST);
    assert_eq!(tool_names(&servers).await, ["down__say__it", "east__say__it"]);
    servers.close().await.unwrap();
}

struct SlowLists;

#[async_trait]
impl Middleware for SlowLists {
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, mcp_runtime::Error> {
        if request.method() == "tools/list" {
            sleep(10 * SECOND).await;
        }
        next.run().await
    }
}

#[tokio::test(start_paused = true)]
async fn a_slow_server_s_late_list_is_in_the_next_one() {
    let servers = Servers::new(host());
    add(&servers, "slow", desk("S").layer(SlowLists), Revision::LATEST);
    add(&servers, "east", desk("E"), Revision::LATEST);

    let started = Instant::now();
    assert_eq!(tool_names(&servers).await, ["east__say__it"]);
    assert_eq!(tool_names(&servers).await, ["east__say__it"]);
    assert_eq!(started.elapsed(), 3 * SECOND);

    sleep(10 * SECOND).await;
    assert_eq!(tool_names(&servers).await, ["slow__say__it", "east__say__it"]);
}

#[tokio::test]
async fn a_server_that_has_ended_leaves_the_lists_and_says_why() {
    let servers = two_desks();
    assert_eq!(tool_names(&servers).await.len(), 2);
    servers.host("east").await.unwrap().close().await.unwrap();

    assert_eq!(tool_names(&servers).await, ["west-wing__say__it"]);
    let why = "tools/list: the server has closed the connection".to_owned();
    assert_eq!(servers.status()[0], ("east".to_owned(), Status::Failed(why)));
}
