//! Sampling: the server asks for a few words from the host's model.
//!
//! The model is sent the server's request alone. The conversation is none of the server's business,
//! whatever its `includeContext` asks for.

use anyhow::Result;
use genai::chat::{ChatOptions, ChatRequest, StopReason};
use mcp_host::{Asked, Model};
use mcp_protocol::sampling::{Blocks, CreateMessage, CreateMessageResult, SamplingMessage};

use super::{chat::chat_message, client::LanguageModel};
use crate::{keyboard::Keyboard, show};

pub(crate) fn answer(
    model: &LanguageModel,
    keyboard: &mut Keyboard,
    asked: Asked<Model>,
) -> Result<()> {
    let question = asked.question();
    show_question(question);
    if !keyboard.confirm(&format!("Send this to {}?", model.name()))? {
        // Dropping the question tells the server that there is no answer.
        return Ok(());
    }

    let reply = model.ask(request(question), options(question))?;
    let text = reply.content.joined_texts().unwrap_or_default();
    show::decided::<Model>("answers the server:");
    show::indented(&text);

    let result = CreateMessageResult::new(model.name(), Blocks::text(text));
    asked.answer(result.stop_reason(stop_reason(reply.stop_reason)));
    Ok(())
}

fn show_question(question: &CreateMessage) {
    let limit = question.max_tokens;
    show::decided::<Model>(&format!("is asked by the server for up to {limit} tokens:"));
    if let Some(system_prompt) = &question.system_prompt {
        show::indented(&format!("system: {system_prompt}"));
    }
    for message in &question.messages {
        show::indented(&format!("{}: {}", show::role(message.role), text_of(message)));
    }
}

fn request(question: &CreateMessage) -> ChatRequest {
    let mut request = ChatRequest { system: question.system_prompt.clone(), ..Default::default() };
    for message in &question.messages {
        request.messages.push(chat_message(message.role, text_of(message)));
    }
    request
}

fn options(question: &CreateMessage) -> ChatOptions {
    ChatOptions {
        max_tokens: Some(question.max_tokens),
        temperature: question.temperature,
        stop_sequences: question.stop_sequences.clone().unwrap_or_default(),
        ..ChatOptions::default()
    }
}

fn text_of(message: &SamplingMessage) -> String {
    let blocks: Vec<&str> = message.content.as_slice().iter().map(show::sampling_block).collect();
    blocks.join("\n")
}

/// MCP's word for it.
fn stop_reason(reason: Option<StopReason>) -> String {
    match reason {
        Some(StopReason::MaxTokens(_)) => "maxTokens".to_owned(),
        Some(StopReason::StopSequence(_)) => "stopSequence".to_owned(),
        Some(StopReason::Completed(_)) | None => "endTurn".to_owned(),
        Some(other) => other.to_string(),
    }
}
