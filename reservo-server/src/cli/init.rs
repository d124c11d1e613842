//! `reservo init`.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::Path,
};

use anyhow::{Context, Result, bail};
use jiff::tz::TimeZone;

use super::screen::say;
use crate::venue_file::VenueFile;

pub(super) fn run(place: &Path) -> Result<()> {
    let is_file = place.extension().is_some_and(|it| it == "toml");
    let path = if is_file { place.to_owned() } else { place.join(VenueFile::NAME) };
    let folder = path.parent().unwrap_or(place);
    let text =
        include_str!("init.toml").replace("ZONE", TimeZone::system().iana_name().unwrap_or("UTC"));
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    match fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} is there already, and was left as it is", path.display())
        }
        written => written.with_context(|| format!("cannot write {}", path.display()))?,
    }
    Ok(say(format_args!(
        "Wrote {0}. Edit it, and then run: reservo check --venue {0}",
        path.display()
    ))?)
}
