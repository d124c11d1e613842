//! The docs, held to what the code does.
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
    ] {
        let row =
            page.lines().find(|line| line.starts_with(&format!("| `{feature:?}` |"))).unwrap();
        let written: Vec<bool> =
            row.split('|').skip(3).take(5).map(|cell| cell.trim() == "yes").collect();
        assert_eq!(
            written,
            Revision::ALL.iter().map(|it| it.has(feature)).collect::<Vec<_>>(),
            "{feature:?}"
        );
    }
}

#[test]
fn the_readme_claims_conformance_for_the_server_alone() {
    let readme = include_str!("../../README.md").replace('\n', " ");
    let claims = readme.split(". ").filter(|sentence| sentence.contains("every required scenario"));
    assert_eq!(claims.map(|claim| claim.contains("As a server")).collect::<Vec<_>>(), [true]);
}
