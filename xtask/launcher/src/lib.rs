//! Builds `xtask`, the servers of the demo and the lessons, `learn` and `explore-stdio`, so that
//! they share all that they use.
//!
//! Cargo chooses a library's features from the packages that one command names, and compiles it
//! again for each choice. Built one by one, these programs would each compile their own tokio and
//! serde. So every build names all of them, and picks one program with `--bin`. `cargo run` takes
//! only one package, which is why `cargo xtask` starts here.

use std::{env, process::Command};

/// The arguments for `cargo build` that make `program`, and compile nothing that it does not use.
pub fn build_arguments(program: &str) -> [&str; 8] {
    [
        "--profile=quick",
        "--package=xtask",
        "--package=demo-server",
        "--package=study-servers",
        "--package=learn",
        "--package=explore-stdio",
        "--bin",
        program,
    ]
}

/// The cargo that started this program.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // What `cargo run` tells a program about its own package would make build scripts run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    cargo
}
