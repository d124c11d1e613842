//! Cutting one item or statement out of formatted Rust.

/// What begins on the first line that contains `start`, with the comments and attributes above it.
pub(super) fn excerpt(source: &str, start: &str) -> Option<String> {
    let lines: Vec<&str> = source.lines().collect();
    let first = lines.iter().position(|line| line.contains(start))?;
    let (before, from_first) = lines.split_at(first);
    let (first_line, after) = from_first.split_first()?;
    let depth = indentation(first_line);

    let above = before.iter().rev().take_while(|line| is_preamble(line)).count();
    let below = after.iter().take_while(|line| goes_on(line, depth)).count();
    let text = lines[first - above..=first + below].join("\n");
    Some(textwrap::dedent(text.trim_end()))
}

fn is_preamble(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//") || line.starts_with("#[")
}

/// Whether `line` still belongs to what began at `depth`.
fn goes_on(line: &str, depth: usize) -> bool {
    let is_its_end = indentation(line) == depth && line.trim_start().starts_with(['}', ')']);
    line.is_empty() || indentation(line) > depth || is_its_end
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

#[cfg(test)]
mod tests {
    use super::excerpt;

    const SOURCE: &str = "\
impl Oven {
    /// Bakes.
    fn bake() {
        let heat =
            200;
        let time = 1;
    }
}
";

    #[test]
    fn an_item_comes_with_its_comment_and_without_what_is_around_it() {
        let bake = excerpt(SOURCE, "fn bake").unwrap();
        assert!(bake.starts_with("/// Bakes.\nfn bake() {\n"), "{bake}");
        assert!(bake.ends_with("let time = 1;\n}"), "{bake}");
        assert_eq!(excerpt(SOURCE, "let heat").unwrap(), "let heat =\n    200;");
        assert_eq!(excerpt(SOURCE, "fn fry"), None);
    }
}
