//! Sending one request to the model, and waiting for its reply.

use std::{env, time::Duration};

use anyhow::{Result, anyhow, bail, ensure};
use genai::{
    Client, Headers, ModelIden, ServiceTarget,
    chat::{ChatOptions, ChatRequest, ChatResponse, ContentPart, ReasoningEffort, StopReason},
    resolver::{AuthData, Endpoint},
};
use reqwest::redirect;
use tokio::runtime::Handle;
use xtask::{model_flags::ModelFlags, screen::DIM};

use super::{
    errors,
    provider::{Kind, Provider},
    urls,
};
use crate::show;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

pub(crate) struct LanguageModel {
    runtime: Handle,
    client: Client,
    provider: Provider,
    timeout: Duration,
}

impl LanguageModel {
    /// The model that `flags` name, if any. A missing key is found here, before any connection.
    pub(crate) fn from_flags(runtime: &Handle, flags: &ModelFlags) -> Result<Option<Self>> {
        let Some(name) = &flags.model else { return Ok(None) };
        let provider = Provider::choose(name, flags.model_url.as_deref(), &variable)?;
        if let Some(key) = &provider.key {
            show::hide_key(key);
        }
        Ok(Some(Self {
            runtime: runtime.clone(),
            client: client_for(&provider)?,
            provider,
            timeout: Duration::from_secs(flags.model_timeout.into()),
        }))
    }

    pub(crate) fn name(&self) -> &str {
        &self.provider.model
    }

    /// Its name, and where it runs.
    pub(crate) fn describe(&self) -> String {
        format!("{} ({})", self.name(), self.provider.place())
    }

    /// The reply has text or calls, or both.
    pub(crate) fn ask(&self, request: ChatRequest, options: ChatOptions) -> Result<ChatResponse> {
        let name = self.name();
        show::styled(DIM, &format!("Waiting for {name}…"));
        let mut reply = self.runtime.block_on(self.send(request, &options))?;

        // Ollama sends empty text beside a call, and Anthropic refuses to be sent any.
        let is_blank = |part: &ContentPart| part.as_text().is_some_and(|text| text.trim() == "");
        reply.content = reply.content.into_iter().filter(|part| !is_blank(part)).collect();
        if reply.stop_reason.as_ref().is_some_and(StopReason::is_max_tokens) {
            show::styled(DIM, "The reply was cut off at the limit on tokens.");
        }
        let has_substance = reply.content.contains_text() || reply.content.contains_tool_call();
        ensure!(has_substance, "{name} replied with neither text nor a call; `say` asks again");
        Ok(reply)
    }

    async fn send(&self, request: ChatRequest, options: &ChatOptions) -> Result<ChatResponse> {
        let reply = self.client.exec_chat(self.target()?, request, Some(options));
        let explain = |error| anyhow!(errors::explain(&error, &self.provider));
        tokio::select! {
            biased;
            _ = tokio::signal::ctrl_c() => bail!("cancelled"),
            reply = reply => reply.map_err(explain),
            () = tokio::time::sleep(self.timeout) => bail!(
                "{} did not reply within {:?}; --model-timeout gives it longer",
                self.name(),
                self.timeout
            ),
        }
    }

    /// All is spelt out, so that `genai` neither guesses a provider nor reads a key by itself.
    fn target(&self) -> Result<ServiceTarget> {
        let Provider { kind, model, base_url, key } = &self.provider;
        let auth = match key {
            Some(key) => AuthData::from_single(key),
            None if *kind == Kind::Compatible => {
                // This is the one way to have it speak OpenAI's API with no `Authorization`.
                let mut url = base_url.join("chat/completions")?;
                url.set_query(base_url.query());
                AuthData::RequestOverride { url: url.into(), headers: Headers::default() }
            }
            None => AuthData::None,
        };
        Ok(ServiceTarget {
            endpoint: Endpoint::from_owned(base_url.as_str()),
            auth,
            model: ModelIden::new(self.provider.adapter(), model),
        })
    }
}

fn client_for(provider: &Provider) -> Result<Client> {
    // A redirect could carry the key somewhere else.
    let mut http = reqwest::Client::builder().redirect(redirect::Policy::none());
    http = http.connect_timeout(CONNECT_TIMEOUT);
    if urls::is_loopback(&provider.base_url) {
        http = http.no_proxy();
    }
    let mut defaults = ChatOptions::default();
    if provider.kind == Kind::Compatible {
        // Given no effort, `genai` takes a name's `-medium` or `-max` for one, and cuts it off.
        // A budget is an effort that it does not send to this API.
        defaults = defaults.with_reasoning_effort(ReasoningEffort::Budget(0));
    }
    Ok(Client::builder().with_reqwest(http.build()?).with_chat_options(defaults).build()?)
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    let value = env::var(name).ok()?.trim().to_owned();
    (!value.is_empty()).then_some(value)
}
