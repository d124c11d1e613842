//! `cargo xtask new-primitive`: a new crate under `extensions/`, from `xtask/templates/primitive`.
//!
//! The workspace takes in every folder of `extensions/`, so nothing that exists is edited.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};
use xtask::{cargo, screen::line};

macro_rules! templates {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../templates/primitive/", $path, ".in")))),*] };
}

const TEMPLATES: [(&str, &str); 9] = templates!(
    "Cargo.toml",
    "README.md",
    "src/lib.rs",
    "src/wire.rs",
    "src/handler.rs",
    "src/entry.rs",
    "src/registry.rs",
    "examples/@snake@_server.rs",
    "tests/serving.rs"
);

/// The spec's own methods start with these.
const RESERVED: [&str; 10] = [
    "completion",
    "elicitation",
    "logging",
    "notifications",
    "roots",
    "rpc",
    "sampling",
    "server",
    "subscriptions",
    "tasks",
];

/// Names that the generated code relies on without spelling them.
const PRELUDE: [&str; 6] = ["Err", "Fn", "Future", "None", "Sized", "Some"];

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub(crate) enum Decider {
    Model,
    Application,
    User,
}

pub(crate) fn run(name: &str, singular: Option<&str>, decider: Decider) -> Result<()> {
    let name = name.strip_prefix("mcp-").unwrap_or(name);
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_lowercase())
            && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    ensure!(
        [name]
            .into_iter()
            .chain(singular)
            .all(|name| name.len() <= 32 && name.split('-').all(is_word)),
        "a name is up to 32 characters: lower-case words joined by hyphens, such as `style-guides`"
    );
    let folder = cargo::root().join(format!("extensions/mcp-{name}"));
    let is_taken = RESERVED.contains(&name)
        || folder.exists()
        || cargo::root().join(format!("mcp-{name}")).exists();
    ensure!(!is_taken, "the name `{name}` is taken; choose another");

    let singular = singular.map_or_else(|| singular_of(name), str::to_owned);
    let replacements = replacements(name, &singular, decider);
    let fill = |text: &str| {
        replacements.iter().fold(text.to_owned(), |text, (key, value)| text.replace(key, value))
    };
    let written =
        TEMPLATES.iter().try_for_each(|(path, text)| write(&folder.join(fill(path)), &fill(text)));
    written.inspect_err(|_| drop(fs::remove_dir_all(&folder)))?;
    // Where lines break depends on the name. Without rustfmt the code is merely untidy.
    let code = TEMPLATES
        .iter()
        .filter(|(path, _)| path.ends_with(".rs"))
        .map(|(path, _)| folder.join(fill(path)));
    let _ = Command::new("rustfmt").args(["--edition", "2024"]).args(code).output();
    line(format!(
        "Wrote extensions/mcp-{name}. Try `cargo test --package mcp-{name}`, and read docs/extending.md."
    ));
    line(format!("One of them is called `{singular}`; --singular gives another word."));
    Ok(())
}

/// By the regular rules of English. A name that is no plural stays as it is.
fn singular_of(name: &str) -> String {
    const ENDINGS: [(&str, &str); 14] = [
        ("quizzes", "quiz"),
        ("caches", "cache"),
        ("movies", "movie"),
        ("cookies", "cookie"),
        ("statuses", "status"),
        ("ies", "y"),
        ("sses", "ss"),
        ("zzes", "zz"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("ss", "ss"),
        ("us", "us"),
        ("is", "is"),
    ];
    let by_ending =
        ENDINGS.iter().find_map(|(plural, one)| Some(name.strip_suffix(plural)?.to_owned() + one));
    let without_s = || name.strip_suffix('s').map(str::to_owned);
    let singular = by_ending
        .or_else(without_s)
        .filter(|singular| singular.len() > 2 && !singular.ends_with('-'));
    singular.unwrap_or_else(|| name.to_owned())
}

fn write(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, text)?;
    Ok(())
}

fn replacements(name: &str, singular: &str, decider: Decider) -> [(&'static str, String); 8] {
    let plural = if singular == name { format!("{name}-registry") } else { name.to_owned() };
    let camel = |words: &str| {
        words.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect::<String>()
    };
    let (mut one, mut many) = (camel(singular), camel(&plural));
    let in_use = |candidate: &str| {
        let mut words = TEMPLATES
            .iter()
            .flat_map(|(_, text)| text.split(|c: char| !c.is_alphanumeric() && c != '@'));
        PRELUDE.contains(&candidate)
            || words.any(|word| word == candidate)
            || candidate.eq_ignore_ascii_case(&format!("{decider:?}"))
    };
    if [one.clone(), many.clone(), format!("List{many}"), format!("Get{one}")]
        .iter()
        .any(|it| in_use(it))
    {
        (one, many) = (format!("{one}Item"), format!("{one}Items"));
    }
    [
        ("@name@", name.to_owned()),
        ("@snake@", name.replace('-', "_")),
        ("@word@", singular.replace('-', " ")),
        ("@words@", name.replace('-', " ")),
        ("@One@", one),
        ("@Many@", many),
        ("@Decider@", format!("{decider:?}")),
        ("@decider@", format!("{decider:?}").to_lowercase()),
    ]
}
