//! What goes out with a release: the archive, the bundle, and the README's picture.

mod dist;
mod notices;

use anyhow::{Result, bail};
use xtask::{cargo, screen::line};

fn main() -> Result<()> {
    match std::env::args().skip(1).collect::<Vec<_>>().join(" ").as_str() {
        "dist" => dist::run("--profile=release"),
        "dist --debug" => dist::run("--profile=dev"),
        "picture" => picture(),
        _ => bail!("run `cargo xtask dist` or `cargo xtask picture`"),
    }
}

/// The demo's own output, in its own colours.
fn picture() -> Result<()> {
    let mut demo = cargo::command();
    demo.args(["xtask", "demo"]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let file = cargo::root().join("docs/demo.svg");
    std::fs::write(&file, anstyle_svg::Term::new().render_svg(&cargo::output(&mut demo)?))?;
    line(file.display().to_string());
    Ok(())
}
