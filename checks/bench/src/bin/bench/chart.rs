//! The bar chart in `docs/performance.md`, as SVG.

use crate::{calls::Comparison, servers::Server};

const TITLE: &str = "Server CPU time per get_quote call (less is better)";
const FONT: &str = r##"font-family="sans-serif" font-size="13" fill="#1f2328""##;

const TITLE_HEIGHT: usize = 44;
const GROUP_HEIGHT: usize = 104;
const BAR_SPACING: usize = 23;
const BAR_LEFT: f64 = 80.0;
const MAX_BAR_WIDTH: f64 = 470.0;

/// The servers that get a bar, and its colour. Python's would run far off the page.
const BARS: [(Server, &str); 3] =
    [(Server::Rmcp, "#8c959f"), (Server::Reservo, "#0969da"), (Server::Floor, "#d0d7de")];

pub(crate) fn draw(comparisons: &[Comparison]) -> String {
    let height = TITLE_HEIGHT + GROUP_HEIGHT * comparisons.len();
    let mut lines = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{height}" {FONT}>"#),
        r##"<rect width="100%" height="100%" rx="6" fill="#fff"/>"##.to_owned(),
        format!(r#"<text x="16" y="26" font-size="15" font-weight="bold">{TITLE}</text>"#),
    ];
    for (index, comparison) in comparisons.iter().enumerate() {
        lines.extend(draw_group(comparison, TITLE_HEIGHT + 10 + index * GROUP_HEIGHT));
    }
    lines.join("\n") + "\n</svg>\n"
}

/// Each group has a scale of its own, on which its longest bar is the full width.
fn draw_group(comparison: &Comparison, top: usize) -> Vec<String> {
    let Comparison { load, cpu_micros, .. } = comparison;
    let longest = BARS.iter().map(|(server, _)| cpu_micros[server]).fold(0.0, f64::max);
    let mut lines =
        vec![format!(r#"<text x="16" y="{top}" font-weight="bold">{}</text>"#, load.name)];
    for (index, (server, colour)) in BARS.iter().enumerate() {
        let cpu = cpu_micros[server];
        let y = top + 10 + index * BAR_SPACING;
        let baseline = y + 14;
        let width = MAX_BAR_WIDTH * cpu / longest;
        let label_x = BAR_LEFT + width + 6.0;
        let size = format!(r#"width="{width:.0}" height="18""#);
        lines.extend([
            format!(r#"<text x="16" y="{baseline}">{}</text>"#, server.name()),
            format!(r#"<rect x="{BAR_LEFT}" y="{y}" {size} fill="{colour}"/>"#),
            format!(r#"<text x="{label_x:.0}" y="{baseline}">{cpu:.1} µs</text>"#),
        ]);
    }
    lines
}
