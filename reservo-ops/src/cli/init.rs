//! `reservo init`: writes a commented venue file to start from.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
};

use anyhow::{Context, Result, bail};
use jiff::tz::TimeZone;

use super::screen::print_line;
use crate::venue_file::VenueFile;

const TEMPLATE: &str = include_str!("init.toml");

pub(super) fn run(place: &Path) -> Result<()> {
    let is_file = place.extension().is_some_and(|extension| extension == "toml");
    let path = if is_file { place.to_owned() } else { place.join(VenueFile::NAME) };
    let folder = path.parent().unwrap_or(place);
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;

    let zone = TimeZone::system();
    let text = TEMPLATE.replace("ZONE", zone.iana_name().unwrap_or("UTC"));
    let name = path.display();
    match write_new(&path, &text) {
        Ok(()) => {
            print_line(format!("Wrote {name}. Edit it, and then run: reservo check --venue {name}"))
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{name} is there already, and was left as it is")
        }
        Err(error) => Err(error).context(format!("cannot write {name}")),
    }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes())
}
