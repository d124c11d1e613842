//! The one use of a seat that the compiler cannot check.

use mcp_host::{Revision, Seats};
use mcp_prompts::{CompleteParams, PromptInfo, Prompts, from_fn};
use mcp_protocol::completion::Reference;

use crate::setup::{Setup, Transport, host, server};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Topic {
    topic: String,
}

#[tokio::test]
async fn only_the_user_completes_a_prompt() {
    let quiz = from_fn(PromptInfo::new("quiz", ""), async |args: Topic, _| Ok(args.topic));
    let server = server().with(Prompts::new().with(quiz));
    let setup = Setup { transport: Transport::InMemory, revision: Revision::LATEST };
    let Seats { model, user, .. } = setup.connect(host(), server).await.seats();

    let prompt = Reference::new(Reference::PROMPT).name("quiz");
    let params = CompleteParams::new(prompt, "topic", "");
    assert!(user.complete(params.clone()).await.unwrap().is_empty());
    let refusal = model.complete(params).await.unwrap_err();
    assert_eq!(refusal.to_string(), "wrong seat: the user decides this, not the model");
}
