//! Putting the bridge script into a view's HTML.

const SCRIPT: &str = concat!("<script>\n", include_str!("bridge.js"), "</script>");

/// The tags that may open a document, and that must stay ahead of any script.
const OPENING_TAGS: [&str; 4] = ["<!doctype", "<html", "<head", "<meta"];

/// Puts the script at the start of the document's head, whether or not that is written out.
pub(crate) fn insert_into(html: &mut String) {
    let mut rest = html.trim_start_matches('\u{feff}');
    while let Some(after) = skip_opening(rest.trim_start()) {
        rest = after;
    }
    html.insert_str(html.len() - rest.len(), SCRIPT);
}

/// What follows the comment or the opening tag that `html` begins with.
fn skip_opening(html: &str) -> Option<&str> {
    if html.starts_with("<!--") {
        let (_, after) = html.split_once("-->")?;
        return Some(after);
    }
    let name_end = html.find(|c: char| c.is_ascii_whitespace() || c == '>')?;
    let (name, attributes) = html.split_at(name_end);
    if !OPENING_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name)) {
        return None;
    }
    skip_attributes(attributes)
}

/// What follows the `>` that ends a tag. One inside quotes does not end it.
fn skip_attributes(mut html: &str) -> Option<&str> {
    loop {
        let position = html.find(['>', '"', '\''])?;
        let (mark, after) = html[position..].split_at(1);
        if mark == ">" {
            return Some(after);
        }
        (_, html) = after.split_once(mark)?;
    }
}
