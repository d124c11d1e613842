//! Printing what a server sent. A terminal obeys control characters, so none of a server's reaches it.

use anstyle::Style;
use mcp_protocol::{
    Content,
    resources::{Body, ResourceContents},
};
use xtask::screen::{PLAIN, Painted, line};

/// `text` without escape sequences, control characters or overrides of the writing direction.
pub(crate) fn clean(text: &str) -> String {
    let is_shown = |c: &char| {
        matches!(c, '\n' | '\t')
            || !c.is_control() && !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    anstream::adapter::strip_str(text).flat_map(str::chars).filter(is_shown).collect()
}

pub(crate) fn styled(style: Style, text: &str) {
    line(format!("{style}{}{style:#}", clean(text)));
}

/// Who did what.
pub(crate) fn decided<D: Painted>(what: &str) {
    styled(D::COLOUR, &format!("{} {what}", D::NAME.to_uppercase()));
}

/// Text under the line before.
pub(crate) fn indented(text: &str) {
    text.lines().for_each(|part| styled(PLAIN, format!("  {part}").trim_end()));
}

pub(crate) fn content(block: &Content) -> String {
    match block {
        Content::Text(block) => block.text.clone(),
        Content::Image(media) | Content::Audio(media) => bytes(&media.mime_type, &media.data),
        Content::ResourceLink(link) => format!("[a link to {}]", link.uri),
        Content::Resource(embedded) => {
            format!("[{}]\n{}", embedded.resource.uri, contents(&embedded.resource))
        }
        _ => "[content of an unknown kind]".to_owned(),
    }
}

pub(crate) fn contents(contents: &ResourceContents) -> String {
    match &contents.body {
        Body::Text(text) => text.clone(),
        Body::Blob(data) => bytes(contents.mime_type.as_deref().unwrap_or("binary"), data),
    }
}

fn bytes(kind: &str, base64: &str) -> String {
    format!("[{kind}, {} bytes]", base64.trim_end_matches('=').len() * 3 / 4)
}
