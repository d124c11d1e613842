//! `reservo member import`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use reservo_core::{Columns, Desk, Imported};

use super::{
    paths,
    screen::{progress, say},
};
use crate::venue_file::read_text;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The CSV file
    file: PathBuf,
    /// The column of e-mail addresses, if several hold some
    #[arg(long, value_name = "HEADING")]
    email_column: Option<String>,
    /// The column of names. Given more than once, the cells are joined
    #[arg(long, value_name = "HEADING")]
    name_column: Vec<String>,
    /// The column of tiers
    #[arg(long, value_name = "HEADING")]
    tier_column: Option<String>,
    /// The column that says yes for an operator
    #[arg(long, value_name = "HEADING")]
    operator_column: Option<String>,
}

pub(super) fn run(desk: &Desk<'_>, options: Options) -> Result<()> {
    let mut columns = Columns::default();
    columns.email = options.email_column;
    columns.name = options.name_column;
    columns.tier = options.tier_column;
    columns.operator = options.operator_column;

    let bar = progress("Reading");
    let file = paths::expand(&options.file)?;
    let (text, encoding) = read_text(&file)?;
    let show_progress = |done, all| bar.set_message(format!("Importing {done} of {all}"));
    let imported = desk.import_members_from(&text, &columns, show_progress);
    drop(bar);
    let imported = imported.with_context(|| file.display().to_string())?;

    let Imported { added, updated, unchanged, .. } = imported;
    say(format_args!("{added} added, {updated} updated, {unchanged} unchanged."))?;
    say_columns(&imported)?;
    if encoding != "UTF-8" {
        say_encoding(encoding, &imported)?;
    }
    for warning in &imported.warnings {
        say(format_args!("Warning: {warning}"))?;
    }
    Ok(())
}

fn say_columns(imported: &Imported) -> Result<()> {
    let used = imported
        .used_columns
        .iter()
        .map(|(heading, detail)| format!("\"{heading}\" for the {detail}"));
    say(format_args!("Columns that were read: {}.", used.collect::<Vec<_>>().join(", ")))?;
    if !imported.ignored_columns.is_empty() {
        say(format_args!("Columns that were not used: {}.", imported.ignored_columns.join(", ")))?;
    }
    Ok(())
}

/// An older encoding is only guessed, and a name with an accent shows at a glance whether the guess was right.
fn say_encoding(encoding: &str, imported: &Imported) -> Result<()> {
    let mut names = imported.members.iter().map(|member| &member.name);
    let Some(name) = names.find(|name| !name.is_ascii()) else {
        return Ok(say(format_args!("The file was read as {encoding}."))?);
    };
    Ok(say(format_args!(
        "The file was read as {encoding}, which gives the name {name}. If that is wrong, save it as CSV UTF-8 and import it again."
    ))?)
}
