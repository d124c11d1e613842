//! The walk through tools.

use anyhow::{Result, ensure};
use mcp_host::Model;
use serde_json::json;

use super::lesson::{Lesson, step};

pub(super) async fn walk() -> Result<()> {
    let how = "It reads each tool's description and schema, and calls one when it sees fit. \
        Nobody picks it from a menu.";
    let lesson = Lesson::begin::<Model>("tools", "kitchen", how).await?;
    let model = lesson.host.seats().model;

    step("tools/list: all that the model knows. The schemas come from Rust structs.");
    model.tools().await?;

    step(
        "tools/call: typed arguments go in. \
         The result comes twice, for hosts that read only one form.",
    );
    model.call_tool("weigh", json!({ "ingredient": "flour", "cups": 2 })).await?;

    step(
        "A mistake. \
         It comes back as a result with isError, so that the model reads it and tries again.",
    );
    let result =
        model.call_tool("weigh", json!({ "ingredient": "flour", "cups": "a few" })).await?;
    ensure!(result.failed(), "the server should have refused that");

    lesson.end("how a schema is made and arguments are decoded").await
}
