//! The example that mounts a fourth primitive on Reservo from outside, run as a program.
#![allow(clippy::unwrap_used)]

use std::process::Command;

use mcp_bulletins::{EXTENSION, ListBulletins};
use mcp_host::{Host, Implementation, Revision, Seats};
use mcp_protocol::Empty;
use tempfile::TempDir;
use xtask::cargo::{self, Pinned};

struct Example {
    program: Pinned,
    folder: TempDir,
}

impl Example {
    fn new() -> Self {
        // With `--workspace` it has the features of `cargo test --workspace`, which has built it.
        let program = Pinned::build(&["--workspace", "--example", "on_reservo"]).unwrap();
        Self { program, folder: tempfile::tempdir().unwrap() }
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(self.program.path());
        command.current_dir(self.folder.path()).env_remove("RESERVO_MEMBER");
        command.args(["--venue", ".", "--db", "reservo.db"]).args(arguments.split(' '));
        command
    }
}

#[tokio::test]
async fn it_has_reservo_s_commands_and_serves_bulletins_beside_the_three() {
    let example = Example::new();
    cargo::output(&mut example.command("init")).unwrap();
    cargo::output(&mut example.command("member add ana@example.com")).unwrap();
    let checked = cargo::output(&mut example.command("check")).unwrap();
    assert!(checked.contains("is sound"), "{checked}");

    for &revision in Revision::ALL {
        let builder = Host::builder(Implementation::new("kiosk", "1")).revision(revision);
        let host = builder.spawn(example.command("--member ana@example.com")).await.unwrap();
        assert!(host.capabilities().extension(EXTENSION).is_some());

        let Seats { model, application, user } = host.seats();
        let venue = model.call_tool("get_venue", serde_json::json!({})).await.unwrap();
        assert_eq!(venue.data().unwrap()["member"], "ana@example.com");
        let resources = application.resources().await.unwrap();
        assert!(resources.iter().any(|resource| resource.name == "cancellation-policy"));
        assert_eq!(user.prompts().await.unwrap()[0].name, "plan_booking");
        let listed = application.send(ListBulletins, Empty {}).await.unwrap();
        assert_eq!(listed.bulletins, ["Welcome to My venue."]);
    }
}

#[test]
fn the_docs_show_it_as_it_is() {
    let source = include_str!("../../extensions/mcp-bulletins/examples/on_reservo.rs");
    let code = &source[source.find("use ").unwrap()..];
    assert!(include_str!("../../docs/extending.md").contains(code));
}
