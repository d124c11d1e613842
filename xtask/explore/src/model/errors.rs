//! One clear line for each way in which a request to the model fails.
//!
//! `genai`'s own errors are never printed whole, since they can hold the request and its headers.

use genai::{Error, webc};
use reqwest::StatusCode;
use serde_json::Value;

use super::provider::{Kind, Provider};
use crate::show;

const MAX_QUOTED_CHARS: usize = 300;
/// How Ollama, OpenAI, llama.cpp, vLLM and OpenRouter say that a model takes no tools.
const NO_TOOL_CALLING: [&str; 5] = [
    "does not support tools",
    "tools is not supported",
    "requires --jinja",
    "--enable-auto-tool-choice",
    "support tool use",
];

pub(super) fn explain(error: &Error, provider: &Provider) -> String {
    match error {
        Error::WebModelCall { webc_error, .. } => explain_http(webc_error, provider),
        Error::ChatResponseGeneration { cause, .. } => format!(
            "the reply of {} is malformed, so no call in it was made: {}; `say` asks again",
            provider.model,
            quote(cause, provider)
        ),
        other => {
            let first_line = other.to_string().lines().next().unwrap_or_default().to_owned();
            format!("cannot ask {}: {}", provider.model, quote(&first_line, provider))
        }
    }
}

fn explain_http(error: &webc::Error, provider: &Provider) -> String {
    let place = provider.place();
    let (url_source, _) = provider.kind.url_source();
    match error {
        webc::Error::ResponseFailedStatus { status, body, .. } => {
            explain_status(*status, body, provider)
        }
        webc::Error::Reqwest(error) if error.is_connect() => {
            let start = match provider.kind {
                Kind::Ollama => "start it with `ollama serve`",
                Kind::Compatible => "start it",
                Kind::OpenAi | Kind::Anthropic => "check the network",
            };
            format!("cannot reach {place}: {}; {start}, or check {url_source}", root_cause(error))
        }
        webc::Error::Reqwest(error) => {
            format!("the connection to {place} broke: {}; `say` asks again", root_cause(error))
        }
        _ => format!("{place} did not answer in JSON, as a model's API does; check {url_source}"),
    }
}

fn explain_status(status: StatusCode, body: &str, provider: &Provider) -> String {
    let place = provider.place();
    let model = &provider.model;
    // This body is left out: providers repeat the key in it, or a part that we would not recognise.
    if status == StatusCode::UNAUTHORIZED {
        return match (provider.kind.key_variable(), &provider.key) {
            (Some(variable), Some(_)) => format!("{place} refused the key; check {variable}"),
            (Some(variable), None) => format!("{place} wants a key; set {variable}"),
            (None, _) => format!("{place} wants a key; use --model-url with MODEL_API_KEY"),
        };
    }
    let message = quote(&message_in(body), provider);
    if NO_TOOL_CALLING.iter().any(|phrase| message.contains(phrase)) {
        return format!("{model} cannot call tools there ({message}); choose a model that can");
    }
    let (url_source, _) = provider.kind.url_source();
    let advice = match status.as_u16() {
        404 if provider.kind == Kind::Ollama => format!("; try `ollama pull {model}`"),
        404 => format!("; check --model and {url_source}"),
        300..400 => format!("; no redirect is followed, so put the final URL in {url_source}"),
        429 | 500.. => "; `say` asks again".to_owned(),
        _ => String::new(),
    };
    format!("{place} answered {status}: {message}{advice}")
}

/// Ollama's `error` is the message. The others have it inside.
fn message_in(body: &str) -> String {
    let json: Value = body.parse().unwrap_or_default();
    let places = [&json["error"]["message"], &json["error"], &json["message"]];
    places.into_iter().find_map(Value::as_str).unwrap_or(body).to_owned()
}

/// A provider's words on one short line. The key goes first, so that no cut leaves a part of it.
fn quote(text: &str, provider: &Provider) -> String {
    let mut text = show::clean(text);
    if let Some(key) = &provider.key {
        text = text.replace(key, show::HIDDEN_KEY);
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").chars().take(MAX_QUOTED_CHARS).collect()
}

/// What the system said. The errors around it repeat the URL, with its query.
fn root_cause(error: &reqwest::Error) -> String {
    let causes = anyhow::Chain::new(error).skip(1);
    causes.last().map_or_else(|| "no reason was given".to_owned(), ToString::to_string)
}
