//! The walk through tools.

use anyhow::{Result, ensure};
use mcp_host::{Model, Revision};
use serde_json::json;

use super::lesson::{Lesson, Step, Subject};

const TOOLS: Subject = Subject {
    primitive: "tools",
    example: "kitchen",
    how: "It reads each tool's description and schema, and calls one when it sees fit. \
        Nobody picks it from a menu.",
    change_to_try: "Add `Butter` to `Ingredient`, at 227 grams a cup. \
        The schema that the model reads gains it, though you write no schema.",
    about_input: "how a schema is made and arguments are decoded",
};

const LIST: Step = Step {
    says: "tools/list: all that the model knows of a tool.",
    rust: &["struct Amount", "enum Ingredient", "ToolInfo::new(\"weigh\""],
    notes: &[
        ("description", "The model decides by this whether to call the tool."),
        ("inputSchema", "Made from `Amount`, with its doc comments and its bounds."),
        ("outputSchema", "Made from the type that the tool returns."),
        ("annotations", "Hints for the host, which may ask the user before a change."),
    ],
};

const CALL: Step = Step {
    says: "tools/call: JSON goes in, and the handler gets it typed.",
    rust: &["async fn call(&self, amount"],
    notes: &[
        ("arguments", "The model writes these. They become the `Amount`."),
        ("content", "What the model reads."),
        ("structuredContent", "The same as data, for a program."),
    ],
};

const WRONG_ARGUMENT: Step = Step {
    says: "A mistake. It does not fit the schema, so the handler never runs.",
    rust: &["cups: f64"],
    notes: &[("isError", "A result, and no protocol error: the model reads it and tries again.")],
};

const FAILURE: Step = Step {
    says: "A failure in the handler comes back in the same way.",
    rust: &["async fn call(&self, Eggs"],
    notes: &[("text", "Its reader is the model, so it says what to try next.")],
};

pub(super) async fn walk(revision: Option<Revision>) -> Result<()> {
    let mut lesson = Lesson::begin::<Model>(TOOLS, revision).await?;
    let model = lesson.host.seats().model;

    model.tools().await?;
    lesson.show(&LIST)?;

    model.call_tool("weigh", json!({ "ingredient": "flour", "cups": 2 })).await?;
    lesson.show(&CALL)?;

    let mistaken = json!({ "ingredient": "flour", "cups": "a few" });
    let result = model.call_tool("weigh", mistaken).await?;
    ensure!(result.failed(), "the server should have refused that");
    lesson.show(&WRONG_ARGUMENT)?;

    model.call_tool("take_eggs", json!({ "count": 12 })).await?;
    lesson.show(&FAILURE)?;

    lesson.end().await
}
