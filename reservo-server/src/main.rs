//! The `reservo` program: the composition, with the commands that run a venue around it.

fn main() -> std::process::ExitCode {
    reservo_ops::run(reservo_server::compose)
}
