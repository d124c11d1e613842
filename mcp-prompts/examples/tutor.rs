//! A server of prompts alone: a language tutor. `cargo xtask study prompts` walks through it.

use mcp_prompts::{
    CompleteParams, Content, Context, Error, Implementation, NoArguments, Prompt, PromptInfo,
    PromptMessage, Prompts, ResourceContents, Server, async_trait, from_fn,
};
use schemars::JsonSchema;
use serde::Deserialize;

/// A prompt with arguments, completion, both roles and an embedded resource.
struct Practise;

#[derive(Deserialize, JsonSchema)]
struct Lesson {
    /// The language to speak.
    language: String,
    /// What to talk about.
    topic: Option<String>,
}

#[async_trait]
impl Prompt for Practise {
    type Args = Lesson;
    type Output = Vec<PromptMessage>;

    fn info(&self) -> PromptInfo {
        PromptInfo::new("practise", "Practise a language.")
    }

    async fn get(&self, lesson: Lesson, _: Context) -> Result<Self::Output, Error> {
        let language = lesson.language;
        let topic = lesson.topic.as_deref().unwrap_or("my day");
        let rules = ResourceContents::text("tutor://rules", "Correct one mistake at a time.");
        Ok(vec![
            PromptMessage::user(format!("Talk with me in {language} about {topic}.")),
            PromptMessage::user(Content::resource(rules.mime_type("text/plain"))),
            PromptMessage::assistant("Gladly. You begin."),
        ])
    }

    async fn complete(&self, typing: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        Ok(match typing.argument.name.as_str() {
            "language" => typing.matching(["Finnish", "French", "Spanish", "Swahili"]),
            _ => Vec::new(),
        })
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A prompt needs no argument: what makes it a prompt is that the user picks it.
    let quiz = from_fn(PromptInfo::new("quiz", "Test today's words."), |_: NoArguments, _| async {
        Ok("Quiz me on the words that I got wrong today.".to_owned())
    });
    let prompts = Prompts::new().with(Practise).with(quiz);
    let server = Server::builder(Implementation::new("tutor", "1.0.0")).with(prompts).build()?;
    Ok(server.serve_stdio().await?)
}
