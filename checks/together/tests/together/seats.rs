//! The one use of a seat that the compiler cannot check.

use mcp_host::{Revision, Seats};
use mcp_prompts::{CompleteParams, PromptInfo, Prompts, from_fn};
use mcp_protocol::completion::Reference;

use crate::ways::{Transport, connect, host, server};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Topic {
    topic: String,
}

#[tokio::test]
async fn only_the_user_completes_a_prompt() {
    let quiz = from_fn(PromptInfo::new("quiz", ""), async |args: Topic, _| Ok(args.topic));
    let server = server().with(Prompts::new().with(quiz));
    let Seats { model, user, .. } =
        connect(host(), server, (Transport::Lines, Revision::LATEST)).await.seats();
    let typing = CompleteParams::new(Reference::new(Reference::PROMPT).name("quiz"), "topic", "");
    assert!(user.complete(typing.clone()).await.unwrap().is_empty());
    assert_eq!(
        model.complete(typing).await.unwrap_err().to_string(),
        "wrong seat: the user decides this, not the model"
    );
}
