//! Compares two versions of the commands and their arguments.

use crate::help::{self, Argument, Arguments, Takes};

pub(crate) fn losses(old_help: &str, new_help: &str) -> Vec<String> {
    let new_commands = help::parse(new_help);
    let mut losses = Vec::new();
    for (command, old) in help::parse(old_help) {
        match new_commands.get(&command) {
            Some(new) => losses.extend(command_losses(&command, &old, new)),
            None => losses.push(format!("{command}: is gone")),
        }
    }
    losses
}

fn command_losses(command: &str, old: &Arguments, new: &Arguments) -> Vec<String> {
    let mut losses = Vec::new();
    for (name, old_argument) in old {
        let path = format!("{command}: {name}");
        match new.get(name) {
            Some(new_argument) => losses.extend(argument_losses(&path, old_argument, new_argument)),
            None => losses.push(format!("{path} is gone")),
        }
    }
    for (name, new_argument) in new {
        let was_required = old.get(name).is_some_and(|old| old.required);
        if new_argument.required && !was_required {
            losses.push(format!("{command}: {name} is now required"));
        }
    }
    losses
}

fn argument_losses(path: &str, old: &Argument, new: &Argument) -> Vec<String> {
    let mut losses = Vec::new();
    if let Some(short) = &old.short
        && new.short != old.short
    {
        losses.push(format!("{path} lost the short flag {short}"));
    }
    if let Some(env) = &old.env
        && new.env != old.env
    {
        losses.push(format!("{path} lost the variable {env}"));
    }
    if let Some(default) = &old.default
        && new.default.as_deref().map(literals) != Some(literals(default))
    {
        losses.push(format!("{path} lost the default {default}"));
    }
    let gained_optional_value = old.takes == Takes::NoValue && new.takes == Takes::OptionalValue;
    if new.takes != old.takes && !gained_optional_value {
        losses.push(format!("{path} went from {:?} to {:?}", old.takes, new.takes));
    }
    for value in &old.possible_values {
        if !new.possible_values.contains(value) {
            losses.push(format!("{path} lost the value {value}"));
        }
    }
    let took_any_value = old.possible_values.is_empty() && !gained_optional_value;
    if took_any_value && !new.possible_values.is_empty() {
        losses.push(format!("{path} now takes only {}", new.possible_values.join(", ")));
    }
    losses
}

/// The parts of a default that are not wording. A single word is the value itself. In a phrase,
/// such as "600 with a token", they are the numbers, the paths and the words in backticks.
fn literals(default: &str) -> Vec<&str> {
    if !default.contains(' ') {
        return vec![default];
    }
    let is_literal = |word: &&str| word.contains(['/', '`']) || word.contains(char::is_numeric);
    default.split([' ', ',']).filter(is_literal).collect()
}

mod tests {
    use super::*;

    const HELP: &str = "\
$ reservo export --help
Write the bookings

Usage: reservo export [OPTIONS] --format <FORMAT> [FILE] [COMMAND]

Arguments:
  [FILE]  Where to write [default: .]

Options:
      --format <FORMAT>  The kind of file [possible values: csv, ics]
      --month <MONTH>    Only this month [env: RESERVO_MONTH=]
      --rows <N>         How many [default: 600 with a token]
  -q, --quiet            Print nothing
";

    /// The losses when each `old` in the help becomes `new`.
    fn losses_after(old: &str, new: &str) -> Vec<String> {
        assert!(HELP.contains(old), "the help has no `{old}`");
        losses(HELP, &HELP.replace(old, new))
    }

    #[test]
    fn each_kind_of_loss_is_reported() {
        for (old, new, loss) in [
            ("reservo export", "reservo dump", "is gone"),
            ("--month", "--period", "--month is gone"),
            ("  [FILE]  Where to write [default: .]", "", "argument 1 is gone"),
            ("-q, ", "    ", "--quiet lost the short flag -q"),
            ("RESERVO_MONTH", "MONTH", "--month lost the variable RESERVO_MONTH"),
            ("[default: .]", "[default: out]", "argument 1 lost the default ."),
            ("[default: .]", "", "argument 1 lost the default ."),
            ("600 with", "60 with", "--rows lost the default 600 with a token"),
            ("csv, ics", "csv", "--format lost the value ics"),
            ("this month", "[possible values: may]", "--month now takes only may"),
            ("--quiet", "--quiet <LEVEL>", "--quiet went from NoValue to Value"),
            ("--month <MONTH>", "--month", "--month went from Value to NoValue"),
            ("[OPTIONS]", "[OPTIONS] --month <MONTH>", "--month is now required"),
            ("[FILE]", "<FILE>", "argument 1 is now required"),
            ("[COMMAND]", "<COMMAND>", "a subcommand is now required"),
            ("\n\nOptions:", "\n  <ROOM>  Which\n\nOptions:", "argument 2 is now required"),
        ] {
            assert_eq!(losses_after(old, new), [format!("reservo export: {loss}")]);
        }
    }

    #[test]
    fn wording_layout_and_additions_are_accepted() {
        for (old, new) in [
            ("Write the bookings", "Export them"),
            ("[FILE]", "[PATH]"),
            ("600 with a token", "600 for each member"),
            ("    Only this month [env", "\n          Only this month\n\n          [env"),
            ("csv, ics", "csv, json, ics"),
            ("    --month", "-m, --month"),
            ("How many", "How many [env: RESERVO_ROWS=]"),
            ("--format <FORMAT> [FILE]", "[FILE]"),
            ("--quiet ", "--quiet[=<QUIET>]  [possible values: true, false]"),
            ("Options:", "Options:\n      --room <ROOM>  Only this room"),
            ("nothing\n", "nothing\n\n$ reservo hold --help\nUsage: reservo hold <COMMAND>\n"),
        ] {
            assert_eq!(losses_after(old, new), [""; 0], "after `{old}` became `{new}`");
        }
    }
}
