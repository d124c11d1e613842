//! `cargo xtask dist`: an archive for people and an MCP bundle for hosts, both for this machine's platform.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs::{self, File},
    io::Write,
    path::Path,
    process::Command,
};

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use xtask::{cargo, screen::line};
use zip::{ZipWriter, write::SimpleFileOptions};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "reservo.bash"),
    ("zsh", "_reservo"),
    ("fish", "reservo.fish"),
    ("powershell", "_reservo.ps1"),
];

/// A name, its contents and its Unix mode.
type Entry = (String, Vec<u8>, u32);

pub(crate) fn run(profile: &str) -> Result<()> {
    let (root, reservo) =
        (cargo::root(), cargo::build(&["--locked", profile, "--package=reservo-server"])?);
    let program = format!("reservo{EXE_SUFFIX}");
    let mut common: Vec<Entry> = vec![(program.clone(), fs::read(&reservo)?, 0o755)];
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        common.push((name.to_owned(), fs::read(root.join(name))?, 0o644));
    }
    common.push(("THIRD-PARTY-NOTICES".to_owned(), crate::notices::gather()?.into(), 0o644));

    let mut for_people = Vec::new();
    for (shell, file) in COMPLETIONS {
        let script = cargo::output(Command::new(&reservo).args(["completions", shell]))?;
        for_people.push((format!("completions/{file}"), script.into(), 0o644));
    }
    let for_hosts =
        [("manifest.json".to_owned(), format!("{:#}\n", manifest(&program)).into(), 0o644)];

    let (folder, name) = (root.join("target/dist"), format!("reservo-{VERSION}-{ARCH}-{OS}"));
    fs::create_dir_all(&folder)?;
    write_archive(&folder.join(format!("{name}.tar.gz")), &name, common.iter().chain(&for_people))?;
    write_bundle(&folder.join(format!("{name}.mcpb")), common.iter().chain(&for_hosts))
}

fn manifest(program: &str) -> Value {
    let platform = match OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    json!({
        "manifest_version": "0.3",
        "name": "reservo",
        "display_name": "Reservo",
        "version": VERSION,
        "description": "Book meeting rooms from your AI assistant.",
        "author": { "name": "The Reservo project" },
        "license": env!("CARGO_PKG_LICENSE"),
        "server": {
            "type": "binary",
            "entry_point": program,
            "mcp_config": { "command": format!("${{__dirname}}/{program}"), "env": { "RESERVO_VENUE": "${user_config.venue}" } },
        },
        "user_config": {
            "venue": {
                "type": "file",
                "title": "Venue file",
                "description": "Your rooms, hours and prices. Without one, a sample venue is served.",
                "default": "",
            },
        },
        "tools_generated": true,
        "prompts_generated": true,
        "compatibility": { "platforms": [platform] },
    })
}

fn write_archive<'a>(
    file: &Path,
    top: &str,
    entries: impl Iterator<Item = &'a Entry>,
) -> Result<()> {
    let mut archive =
        tar::Builder::new(GzEncoder::new(File::create(file)?, Compression::default()));
    let now = std::time::UNIX_EPOCH.elapsed()?.as_secs();
    for (name, bytes, mode) in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(*mode);
        header.set_mtime(now);
        archive.append_data(&mut header, format!("{top}/{name}"), bytes.as_slice())?;
    }
    archive.into_inner()?.finish()?;
    line(file.display().to_string());
    Ok(())
}

fn write_bundle<'a>(file: &Path, entries: impl Iterator<Item = &'a Entry>) -> Result<()> {
    let mut bundle = ZipWriter::new(File::create(file)?);
    for (name, bytes, mode) in entries {
        bundle.start_file(name, SimpleFileOptions::default().unix_permissions(*mode))?;
        bundle.write_all(bytes)?;
    }
    bundle.finish()?;
    line(file.display().to_string());
    Ok(())
}
