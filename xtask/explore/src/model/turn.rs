//! The model's turn: the loop at the heart of every host.
//!
//! The model is sent the conversation and the tools. It replies with text, which ends the turn, or
//! with calls. The host makes each call, adds its result to the conversation, and asks again.

use anyhow::{Result, bail, ensure};
use genai::chat::{ChatOptions, ToolCall};
use mcp_host::{Error, Model};

use super::{
    chat::Chat,
    client::LanguageModel,
    guard::{Guard, Verdict},
    tools::{self, Outcome},
};
use crate::{connection::Connection, conversation::Conversation, show};

/// How often the model is asked in one turn.
const MAX_ROUNDS: usize = 10;
const INTERRUPTED: &str = "the turn was stopped, and this call may or may not have taken effect.";

pub(super) fn take(
    model: &LanguageModel,
    chat: &mut Chat,
    connection: &mut Connection,
    conversation: &mut Conversation,
) -> Result<()> {
    let ending = run_rounds(model, chat, connection, conversation);
    // Providers refuse a conversation in which a call has no result.
    chat.close_open_calls(conversation);
    ending
}

fn run_rounds(
    model: &LanguageModel,
    chat: &mut Chat,
    connection: &mut Connection,
    conversation: &mut Conversation,
) -> Result<()> {
    let mut guard = Guard::default();
    for _ in 0..MAX_ROUNDS {
        chat.catch_up(conversation, &connection.inventory.tools);
        ensure!(chat.awaits_reply(), "the model has nothing to answer; `say` some text");
        let reply = model.ask(chat.request(conversation), ChatOptions::default())?;
        let calls = chat.add_reply(conversation, reply.content);
        if calls.is_empty() {
            return Ok(());
        }
        guard.begin_round();
        for call in calls {
            show::decided::<Model>(&format!("calls {} {}", call.fn_name, call.fn_arguments));
            let outcome = match guard.check(&call, &chat.tools)? {
                Verdict::Allowed(tool) => call_tool(connection, tool, &call),
                Verdict::Refused(reason) => Ok(Outcome::NotRun(reason)),
            };
            if outcome.is_err() {
                chat.add_outcome(conversation, &call, &Outcome::Failed(INTERRUPTED.to_owned()));
            }
            let outcome = outcome?;
            show::indented(&outcome.text());
            chat.add_outcome(conversation, &call, &outcome);
        }
    }
    bail!("the model was stopped after {MAX_ROUNDS} rounds of calls; `say` lets it go on")
}

/// The model has decided on the call. If that may change anything, the user can still stop it.
fn call_tool(connection: &mut Connection, tool: &tools::Tool, call: &ToolCall) -> Result<Outcome> {
    let name = &tool.info.name;
    if !tool.is_read_only() {
        let question = format!("{name} is not marked read-only. Run it?");
        if !connection.keyboard.confirm(&question)? {
            return Ok(Outcome::NotRun("the user declined this call".to_owned()));
        }
    }
    let seat = connection.seats().model;
    match connection.wait(seat.call_tool(name, call.fn_arguments.clone())) {
        Ok(result) => Ok(Outcome::of(&result)),
        Err(error) if is_for_the_model(&error) => Ok(Outcome::Failed(error.to_string())),
        Err(error) => Err(error),
    }
}

/// Whether the model can go on after `error`. It cannot after Ctrl-C, or without the server.
fn is_for_the_model(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Server(_) | Error::Unanswered(_)))
}
