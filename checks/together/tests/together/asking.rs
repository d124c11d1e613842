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
    tools::CallToolResult,
};
use mcp_resources::{ResourceInfo, Resources};
use mcp_runtime::{
    Context, Error, ServerBuilder,
    ask::{Answer, CreateMessage, Form, Roots, SamplingMessage},
    schema::NoArguments,
};
use mcp_tools::{ToolInfo, Tools};
use serde_json::json;

use crate::setup::{Setup, Transport, host, server};

/// Asks the user, then the model and the application together, and then acts.
async fn handler(times_acted: Arc<AtomicUsize>, cx: Context) -> Result<String, Error> {
    let Answer::Accepted(_) = cx.ask("sure", Form::confirm("Go on?"))? else {
        return Ok("stopped".into());
    };
    let word = cx.ask("word", CreateMessage::new([SamplingMessage::user("A word?")], 5));
    let roots = cx.ask("roots", Roots);
    let answers = format!("{} {}", word?.text(), roots?[0].uri);
    let action = async move {
        let count = times_acted.fetch_add(1, SeqCst) + 1;
        Ok(format!("{answers} {count}"))
    };
    cx.act(action).await
}

/// Serves the handler as a tool, as a resource and as a prompt.
fn asking_server(times_acted: &Arc<AtomicUsize>) -> ServerBuilder {
    let times_acted = Arc::clone(times_acted);
    let run = move |_: NoArguments, cx| handler(Arc::clone(&times_acted), cx);
    let tool = mcp_tools::from_fn(ToolInfo::new("ask", ""), run.clone());
    let resource = mcp_resources::from_fn(ResourceInfo::new("x://ask", "ask"), run.clone());
    let prompt = mcp_prompts::from_fn(PromptInfo::new("ask", ""), run);
    server()
        .with(Tools::new().with(tool))
        .with(Resources::new().with(resource))
        .with(Prompts::new().with(prompt))
}

/// The text of a result, or the message of an error.
fn text_of(outcome: Result<CallToolResult, mcp_host::Error>) -> String {
    match outcome {
        Ok(result) => result.text(),
        Err(error) => error.to_string(),
    }
}

/// The user accepts three times, and then declines.
fn answer_questions(Seats { model, application, user }: Seats) {
    tokio::spawn(async move {
        for action in [Action::Accept, Action::Accept, Action::Accept, Action::Decline] {
            let ticked = JsonObject::from_iter([("confirm".to_owned(), true.into())]);
            let asked = user.next_question().await.unwrap();
            asked.answer(ElicitResult::new(action).content(ticked));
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
    for setup in Setup::all() {
        let times_acted = Arc::default();
        let host = host().answers(User).answers(Model).answers(Application);
        let host = setup.connect(host, asking_server(&times_acted)).await;
        answer_questions(host.seats());
        let Seats { model, application, user } = host.seats();

        let result = model.call_tool("ask", json!({})).await.unwrap();
        assert_eq!(result.text(), "hello file:///a 1", "{setup:?}");
        let contents = application.read_resource("x://ask").await.unwrap();
        assert_eq!(contents[0].as_text(), Some("hello file:///a 2"));
        let prompt = user.get_prompt("ask", &[]).await.unwrap();
        assert_eq!(prompt.messages[0].content.as_text(), Some("hello file:///a 3"));

        let declined = model.call_tool("ask", json!({})).await.unwrap();
        assert_eq!(declined.text(), "stopped");
        assert_eq!(times_acted.load(SeqCst), 3, "{setup:?}");
    }
}

#[tokio::test]
async fn without_an_answer_nothing_is_done() {
    for setup in Setup::all() {
        let times_acted = Arc::default();
        let cannot_answer = setup.connect(host(), asking_server(&times_acted)).await.seats();
        let error = cannot_answer.model.call_tool("ask", json!({})).await.unwrap_err();
        assert!(
            matches!(&error, mcp_host::Error::Server(error) if error.code == -32021),
            "{setup:?}: {error}"
        );

        let can_answer = setup.connect(host().answers(User), asking_server(&times_acted)).await;
        let Seats { model, user, .. } = can_answer.seats();
        let drop_the_question = async { drop(user.next_question().await) };
        let (outcome, ()) = tokio::join!(model.call_tool("ask", json!({})), drop_the_question);
        assert!(text_of(outcome).contains("gave no answer"));
        assert_eq!(times_acted.load(SeqCst), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn a_host_that_forgets_to_take_questions_is_told_so() {
    // A paused clock would run ahead of a real socket.
    for setup in Setup::all().into_iter().filter(|setup| setup.transport == Transport::InMemory) {
        let host = setup.connect(host().answers(User), asking_server(&Arc::default())).await;
        let text = text_of(host.seats().model.call_tool("ask", json!({})).await);
        let advice = "nobody calls `next_question` on the user's seat";
        assert!(text.contains(advice), "{setup:?}: {text}");
    }
}
