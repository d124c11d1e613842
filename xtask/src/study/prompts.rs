//! The walk through prompts.

use anyhow::Result;
use mcp_host::{Revision, User};

use super::lesson::{Lesson, Step, Subject, expect_refusal};

const PROMPTS: Subject = Subject {
    primitive: "prompts",
    example: "tutor",
    how: "A person picks one from a menu, or as a slash command, and fills in its blanks. \
        The server writes the messages.",
    change_to_try: "Add `level: Option<String>` to `Lesson`, with a doc comment, and put it into \
        the first message. The menu gains a blank that the user may leave empty.",
    about_input: "how a struct becomes a flat list of arguments",
};

const LIST: Step = Step {
    says: "prompts/list: the menu.",
    rust: &["struct Lesson", "let quiz"],
    notes: &[
        ("description", "A person reads this, in the menu."),
        ("arguments", "Made from `Lesson`: a flat list with no types. `quiz` has none at all."),
    ],
};

const COMPLETE: Step = Step {
    says: "completion/complete: suggestions while the user types.",
    rust: &["async fn complete"],
    notes: &[("argument", "What is typed so far."), ("values", "What it could become.")],
};

const GET: Step = Step {
    says: "prompts/get: texts go in, and messages come out. Nothing is done.",
    rust: &["async fn get"],
    notes: &[
        ("arguments", "The user fills these in."),
        ("messages", "They join the conversation, each under its role."),
        ("resource", "An embedded resource: here the user's choice brings it in."),
    ],
};

const MISTAKE: Step = Step {
    says: "A mistake. A required argument is missing, so the handler never runs.",
    rust: &["language: String"],
    notes: &[("error", "A protocol error, which the host shows the user. No model sees it.")],
};

pub(super) async fn walk(revision: Option<Revision>) -> Result<()> {
    let mut lesson = Lesson::begin::<User>(PROMPTS, revision).await?;
    let user = lesson.host.seats().user;

    user.prompts().await?;
    lesson.show(&LIST)?;

    user.complete_argument("practise", "language", "f").await?;
    lesson.show(&COMPLETE)?;

    user.get_prompt("practise", &[("language", "French"), ("topic", "trains")]).await?;
    lesson.show(&GET)?;

    expect_refusal(user.get_prompt("practise", &[("topic", "trains")]).await)?;
    lesson.show(&MISTAKE)?;

    lesson.end().await
}
