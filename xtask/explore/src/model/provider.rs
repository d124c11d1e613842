//! Which provider has the model, where it is, and which key it may be sent.
//!
//! A key goes only to the provider whose variable holds it, and never unencrypted over a network.

use anyhow::{Context, Result, bail, ensure};
use genai::adapter::AdapterKind;
use reqwest::Url;

use super::urls;

/// Looks up an environment variable.
pub(super) type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Ollama,
    OpenAi,
    Anthropic,
    /// Whatever `--model-url` names.
    Compatible,
}

/// It is not `Debug`, so that the key cannot be printed by mistake.
pub(super) struct Provider {
    pub(super) kind: Kind,
    pub(super) model: String,
    pub(super) base_url: Url,
    pub(super) key: Option<String>,
}

impl Provider {
    /// This connects to nothing.
    pub(super) fn choose(name: &str, url: Option<&str>, variables: Variables) -> Result<Self> {
        let (kind, model) = if url.is_some() { (Kind::Compatible, name) } else { by_name(name)? };
        ensure!(!model.trim().is_empty(), "--model needs a model's name, such as llama3.2");

        let (source, default_url) = kind.url_source();
        let typed_url = url.map(str::to_owned).or_else(|| variables(source));
        let typed_url = typed_url.as_deref().unwrap_or(default_url);
        let base_url = match kind {
            Kind::Ollama => urls::ollama(typed_url),
            Kind::Anthropic => urls::anthropic(typed_url),
            Kind::OpenAi | Kind::Compatible => urls::openai(typed_url),
        };
        let base_url = base_url.with_context(|| format!("cannot use {source}"))?;

        let key = read_key(kind, model, &base_url, variables)?;
        Ok(Self { kind, model: model.to_owned(), base_url, key })
    }

    /// The API that `genai` is to speak.
    pub(super) fn adapter(&self) -> AdapterKind {
        match self.kind {
            Kind::Ollama => AdapterKind::Ollama,
            Kind::Anthropic => AdapterKind::Anthropic,
            Kind::Compatible => AdapterKind::OpenAI,
            // OpenAI's newer models are served by its Responses API.
            Kind::OpenAi => match AdapterKind::from_model(&self.model) {
                Ok(AdapterKind::OpenAIResp) => AdapterKind::OpenAIResp,
                _ => AdapterKind::OpenAI,
            },
        }
    }

    /// Who answers and where, for a message.
    pub(super) fn place(&self) -> String {
        let name = match self.kind {
            Kind::Ollama => "Ollama",
            Kind::OpenAi => "OpenAI",
            Kind::Anthropic => "Anthropic",
            Kind::Compatible => "the endpoint",
        };
        format!("{name} at {}", urls::shown(&self.base_url))
    }
}

impl Kind {
    pub(super) fn key_variable(self) -> Option<&'static str> {
        match self {
            Self::Ollama => None,
            Self::OpenAi => Some("OPENAI_API_KEY"),
            Self::Anthropic => Some("ANTHROPIC_API_KEY"),
            Self::Compatible => Some("MODEL_API_KEY"),
        }
    }

    /// What sets the URL, and the URL if that is not set.
    pub(super) fn url_source(self) -> (&'static str, &'static str) {
        match self {
            Self::Ollama => ("OLLAMA_HOST", "127.0.0.1"),
            Self::OpenAi => ("OPENAI_BASE_URL", "https://api.openai.com"),
            Self::Anthropic => ("ANTHROPIC_BASE_URL", "https://api.anthropic.com"),
            Self::Compatible => ("--model-url", ""),
        }
    }
}

/// A name that is neither OpenAI's nor Anthropic's is Ollama's, unless a prefix says otherwise.
fn by_name(name: &str) -> Result<(Kind, &str)> {
    match name.split_once("::") {
        Some(("ollama", model)) => Ok((Kind::Ollama, model)),
        Some(("openai", model)) => Ok((Kind::OpenAi, model)),
        Some(("anthropic", model)) => Ok((Kind::Anthropic, model)),
        Some((other, _)) => bail!(
            "there is no provider `{other}`; write ollama::, openai:: or anthropic::, \
             or give an OpenAI-compatible endpoint with --model-url"
        ),
        None => match AdapterKind::from_model(name) {
            Ok(AdapterKind::OpenAI | AdapterKind::OpenAIResp) => Ok((Kind::OpenAi, name)),
            Ok(AdapterKind::Anthropic) => Ok((Kind::Anthropic, name)),
            _ => Ok((Kind::Ollama, name)),
        },
    }
}

fn read_key(kind: Kind, model: &str, url: &Url, variables: Variables) -> Result<Option<String>> {
    let Some(variable) = kind.key_variable() else { return Ok(None) };
    let Some(key) = variables(variable) else {
        ensure!(
            kind == Kind::Compatible,
            "{model} needs a key: set {variable}. If it is Ollama's, write ollama::{model}"
        );
        return Ok(None);
    };
    ensure!(
        key.chars().all(|c| c.is_ascii_graphic()),
        "{variable} holds a space or another character that no key has; set it again"
    );
    ensure!(
        url.scheme() == "https" || urls::is_loopback(url),
        "{variable} would go unencrypted to {}; use https, or unset it",
        urls::shown(url)
    );
    Ok(Some(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_every_key(variable: &str) -> Option<String> {
        variable.ends_with("_KEY").then(|| variable.to_lowercase())
    }

    #[test]
    fn the_name_chooses_the_provider_and_its_key() {
        let ollama = ("http://127.0.0.1:11434/", None);
        let openai = ("https://api.openai.com/v1/", Some("openai_api_key"));
        let anthropic = ("https://api.anthropic.com/v1/", Some("anthropic_api_key"));
        for (name, expected) in [
            ("qwen3:8b", ollama),
            ("gpt-oss:20b", ollama),
            ("deepseek-r1", ollama),
            ("ollama::gpt2", ollama),
            ("gpt-4o", openai),
            ("openai::ft:mine", openai),
            ("claude-haiku-4-5", anthropic),
        ] {
            let provider = Provider::choose(name, None, &with_every_key).unwrap();
            assert_eq!((provider.base_url.as_str(), provider.key.as_deref()), expected, "{name}");
        }
        for name in ["", "ollama::", "gemini::pro"] {
            assert!(Provider::choose(name, None, &with_every_key).is_err(), "{name}");
        }
    }

    #[test]
    fn a_key_leaves_this_machine_only_over_https() {
        let choose = |url| Provider::choose("gpt-4o", Some(url), &with_every_key);
        for url in ["https://models.example", "http://localhost:8080", "http://[::1]:8080"] {
            assert_eq!(choose(url).unwrap().key.unwrap(), "model_api_key");
        }
        let refusal = choose("http://models.example").err().unwrap().to_string();
        assert!(refusal.starts_with("MODEL_API_KEY would go unencrypted"), "{refusal}");
        assert!(Provider::choose("any", Some("http://models.example"), &|_| None).is_ok());
    }
}
