//! The chart in `docs/performance.md`.

use crate::rivals::Rival;

/// One kind of work, and each server's CPU per call.
pub(crate) struct Bars {
    pub(crate) name: &'static str,
    pub(crate) cpu: [f64; 4],
}

const GROUP_HEIGHT: usize = 104;
/// The Python server is left out: its bars would be far off the page.
const SHOWN: [(Rival, &str); 3] =
    [(Rival::Rmcp, "#8c959f"), (Rival::Reservo, "#0969da"), (Rival::Floor, "#d0d7de")];

/// Each group has a scale of its own, on which its longest bar is the full width.
pub(crate) fn draw(groups: &[Bars]) -> String {
    let height = 44 + GROUP_HEIGHT * groups.len();
    let mut lines = vec![
        format!(r##"<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{height}" font-family="sans-serif" font-size="13" fill="#1f2328">"##),
        r##"<rect width="100%" height="100%" rx="6" fill="#fff"/>"##.to_owned(),
        r#"<text x="16" y="26" font-size="15" font-weight="bold">Server CPU time per get_quote call (less is better)</text>"#.to_owned(),
    ];
    for (group, top) in groups.iter().zip((54..).step_by(GROUP_HEIGHT)) {
        lines.push(format!(r#"<text x="16" y="{top}" font-weight="bold">{}</text>"#, group.name));
        let longest = SHOWN.iter().map(|(rival, _)| group.cpu[*rival as usize]).fold(0.0, f64::max);
        for ((rival, colour), y) in SHOWN.into_iter().zip((top + 10..).step_by(23)) {
            let (cpu, baseline) = (group.cpu[rival as usize], y + 14);
            let width = 470.0 * cpu / longest;
            lines.push(format!(r#"<text x="16" y="{baseline}">{}</text>"#, rival.name()));
            lines.push(format!(
                r#"<rect x="80" y="{y}" width="{width:.0}" height="18" fill="{colour}"/>"#
            ));
            lines.push(format!(
                r#"<text x="{:.0}" y="{baseline}">{cpu:.1} µs</text>"#,
                width + 86.0
            ));
        }
    }
    lines.join("\n") + "\n</svg>\n"
}
