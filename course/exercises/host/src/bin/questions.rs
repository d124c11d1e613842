//! When the server asks back.
//!
//! In the middle of a call, a server may ask the user to fill in a form (elicitation), or the model to
//! write some text (sampling). It asks only what the host has declared that it can answer, and each
//! question waits at its own seat.
//!
//! `write_postcard` needs both. The user's part is written. Do the same for the model, whose answer
//! is `CreateMessageResult::new("my-model", Blocks::text(model_writes()))`.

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

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    // TODO: Declare that the model answers too, and take its questions. A seat can be cloned.
    let builder = Host::builder(Implementation::new("my-host", "1.0.0"));
    let host = connect(builder.answers(User)).await?;
    let Seats { model, user, .. } = host.seats();
    tokio::spawn(answer_as_the_user(user));

    let postcard = model.call_tool("write_postcard", json!({})).await?;
    println!("{}", postcard.text());
    Ok(host.close().await?)
}
