//! The walk through prompts.

use anyhow::Result;
use mcp_host::User;

use super::lesson::{Lesson, expect_refusal, step};

pub(super) async fn walk() -> Result<()> {
    let how = "A person picks one from a menu, or as a slash command, and fills in its blanks. \
        The server writes the messages.";
    let lesson = Lesson::begin::<User>("prompts", "tutor", how).await?;
    let user = lesson.host.seats().user;

    step(
        "prompts/list: the menu. \
         Arguments are a flat list with no types, and `quiz` has none at all.",
    );
    user.prompts().await?;

    step("completion/complete: suggestions while the user types.");
    user.complete_argument("practise", "language", "f").await?;

    step("prompts/get: texts go in, and messages for the conversation come out. Nothing is done.");
    user.get_prompt("practise", &[("language", "French"), ("topic", "trains")]).await?;

    step(
        "A mistake. \
         It is a protocol error, which the host shows the user: no model has seen any of this.",
    );
    expect_refusal(user.get_prompt("practise", &[("topic", "trains")]).await)?;

    lesson.end("how a struct becomes a flat list of arguments").await
}
