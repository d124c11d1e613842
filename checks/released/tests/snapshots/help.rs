//! Reads commands and their arguments from the help snapshot.
//!
//! The snapshot has a line `$ reservo COMMAND --help` for each command, then what `clap` prints.

use std::collections::BTreeMap;

/// A command's arguments. A flag goes by its long name, such as `--venue`. A positional argument
/// goes by its place, such as `argument 1`, since users never type its name.
pub(crate) type Arguments = BTreeMap<String, Argument>;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Argument {
    pub(crate) required: bool,
    pub(crate) short: Option<String>,
    pub(crate) takes: Takes,
    pub(crate) env: Option<String>,
    pub(crate) default: Option<String>,
    pub(crate) possible_values: Vec<String>,
}

/// What follows a flag.
#[derive(Debug, Default, PartialEq)]
pub(crate) enum Takes {
    #[default]
    NoValue,
    OptionalValue,
    Value,
}

/// Each command by its full name, such as `reservo member add`.
pub(crate) fn parse(snapshot: &str) -> BTreeMap<String, Arguments> {
    let mut commands = BTreeMap::new();
    for page in format!("\n{snapshot}").split("\n$ ").skip(1) {
        let (name, help) = page.split_once(" --help\n").unwrap();
        commands.insert(name.to_owned(), parse_command(help));
    }
    commands
}

fn parse_command(help: &str) -> Arguments {
    let usage = help.lines().find(|line| line.starts_with("Usage: ")).unwrap();
    let usage: Vec<&str> = usage.split([' ', '<', '>', '|']).collect();
    let mut arguments = Arguments::new();
    if usage.contains(&"COMMAND") {
        arguments.insert("a subcommand".into(), Argument { required: true, ..Argument::default() });
    }
    let mut position = 0;
    for entry in entries(help) {
        let (syntax, description) = entry.split_once("  ").unwrap_or((&entry, ""));
        let mut argument = parse_description(description);
        if syntax.starts_with('-') {
            let names: Vec<&str> = syntax.split([',', ' ', '[', '=', '.']).collect();
            let long = names.iter().find(|name| name.starts_with("--")).unwrap_or(&names[0]);
            argument.required = usage.contains(long);
            argument.short = (names[0] != *long).then(|| names[0].to_owned());
            argument.takes = parse_takes(syntax);
            arguments.insert(long.to_string(), argument);
        } else {
            position += 1;
            argument.required = syntax.starts_with('<');
            arguments.insert(format!("argument {position}"), argument);
        }
    }
    arguments
}

/// The text of each flag and positional argument, with the lines that continue it.
fn entries(help: &str) -> Vec<String> {
    // A flag with no short name is indented this far. A description is indented further.
    const MAX_ENTRY_INDENT: usize = 6;

    let mut entries: Vec<String> = Vec::new();
    for line in help.lines() {
        let text = line.trim_start();
        let indent = line.len() - text.len();
        if indent > MAX_ENTRY_INDENT {
            if let Some(entry) = entries.last_mut() {
                entry.push_str(&format!("  \n{text}"));
            }
        } else if indent > 0 && text.starts_with(['-', '<', '[']) {
            entries.push(text.to_owned());
        }
    }
    entries
}

fn parse_takes(syntax: &str) -> Takes {
    if syntax.contains('[') {
        Takes::OptionalValue
    } else if syntax.contains('<') {
        Takes::Value
    } else {
        Takes::NoValue
    }
}

fn parse_description(description: &str) -> Argument {
    let env = bracketed(description, "env");
    Argument {
        env: env.map(|name| name.trim_end_matches('=').to_owned()),
        default: bracketed(description, "default").map(str::to_owned),
        possible_values: parse_possible_values(description),
        ..Argument::default()
    }
}

/// They are in brackets, or one to a line if they have descriptions.
fn parse_possible_values(description: &str) -> Vec<String> {
    if let Some(values) = bracketed(description, "possible values") {
        return values.split(", ").map(str::to_owned).collect();
    }
    let (_, list) = description.split_once("Possible values:").unwrap_or_default();
    let items = list.lines().filter_map(|line| line.strip_prefix("- "));
    items.map(|item| item.split([':', ' ']).next().unwrap().to_owned()).collect()
}

/// The `text` of `[label: text]`.
fn bracketed<'a>(description: &'a str, label: &str) -> Option<&'a str> {
    let (_, rest) = description.split_once(&format!("[{label}: "))?;
    let (text, _) = rest.split_once(']')?;
    Some(text)
}

mod tests {
    use super::*;

    #[test]
    fn every_command_and_argument_of_the_first_release_is_read() {
        let commands = parse(&crate::frozen("0.1.0", "help"));
        assert_eq!(commands.len(), 23);
        assert_eq!(commands.values().map(Arguments::len).sum::<usize>(), 130);

        let log_format = Argument {
            takes: Takes::Value,
            env: Some("RESERVO_LOG_FORMAT".into()),
            default: Some("text".into()),
            possible_values: vec!["text".into(), "json".into()],
            ..Argument::default()
        };
        assert_eq!(commands["reservo serve"]["--log-format"], log_format);
    }
}
