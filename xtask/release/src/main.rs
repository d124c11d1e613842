//! What goes out with a release: the archive, the bundle, and the README's picture.

mod dist;
mod notices;

use anyhow::{Result, bail};
use xtask::{cargo, screen::line};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.join(" ").as_str() {
        "dist" => dist::run("--profile=release"),
        "dist --debug" => dist::run("--profile=dev"),
        "picture" => picture(),
        _ => bail!("run `cargo xtask dist` or `cargo xtask picture`"),
    }
}

/// Draws the demo's output, with its colours, as SVG.
fn picture() -> Result<()> {
    let mut demo = cargo::command();
    demo.args(["xtask", "demo"]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let output = cargo::output(&mut demo)?;
    let svg = anstyle_svg::Term::new().render_svg(&output);
    let file = cargo::root().join("docs/demo.svg");
    std::fs::write(&file, svg)?;
    line(file.display().to_string());
    Ok(())
}
