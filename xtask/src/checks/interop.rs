//! `cargo xtask interop`: the official clients against `reservo`, and `mcp-host` against an official server.

use std::{ffi::OsString, process::Command};

use anyhow::{Context, Result};

use super::toolchains;
use xtask::{
    cargo::{self, Listening},
    screen::line,
    site::{Morning, Site},
};

const BOTH_ERAS: &[&str] = &["handshake", "stateless"];

pub(crate) fn run() -> Result<()> {
    let folder = cargo::root().join("checks/interop");
    toolchains::npm_install(&folder.join("typescript"))?;
    let python = toolchains::python()?;
    let rmcp = cargo::build(&[
        "--locked",
        "--manifest-path=checks/interop/rust/Cargo.toml",
        "--target-dir=target/peers",
    ])?;
    let script = |program: &dyn AsRef<std::ffi::OsStr>, file: &str| {
        vec![program.as_ref().to_owned(), folder.join(file).into()]
    };
    let clients: [(&str, Vec<OsString>, &[&str]); 4] = [
        ("Python", script(&python, "python/client.py"), BOTH_ERAS),
        ("TypeScript", script(&"node", "typescript/client.ts"), BOTH_ERAS),
        ("TypeScript 1.x", script(&"node", "typescript/client-v1.ts"), &BOTH_ERAS[..1]),
        ("Rust", vec![rmcp.into()], BOTH_ERAS),
    ];

    // Each client cancels what it books, so they can follow one another on one database.
    let (site, morning) = (Site::new()?, Morning::now());
    let mut serve = site.command(site.reservo());
    let server = Listening::start(serve.env("TZ", &morning.zone).args([
        "serve",
        "--http",
        "127.0.0.1:0",
        "--no-auth",
    ]))?;
    for (name, command, eras) in &clients {
        for era in *eras {
            for (transport, target) in
                [("stdio", site.reservo().as_os_str()), ("HTTP", server.url().as_ref())]
            {
                let what = format!("{name} client, {era} era, {transport}");
                let mut client = site.command(&command[0]);
                client
                    .args(&command[1..])
                    .arg(era)
                    .arg(target)
                    .arg(&morning.soon)
                    .env("TZ", &morning.zone);
                cargo::run(&mut client).with_context(|| what.clone())?;
                line(format!("ok  {what}"));
            }
        }
    }

    let (empty, script) = (Site::new()?, folder.join("typescript/sign-in.ts"));
    cargo::run(
        empty
            .command("node")
            .arg(script)
            .arg(empty.reservo())
            .arg(&morning.soon)
            .env("TZ", &morning.zone),
    )?;
    line(
        "ok  TypeScript client signs in through oidc-provider, both eras, across a rotation of keys",
    );

    let (host, peer) = (cargo::build(&["--package", "together"])?, folder.join("python/server.py"));
    cargo::run(Command::new(&host).arg(&python).arg(&peer))?;
    line("ok  mcp-host on a Python server, both eras, stdio");
    let peer = Listening::start(Command::new(&python).arg(&peer).arg("--http"))?;
    cargo::run(Command::new(&host).arg(peer.url()))?;
    line("ok  mcp-host on a Python server, both eras, HTTP");
    Ok(())
}
