//! Printing what a server sent.
//!
//! A terminal obeys control characters, so they are removed from all of a server's text.

use anstyle::Style;
use mcp_protocol::{
    Content,
    resources::{Body, ResourceContents},
};
use xtask::screen::{PLAIN, Painted, line};

/// `text` without escape sequences, control characters or overrides of the writing direction.
pub(crate) fn clean(text: &str) -> String {
    let without_escapes = anstream::adapter::strip_str(text).flat_map(str::chars);
    without_escapes.filter(|&c| is_safe_to_print(c)).collect()
}

fn is_safe_to_print(c: char) -> bool {
    match c {
        '\n' | '\t' => true,
        // These override the writing direction.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => false,
        _ => !c.is_control(),
    }
}

pub(crate) fn styled(style: Style, text: &str) {
    line(format!("{style}{}{style:#}", clean(text)));
}

/// Prints the name of the decider `D`, and then what they did.
pub(crate) fn decided<D: Painted>(what: &str) {
    styled(D::COLOUR, &format!("{} {what}", D::NAME.to_uppercase()));
}

/// Prints text that belongs under the line before.
pub(crate) fn indented(text: &str) {
    for part in text.lines() {
        styled(PLAIN, format!("  {part}").trim_end());
    }
}

pub(crate) fn content(block: &Content) -> String {
    match block {
        Content::Text(block) => block.text.clone(),
        Content::Image(media) | Content::Audio(media) => {
            describe_blob(&media.mime_type, &media.data)
        }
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
        Body::Blob(data) => describe_blob(contents.mime_type.as_deref().unwrap_or("binary"), data),
    }
}

fn describe_blob(mime_type: &str, base64: &str) -> String {
    let bytes = base64.trim_end_matches('=').len() * 3 / 4;
    format!("[{mime_type}, {bytes} bytes]")
}
