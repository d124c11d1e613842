//! When the server asks back.

use host::{connect, model_writes, user_types};
use mcp_host::{
    Host, Implementation, Model, Seat, Seats, User,
    protocol::{
        elicitation::ElicitResult,
        sampling::{Blocks, CreateMessageResult},
    },
};
use serde_json::json;

async fn answer_as_the_user(user: Seat<User>) {
    while let Some(asked) = user.next_question().await {
        // This server's form has the one field `recipient`.
        asked.answer(ElicitResult::accept([("recipient", user_types())]));
    }
}

async fn answer_as_the_model(model: Seat<Model>) {
    while let Some(asked) = model.next_question().await {
        asked.answer(CreateMessageResult::new("my-model", Blocks::text(model_writes())));
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let builder = Host::builder(Implementation::new("my-host", "1.0.0"));
    let host = connect(builder.answers(User).answers(Model)).await?;
    let Seats { model, user, .. } = host.seats();
    tokio::spawn(answer_as_the_user(user));
    tokio::spawn(answer_as_the_model(model.clone()));

    let postcard = model.call_tool("write_postcard", json!({})).await?;
    println!("{}", postcard.text());
    Ok(host.close().await?)
}
