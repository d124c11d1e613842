//! `cargo xtask dist`: an archive for people and an MCP bundle for hosts, for this platform.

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

use crate::notices;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Each shell, and the name of its completion script.
const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "reservo.bash"),
    ("zsh", "_reservo"),
    ("fish", "reservo.fish"),
    ("powershell", "_reservo.ps1"),
];

/// A file in the archive or the bundle.
struct Entry {
    name: String,
    bytes: Vec<u8>,
    unix_mode: u32,
}

impl Entry {
    fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.to_owned(), bytes: bytes.into(), unix_mode: 0o644 }
    }

    fn executable(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.to_owned(), bytes, unix_mode: 0o755 }
    }
}

/// Prints the path of the archive, and then that of the bundle.
pub(crate) fn run(profile: &str) -> Result<()> {
    let root = cargo::root();
    let reservo = cargo::build(&["--locked", profile, "--package=reservo-server"])?;
    let program = format!("reservo{EXE_SUFFIX}");
    let common = [
        Entry::executable(&program, fs::read(&reservo)?),
        Entry::file("LICENSE-APACHE", fs::read(root.join("LICENSE-APACHE"))?),
        Entry::file("LICENSE-MIT", fs::read(root.join("LICENSE-MIT"))?),
        Entry::file("THIRD-PARTY-NOTICES", notices::gather()?),
    ];
    let completions = completion_scripts(&reservo)?;
    let manifest = Entry::file("manifest.json", format!("{:#}\n", manifest(&program)));

    let folder = root.join("target/dist");
    fs::create_dir_all(&folder)?;
    let name = format!("reservo-{VERSION}-{ARCH}-{OS}");

    let archive = folder.join(format!("{name}.tar.gz"));
    write_archive(&archive, &name, common.iter().chain(&completions))?;
    line(archive.display().to_string());

    let bundle = folder.join(format!("{name}.mcpb"));
    write_bundle(&bundle, common.iter().chain([&manifest]))?;
    line(bundle.display().to_string());
    Ok(())
}

fn completion_scripts(reservo: &Path) -> Result<Vec<Entry>> {
    let mut scripts = Vec::new();
    for (shell, file) in COMPLETIONS {
        let script = cargo::output(Command::new(reservo).args(["completions", shell]))?;
        scripts.push(Entry::file(&format!("completions/{file}"), script));
    }
    Ok(scripts)
}

fn manifest(program: &str) -> Value {
    let platform = match OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    let venue_help = "Your rooms, hours and prices. Without one, a sample venue is served.";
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
            "mcp_config": {
                "command": format!("${{__dirname}}/{program}"),
                "env": { "RESERVO_VENUE": "${user_config.venue}" },
            },
        },
        "user_config": {
            "venue": {
                "type": "file",
                "title": "Venue file",
                "description": venue_help,
                "default": "",
            },
        },
        "tools_generated": true,
        "prompts_generated": true,
        "compatibility": { "platforms": [platform] },
    })
}

fn write_archive<'a>(
    path: &Path,
    top_folder: &str,
    entries: impl Iterator<Item = &'a Entry>,
) -> Result<()> {
    let gzip = GzEncoder::new(File::create(path)?, Compression::default());
    let mut archive = tar::Builder::new(gzip);
    let now = std::time::UNIX_EPOCH.elapsed()?.as_secs();
    for Entry { name, bytes, unix_mode } in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(*unix_mode);
        header.set_mtime(now);
        archive.append_data(&mut header, format!("{top_folder}/{name}"), bytes.as_slice())?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}

fn write_bundle<'a>(path: &Path, entries: impl Iterator<Item = &'a Entry>) -> Result<()> {
    let mut bundle = ZipWriter::new(File::create(path)?);
    for Entry { name, bytes, unix_mode } in entries {
        bundle.start_file(name, SimpleFileOptions::default().unix_permissions(*unix_mode))?;
        bundle.write_all(bytes)?;
    }
    bundle.finish()?;
    Ok(())
}
