//! `cargo xtask`: builds the program `xtask`, and hands over to it. `lib.rs` says why.

use std::{
    env, io,
    process::{Command, ExitCode},
};

fn main() -> ExitCode {
    launch().unwrap_or_else(|error| {
        eprintln!("error: cannot start xtask: {error}");
        ExitCode::FAILURE
    })
}

fn launch() -> io::Result<ExitCode> {
    let built = launcher::cargo().arg("build").args(launcher::build_arguments("xtask")).status()?;
    if !built.success() {
        // Cargo has said why.
        return Ok(ExitCode::FAILURE);
    }
    // Cargo puts all programs of a profile into one folder.
    let program = env::current_exe()?.with_file_name(format!("xtask{}", env::consts::EXE_SUFFIX));
    let mut xtask = Command::new(program);
    xtask.args(env::args_os().skip(1));
    hand_over(xtask)
}

/// The command takes this process's place, so that Ctrl-C is its own to handle.
#[cfg(unix)]
fn hand_over(mut command: Command) -> io::Result<ExitCode> {
    use std::os::unix::process::CommandExt;

    Err(command.exec())
}

#[cfg(not(unix))]
fn hand_over(mut command: Command) -> io::Result<ExitCode> {
    std::process::exit(command.status()?.code().unwrap_or(1))
}
