//! A learner's server, with each request sent from the seat that decides on it.

use std::time::Duration;

use mcp_host::{Error, Host, Seats, Watch};
use mcp_protocol::{
    Content, JsonObject,
    completion::{CompleteParams, Reference},
    elicitation::{Elicit, ElicitResult},
    prompts::PromptMessage,
    resources::ResourceContents,
    subscriptions::Change,
    tools::CallToolResult,
};
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{
    failure::{Graded, Seen},
    offer::Offer,
    reply::{Reply, no_answer},
};

/// How long the news of a change may take. It is short, since an unfinished exercise sends none.
const NOTIFICATION_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) struct Server {
    pub(crate) host: Host,
    seats: Seats,
}

/// A tool's reply, and what it asked the user on the way.
pub(crate) struct Exchange {
    pub(crate) reply: Reply<CallToolResult>,
    questions: Vec<Elicit>,
}

impl Exchange {
    /// The first question. If there was none, `why` there had to be one.
    pub(crate) fn question(&self, why: &str) -> Graded<&Elicit> {
        let unasked = self.reply.part(format!("no question, and {:?}", self.reply.text()));
        self.questions.first().ok_or_else(|| unasked.failure("a question to the user", why))
    }
}

impl Server {
    pub(super) fn new(host: Host) -> Self {
        Self { seats: host.seats(), host }
    }

    pub(crate) async fn offer(&self) -> Graded<Offer> {
        self.list_all().await.map_err(|error| no_answer("the host listed the pieces", &error))
    }

    async fn list_all(&self) -> Result<Offer, Error> {
        let capabilities = self.host.capabilities();
        let mut offer = Offer::default();
        if capabilities.has(&["tools"]) {
            offer.tools = self.seats.model.tools().await?;
        }
        if capabilities.has(&["resources"]) {
            offer.resources = self.seats.application.resources().await?;
            offer.templates = self.seats.application.templates().await?;
        }
        if capabilities.has(&["prompts"]) {
            offer.prompts = self.seats.user.prompts().await?;
        }
        Ok(offer)
    }

    /// The model calls a tool. If that asks the user anything, the user says no.
    pub(crate) async fn call(&self, tool: &str, arguments: Value) -> Graded<Reply<CallToolResult>> {
        let when = format!("the model called {tool} {arguments}");
        Ok(self.exchange(&when, tool, arguments, &ElicitResult::decline()).await?.reply)
    }

    /// The model calls a tool, and the user gives `answer` to whatever it asks.
    pub(crate) async fn call_and_answer(
        &self,
        tool: &str,
        arguments: Value,
        answer: &ElicitResult,
    ) -> Graded<Exchange> {
        let user = format!("the user was ready to answer {}", json!(answer));
        let when = format!("the model called {tool} {arguments}, and {user}");
        self.exchange(&when, tool, arguments, answer).await
    }

    async fn exchange(
        &self,
        when: &str,
        tool: &str,
        arguments: Value,
        answer: &ElicitResult,
    ) -> Graded<Exchange> {
        let mut questions = Vec::new();
        let mut call = std::pin::pin!(self.seats.model.call_tool(tool, arguments));
        let outcome = loop {
            tokio::select! {
                outcome = &mut call => break outcome,
                Some(asked) = self.seats.user.next_question() => {
                    questions.push(asked.question().clone());
                    asked.answer(answer.clone());
                }
            }
        };
        let reply = match outcome {
            Ok(result) if result.failed() => Reply::tool_failure(when, result.text()),
            Ok(result) => Reply::success(when, result.clone(), result.text()),
            Err(error) => Reply::error(when, error)?,
        };
        Ok(Exchange { reply, questions })
    }

    /// The application reads a resource.
    pub(crate) async fn read(&self, uri: &str) -> Graded<Reply<Vec<ResourceContents>>> {
        let when = format!("the application read {uri}");
        match self.seats.application.read_resource(uri).await {
            Ok(parts) => {
                let text = parts.iter().map(|part| part.as_text().unwrap_or("[bytes]")).collect();
                Ok(Reply::success(&when, parts, text))
            }
            Err(error) => Reply::error(&when, error),
        }
    }

    /// The user picks a prompt.
    pub(crate) async fn pick(
        &self,
        prompt: &str,
        arguments: &[(&str, &str)],
    ) -> Graded<Reply<Vec<PromptMessage>>> {
        let mut when = format!("the user picked /{prompt}");
        for (name, value) in arguments {
            when += &format!(" {name}={value:?}");
        }
        match self.seats.user.get_prompt(prompt, arguments).await {
            Ok(result) => {
                let texts: Vec<String> = result.messages.iter().map(text_of).collect();
                Ok(Reply::success(&when, result.messages, texts.join("\n")))
            }
            Err(error) => Reply::error(&when, error),
        }
    }

    /// The user types into an `argument` of a prompt, with others `filled` in. The reply's text has
    /// the suggestions in alphabetical order.
    pub(crate) async fn complete(
        &self,
        prompt: &str,
        (argument, typed): (&str, &str),
        filled: &[(&str, &str)],
    ) -> Graded<Reply<()>> {
        let mut when = format!("the user typed {typed:?} as the `{argument}` of /{prompt}");
        let reference = Reference::new(Reference::PROMPT).name(prompt);
        let mut params = CompleteParams::new(reference, argument, typed);
        for &(name, value) in filled {
            when += &format!(", with {name}={value:?} filled in");
            params = params.filled(name, value);
        }
        match self.seats.user.complete(params).await {
            Ok(mut values) => {
                values.sort();
                Ok(Reply::success(&when, (), values.join(", ")))
            }
            Err(error) => Reply::error(&when, error),
        }
    }

    /// The user sends a method of the learner's own primitive.
    pub(crate) async fn send(&self, method: &str, params: Value) -> Graded<Reply<Value>> {
        let when = format!("the user's seat sent {method} {params}");
        let params: JsonObject = params.as_object().cloned().unwrap_or_default();
        match self.seats.user.send_by_name(method, None, params).await {
            Ok(mut result) => {
                // What the stateless era adds to every result is not the learner's doing.
                if let Some(members) = result.as_object_mut() {
                    members.retain(|name, _| name != "resultType" && name != "_meta");
                }
                Ok(Reply::json(&when, result))
            }
            Err(error) => Reply::error(&when, error),
        }
    }

    /// The host subscribes to a change, of some `items` if it has any.
    pub(crate) async fn subscribe<C: Change>(&self, change: C, items: &[&str]) -> Graded<Watch<C>> {
        self.host.watch_items(change, items).await.map_err(|error| {
            let seen = Seen::new(format!("the host subscribed to {}", C::NAME), error);
            seen.failure("a subscription", "A host hears only of changes that a server offers.")
        })
    }
}

/// The next change that the server announces, `when` it should.
pub(crate) async fn next_change<C: Change>(watch: &mut Watch<C>, when: &str) -> Graded<C::Params> {
    let Ok(Some(change)) = timeout(NOTIFICATION_TIMEOUT, watch.next()).await else {
        let seen = Seen::new(when, format!("nothing within {NOTIFICATION_TIMEOUT:?}"));
        let why = "The host has subscribed and hears nothing, so it goes on using what it has.";
        return Err(seen.failure(C::NAME, why));
    };
    Ok(change)
}

fn text_of(message: &PromptMessage) -> String {
    match &message.content {
        Content::Resource(_) => "[an embedded resource]".to_owned(),
        other => other.as_text().unwrap_or("[no text]").to_owned(),
    }
}
