//! The walk through resources.

use anyhow::{Context, Result};
use mcp_host::{Application, Revision};

use super::lesson::{Lesson, Step, Subject, expect_refusal};

const RESOURCES: Subject = Subject {
    primitive: "resources",
    example: "atlas",
    how: "The host's own logic reads one by its URI and puts it before the model. \
        Neither the model nor the user asks for it.",
    change_to_try: "Add Monte Rosa, of 4634 m, to `PEAKS`. The completion gains it and neither \
        list does: a template stands for a whole family of URIs.",
    about_input: "how a URI becomes typed variables",
};

const LIST: Step = Step {
    says: "resources/list: what has a fixed URI.",
    rust: &["let index = ResourceInfo", "let map = ResourceInfo"],
    notes: &[
        ("uri", "The address to read it by."),
        ("mimeType", "By this the application tells whether it can use it."),
    ],
};

const TEMPLATES: Step = Step {
    says: "resources/templates/list: families of URIs.",
    rust: &["ResourceInfo::new(\"atlas://peaks", "struct Address"],
    notes: &[("uriTemplate", "Its variables are the fields of `Address`.")],
};

const COMPLETE: Step = Step {
    says: "completion/complete: what could fill a variable.",
    rust: &["async fn complete"],
    notes: &[("argument", "What is typed so far."), ("values", "What it could become.")],
};

const READ: Step = Step {
    says: "resources/read: a URI goes in, and nothing else.",
    rust: &["async fn read", "let map = from_fn"],
    notes: &[
        ("uri", "There are no arguments. The `Address` is read out of this."),
        ("text", "A `String` comes out as text."),
        ("blob", "Bytes come out in base64."),
    ],
};

const MISTAKE: Step = Step {
    says: "A mistake: there is no such peak.",
    rust: &["let Some((name, metres))"],
    notes: &[("error", "A protocol error, for the application: no model is there to try again.")],
};

pub(super) async fn walk(revision: Option<Revision>) -> Result<()> {
    let mut lesson = Lesson::begin::<Application>(RESOURCES, revision).await?;
    let application = lesson.host.seats().application;

    application.resources().await?;
    lesson.show(&LIST)?;

    let template = application.templates().await?.pop().context("there is no template")?;
    lesson.show(&TEMPLATES)?;

    application.complete_variable(&template.uri_template, "name", "mo").await?;
    lesson.show(&COMPLETE)?;

    application.read_resource("atlas://peaks/Mont%20Blanc?feet=true").await?;
    application.read_resource("atlas://map").await?;
    lesson.show(&READ)?;

    expect_refusal(application.read_resource("atlas://peaks/Olympus").await)?;
    lesson.show(&MISTAKE)?;

    lesson.end().await
}
