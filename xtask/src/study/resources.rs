//! The walk through resources.

use anyhow::{Context, Result};
use mcp_host::Application;

use super::lesson::{Lesson, expect_refusal, step};

pub(super) async fn walk() -> Result<()> {
    let how = "The host's own logic reads one by its URI and puts it before the model. \
        Neither the model nor the user asks for it.";
    let lesson = Lesson::begin::<Application>("resources", "atlas", how).await?;
    let application = lesson.host.seats().application;

    step("resources/list: what has a fixed URI.");
    application.resources().await?;

    step("resources/templates/list: families of URIs.");
    let template = application.templates().await?.pop().context("there is no template")?;

    step("completion/complete: what could fill a variable.");
    application.complete_variable(&template.uri_template, "name", "mo").await?;

    step("resources/read: a URI goes in, and nothing else. Text comes out, or bytes in base64.");
    application.read_resource("atlas://peaks/Mont%20Blanc?feet=true").await?;
    application.read_resource("atlas://map").await?;

    step(
        "A mistake. \
         It is a protocol error, for the application to deal with: no model is there to retry.",
    );
    expect_refusal(application.read_resource("atlas://peaks/Olympus").await)?;

    lesson.end("how a URI becomes typed variables").await
}
