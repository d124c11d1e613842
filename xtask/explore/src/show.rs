//! Printing what a server or a model sent.
//!
//! A terminal obeys control characters, so they are removed from all such text. So is the key of
//! the model's provider, whoever repeats it.

use std::sync::OnceLock;

use anstyle::Style;
use mcp_protocol::{
    Content, Role,
    resources::{Body, ResourceContents},
    sampling::Block,
    tools::CallToolResult,
};
use xtask::screen::{PLAIN, Painted, line};

use crate::arguments;

pub(crate) const HIDDEN_KEY: &str = "[key]";
/// A shorter key is a placeholder such as `none`, and hiding it would garble ordinary words.
const MIN_KEY_BYTES: usize = 8;

static KEY: OnceLock<String> = OnceLock::new();

/// Keeps `key` out of all that is printed from now on.
pub(crate) fn hide_key(key: &str) {
    if key.len() >= MIN_KEY_BYTES {
        KEY.get_or_init(|| key.to_owned());
    }
}

/// `text` without escapes, control characters, overrides of the writing direction, or the key.
pub(crate) fn clean(text: &str) -> String {
    let without_escapes = anstream::adapter::strip_str(text).flat_map(str::chars);
    let printable: String = without_escapes.filter(|&c| is_safe_to_print(c)).collect();
    match KEY.get() {
        Some(key) => printable.replace(key, HIDDEN_KEY),
        None => printable,
    }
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

pub(crate) fn role(role: Role) -> &'static str {
    if role == Role::User { "user" } else { "assistant" }
}

pub(crate) fn tool_result(result: &CallToolResult) -> String {
    if result.content.is_empty()
        && let Some(data) = &result.structured_content
    {
        return arguments::text(data);
    }
    let blocks: Vec<String> = result.content.iter().map(content).collect();
    blocks.join("\n")
}

pub(crate) fn sampling_block(block: &Block) -> &str {
    match block {
        Block::Text(block) => &block.text,
        _ => "[not text]",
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
