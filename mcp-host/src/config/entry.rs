//! One server's entry in `mcpServers`: a program to start, or a URL.

use std::process::Command;

use serde_json::Value;

use super::variables::expand;
use crate::{builder::HostBuilder, error::Error, host::Host};

/// Most hosts write `url`. The others are those of Gemini CLI and Windsurf.
const URL_KEYS: [&str; 3] = ["url", "httpUrl", "serverUrl"];

pub(super) fn is_disabled(entry: &Value) -> bool {
    let flag = |key| Entry(entry).get(key).and_then(Value::as_bool);
    flag("disabled") == Some(true) || flag("enabled") == Some(false)
}

pub(super) async fn connect(mut builder: HostBuilder, entry: Value) -> Result<Host, Error> {
    let entry = Entry(&entry);
    if entry.text("type")?.is_some_and(|kind| kind.eq_ignore_ascii_case("sse")) {
        return Err(fault("its `type` is the deprecated HTTP+SSE, which this host lacks"));
    }
    match (entry.text("command")?, entry.url()?) {
        (Some(program), None) => builder.spawn(entry.command(&program)?).await,
        (None, Some(url)) => {
            for (name, value) in entry.table("headers")? {
                builder = builder.header(name, value);
            }
            builder.http(&url).await
        }
        (Some(_), Some(_)) => Err(fault("it has both a `command` and a `url`; keep one")),
        (None, None) => Err(fault("it needs a `command` or a `url`")),
    }
}

/// Members that this host has no use for are passed over.
struct Entry<'a>(&'a Value);

impl Entry<'_> {
    fn command(&self, program: &str) -> Result<Command, Error> {
        let mut command = Command::new(program);
        let environment = self.table("env")?;
        // A program such as mcp-remote fills these in itself, which keeps a secret out of `ps`.
        let own_variables = Vec::from_iter(environment.iter().map(|(name, _)| name.as_str()));
        command.args(self.list("args", &own_variables)?).envs(environment);
        if self.get("envFile").is_some() {
            return Err(fault("this host reads no `envFile`; put its variables into `env`"));
        }
        if let Some(folder) = self.text("cwd")? {
            command.current_dir(folder);
        }
        Ok(command)
    }

    fn url(&self) -> Result<Option<String>, Error> {
        URL_KEYS.iter().find_map(|key| self.text(key).transpose()).transpose()
    }

    /// In any letter case. One that is null or empty is as good as none.
    fn get(&self, key: &str) -> Option<&Value> {
        let mut members = self.0.as_object()?.iter();
        let (_, value) = members.find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        (!value.is_null() && value != "").then_some(value)
    }

    fn text(&self, key: &str) -> Result<Option<String>, Error> {
        self.get(key).map(|value| text_of(key, value, &[])).transpose()
    }

    fn list(&self, key: &str, left_alone: &[&str]) -> Result<Vec<String>, Error> {
        match self.get(key) {
            None => Ok(Vec::new()),
            Some(Value::Array(items)) => {
                items.iter().map(|item| text_of(key, item, left_alone)).collect()
            }
            Some(_) => {
                Err(fault(format!(r#"`{key}` must be a list, such as ["--flag", "value"]"#)))
            }
        }
    }

    fn table(&self, key: &str) -> Result<Vec<(String, String)>, Error> {
        let Some(value) = self.get(key) else { return Ok(Vec::new()) };
        let Some(members) = value.as_object() else {
            return Err(fault(format!(
                r#"`{key}` must be an object, such as {{"NAME": "value"}}"#
            )));
        };
        let mut pairs = Vec::new();
        for (name, value) in members.iter().filter(|(_, value)| !value.is_null()) {
            pairs.push((name.clone(), text_of(key, value, &[])?));
        }
        Ok(pairs)
    }
}

/// People write a port or a switch without quotes. The error has no value, which may be a secret.
fn text_of(key: &str, value: &Value, left_alone: &[&str]) -> Result<String, Error> {
    match value {
        Value::String(text) => {
            expand(text, left_alone).map_err(|why| fault(format!("in `{key}`, {why}")))
        }
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => Err(fault(format!("`{key}` has something else where a text belongs"))),
    }
}

fn fault(why: impl Into<String>) -> Error {
    Error::Config(why.into())
}
