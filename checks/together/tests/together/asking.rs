//! One handler that asks, unchanged on every transport and revision.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use mcp_host::{Application, Model, Seats, User};
use mcp_prompts::{PromptInfo, Prompts};
use mcp_protocol::{
    JsonObject,
    elicitation::{Action, ElicitResult},
    input::{ListRootsResult, Root},
    sampling::{Blocks, CreateMessageResult},
};
use mcp_resources::{ResourceInfo, Resources};
use mcp_runtime::{
    Context, Error, ServerBuilder,
    ask::{Answer, CreateMessage, Form, Roots, SamplingMessage},
    schema::NoArguments,
};
use mcp_tools::{ToolInfo, Tools};
use serde_json::json;

use crate::ways::{self, connect, host, server};

/// Asks the user, then the model and the application together, and then acts.
async fn handler(acted: Arc<AtomicUsize>, cx: Context) -> Result<String, Error> {
    let Answer::Accepted(_) = cx.ask("sure", Form::confirm("Go on?"))? else {
        return Ok("stopped".into());
    };
    let (word, roots) = (
        cx.ask("word", CreateMessage::new([SamplingMessage::user("A word?")], 5)),
        cx.ask("roots", Roots),
    );
    let said = format!("{} {}", word?.text(), roots?[0].uri);
    cx.act(async move { Ok(format!("{said} {}", acted.fetch_add(1, SeqCst) + 1)) }).await
}

/// The handler as a tool, as a resource and as a prompt.
fn asking(acted: &Arc<AtomicUsize>) -> ServerBuilder {
    let acted = Arc::clone(acted);
    let run = move |_: NoArguments, cx| handler(Arc::clone(&acted), cx);
    server()
        .with(Tools::new().with(mcp_tools::from_fn(ToolInfo::new("it", ""), run.clone())))
        .with(
            Resources::new()
                .with(mcp_resources::from_fn(ResourceInfo::new("x://it", "it"), run.clone())),
        )
        .with(Prompts::new().with(mcp_prompts::from_fn(PromptInfo::new("it", ""), run)))
}

/// The user accepts three times, and then declines.
fn answer_questions(Seats { model, application, user }: Seats) {
    tokio::spawn(async move {
        for action in [Action::Accept, Action::Accept, Action::Accept, Action::Decline] {
            let ticked = JsonObject::from_iter([("confirm".to_owned(), true.into())]);
            user.next_question().await.unwrap().answer(ElicitResult::new(action).content(ticked));
        }
    });
    tokio::spawn(async move {
        while let Some(asked) = model.next_question().await {
            asked.answer(CreateMessageResult::new("m", Blocks::text("hello")));
        }
    });
    tokio::spawn(async move {
        while let Some(asked) = application.next_question().await {
            asked.answer(ListRootsResult::new(vec![Root::new("file:///a")]));
        }
    });
}

#[tokio::test]
async fn a_handler_that_asks_acts_exactly_once() {
    for way in ways::all() {
        let acted = Arc::default();
        let host =
            connect(host().answers(User).answers(Model).answers(Application), asking(&acted), way)
                .await;
        answer_questions(host.seats());
        let Seats { model, application, user } = host.seats();

        assert_eq!(
            model.call_tool("it", json!({})).await.unwrap().text(),
            "hello file:///a 1",
            "{way:?}"
        );
        assert_eq!(
            application.read_resource("x://it").await.unwrap()[0].as_text(),
            Some("hello file:///a 2")
        );
        assert_eq!(
            user.get_prompt("it", &[]).await.unwrap().messages[0].content.as_text(),
            Some("hello file:///a 3")
        );
        assert_eq!(model.call_tool("it", json!({})).await.unwrap().text(), "stopped");
        assert_eq!(acted.load(SeqCst), 3, "{way:?}");
    }
}

#[tokio::test]
async fn without_an_answer_nothing_is_done() {
    for way in ways::all() {
        let acted = Arc::default();
        let silent = connect(host(), asking(&acted), way).await.seats().model;
        let error = silent.call_tool("it", json!({})).await.unwrap_err();
        assert!(
            matches!(&error, mcp_host::Error::Server(error) if error.code == -32021),
            "{way:?}: {error}"
        );

        let Seats { model, user, .. } =
            connect(host().answers(User), asking(&acted), way).await.seats();
        let (result, ()) = tokio::join!(model.call_tool("it", json!({})), async {
            drop(user.next_question().await)
        });
        assert!(
            result
                .map_or_else(|error| error.to_string(), |result| result.text())
                .contains("gave no answer")
        );
        assert_eq!(acted.load(SeqCst), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn a_host_that_forgets_to_take_questions_is_told_so() {
    for way in ways::all().filter(|(transport, _)| matches!(transport, ways::Transport::Lines)) {
        let model = connect(host().answers(User), asking(&Arc::default()), way).await.seats().model;
        let result = model.call_tool("it", json!({})).await;
        let said = result.map_or_else(|error| error.to_string(), |result| result.text());
        assert!(
            said.contains("nobody calls `next_question` on the user's seat"),
            "{way:?}: {said}"
        );
    }
}
