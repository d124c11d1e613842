//! `cargo xtask new-primitive`: a new crate under `extensions/`, from `xtask/templates/primitive`.
//!
//! The workspace takes in every folder of `extensions/`, so nothing that exists is edited.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};
use xtask::{cargo, screen::line};

/// A file of the new crate. Both its path and its text may have placeholders, such as `@name@`.
struct Template {
    path: &'static str,
    text: &'static str,
}

macro_rules! template {
    ($path:literal) => {
        Template {
            path: $path,
            text: include_str!(concat!("../templates/primitive/", $path, ".in")),
        }
    };
}

const TEMPLATES: [Template; 10] = [
    template!("Cargo.toml"),
    template!("README.md"),
    template!("src/lib.rs"),
    template!("src/wire.rs"),
    template!("src/methods.rs"),
    template!("src/handler.rs"),
    template!("src/entry.rs"),
    template!("src/registry.rs"),
    template!("examples/@snake@_server.rs"),
    template!("tests/serving.rs"),
];

/// A shell command that sends the new primitive's method to its example.
const TRY_IT: &str = "echo 'send @name@/get name=hello arguments.who=Ana' | \
    cargo xtask explore -- cargo run -q -p mcp-@name@ --example @snake@_server";

const MAX_NAME_LENGTH: usize = 32;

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

/// Names from Rust's prelude that the templates' macros expand to, and so must not be shadowed.
const PRELUDE: [&str; 6] = ["Err", "Fn", "Future", "None", "Sized", "Some"];

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub(crate) enum Decider {
    Model,
    Application,
    User,
}

pub(crate) fn run(name: &str, singular: Option<&str>, decider: Decider) -> Result<()> {
    let name = name.strip_prefix("mcp-").unwrap_or(name);
    check_spelling(name)?;
    if let Some(singular) = singular {
        check_spelling(singular)?;
    }
    let package = format!("mcp-{name}");
    let folder = cargo::root().join("extensions").join(&package);
    let is_taken =
        RESERVED.contains(&name) || folder.exists() || cargo::root().join(&package).exists();
    ensure!(!is_taken, "the name `{name}` is taken; choose another");

    let singular = singular.map_or_else(|| singular_of(name), str::to_owned);
    let placeholders = Placeholders::new(name, &singular, decider);
    if let Err(error) = write_crate(&folder, &placeholders) {
        // Half a crate would break the whole workspace.
        let _ = fs::remove_dir_all(&folder);
        return Err(error);
    }
    line(format!("Wrote extensions/{package}."));
    line(format!("One of them is called `{singular}`; --singular gives another word."));
    line("Send it a request, or leave out the `echo` to type your own:");
    line(format!("\n    {}\n", placeholders.fill(TRY_IT)));
    line(format!("Then try `cargo test --package {package}`, and read docs/extending.md."));
    Ok(())
}

fn check_spelling(name: &str) -> Result<()> {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_lowercase())
            && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    ensure!(
        name.len() <= MAX_NAME_LENGTH && name.split('-').all(is_word),
        "a name is up to {MAX_NAME_LENGTH} characters: lower-case words joined by hyphens, \
         such as `style-guides`"
    );
    Ok(())
}

fn write_crate(folder: &Path, placeholders: &Placeholders) -> Result<()> {
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--edition", "2024"]);
    for template in &TEMPLATES {
        let path = folder.join(placeholders.fill(template.path));
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, placeholders.fill(template.text))?;
        if template.path.ends_with(".rs") {
            rustfmt.arg(path);
        }
    }
    // Where lines break depends on the name. Without rustfmt the code is merely untidy.
    let _ = rustfmt.output();
    Ok(())
}

/// By the regular rules of English. A name that is no plural stays as it is.
fn singular_of(name: &str) -> String {
    // The first that matches applies.
    const ENDINGS: [(&str, &str); 15] = [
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
        ("s", ""),
    ];
    for (plural_ending, singular_ending) in ENDINGS {
        if let Some(stem) = name.strip_suffix(plural_ending) {
            let singular = format!("{stem}{singular_ending}");
            let is_plausible = singular.len() > 2 && !singular.ends_with('-');
            return if is_plausible { singular } else { name.to_owned() };
        }
    }
    name.to_owned()
}

/// Each placeholder of the templates, and what replaces it.
struct Placeholders {
    values: [(&'static str, String); 9],
}

impl Placeholders {
    fn new(name: &str, singular: &str, decider: Decider) -> Self {
        let decider = format!("{decider:?}");
        // The names of the handler's trait and of the registry, which must differ.
        let mut one = camel_case(singular);
        let mut many = if singular == name { format!("{one}Registry") } else { camel_case(name) };
        let type_names = [one.clone(), many.clone(), format!("List{many}"), format!("Get{one}")];
        if type_names.iter().any(|type_name| is_in_use(type_name, &decider)) {
            many = format!("{one}Items");
            one = format!("{one}Item");
        }
        let values = [
            // It comes first, since it has placeholders of its own.
            ("@try@", TRY_IT.to_owned()),
            ("@name@", name.to_owned()),
            ("@snake@", name.replace('-', "_")),
            ("@word@", singular.replace('-', " ")),
            ("@words@", name.replace('-', " ")),
            ("@One@", one),
            ("@Many@", many),
            ("@decider@", decider.to_lowercase()),
            ("@Decider@", decider),
        ];
        Self { values }
    }

    fn fill(&self, template: &str) -> String {
        let mut text = template.to_owned();
        for (placeholder, value) in &self.values {
            text = text.replace(placeholder, value);
        }
        text
    }
}

fn camel_case(hyphenated: &str) -> String {
    let capitalize = |word: &str| word[..1].to_uppercase() + &word[1..];
    hyphenated.split('-').map(capitalize).collect()
}

/// Whether the generated code would already mean something else by `type_name`.
fn is_in_use(type_name: &str, decider: &str) -> bool {
    let is_separator = |c: char| !c.is_alphanumeric() && c != '@';
    let mut words = TEMPLATES.iter().flat_map(|template| template.text.split(is_separator));
    PRELUDE.contains(&type_name)
        || type_name.eq_ignore_ascii_case(decider)
        || words.any(|word| word == type_name)
}
