//! Claims in the docs that a test can check.
#![allow(clippy::unwrap_used)]

use mcp_protocol::{Feature::*, Revision};

#[test]
fn the_table_of_revisions_is_the_one_in_the_code() {
    let page = include_str!("../../docs/protocol.md");
    for feature in [
        Handshake,
        Batches,
        NullErrorId,
        ResourceNotFoundCode,
        Audio,
        ToolAnnotations,
        CompletionsCapability,
        ProgressMessage,
        Titles,
        ItemMetadata,
        ResourceLinks,
        StructuredOutput,
        AnyStructuredOutput,
        Forms,
        RichForms,
        UrlQuestions,
        SamplingTools,
        Icons,
        Extensions,
        BooleanSchemas,
        ResultTypes,
    ] {
        let first_cell = format!("| `{feature:?}` |");
        let row = page.lines().find(|line| line.starts_with(&first_cell)).unwrap();
        let revision_cells = row.split('|').skip(3).take(Revision::ALL.len());
        let in_docs: Vec<bool> = revision_cells.map(|cell| cell.trim() == "yes").collect();
        let in_code: Vec<bool> =
            Revision::ALL.iter().map(|revision| revision.has(feature)).collect();
        assert_eq!(in_docs, in_code, "{feature:?}");
    }
}
