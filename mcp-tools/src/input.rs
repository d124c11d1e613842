//! What goes into a tool: typed JSON, described by a schema, because a model writes it.

use mcp_protocol::{JsonObject, headers::Mirror, jsonrpc::Raw};
use mcp_runtime::{BuildError, Error, Mirrored, schema::Schema};
use serde::de::DeserializeOwned;

use crate::Tool;

/// What hosts add to every call, and the model cannot leave out: n8n, Gemini CLI and Cursor, in that order.
pub(crate) const ADDED_BY_HOSTS: [&str; 3] = ["toolCallId", "wait_for_previous", "random_string"];

/// The arguments of one call.
pub(crate) struct Arguments<'a> {
    pub(crate) sent: Option<Raw<'a>>,
    /// Those to drop, unless the tool declares them.
    pub(crate) ignored: &'a [String],
}

pub(crate) struct Input {
    schema: Schema,
    mirrors: Vec<Mirror>,
}

impl Input {
    /// The input of `tool`: the schema `written` by hand, or if that is empty, the one of its type.
    pub(crate) fn of<T: Tool>(tool: &T, written: JsonObject) -> Result<Self, BuildError> {
        let mut schema = match written.get("type") {
            _ if written.is_empty() => Schema::input::<T::Args>()?,
            Some(kind) if kind == "object" => Schema::written(written)?,
            _ => return Err(BuildError::new(r#"its input schema must have "type": "object""#)),
        };
        for argument in schema.properties().map(str::to_owned).collect::<Vec<_>>() {
            if let Some(choices) = tool.choices(&argument) {
                schema.offer(&argument, choices);
            }
        }
        let mirrors = Mirror::find_all(&schema.json()).map_err(BuildError::new)?;
        Ok(Self { schema, mirrors })
    }

    pub(crate) fn schema(&self) -> JsonObject {
        self.schema.json()
    }

    pub(crate) fn decode<A: DeserializeOwned>(&self, arguments: Arguments<'_>) -> Result<A, Error> {
        self.schema.decode_ignoring(arguments.sent, arguments.ignored)
    }

    /// The HTTP headers that must repeat some of `arguments`.
    pub(crate) fn mirrored(&self, arguments: Option<Raw<'_>>) -> Mirrored {
        if self.mirrors.is_empty() {
            return Mirrored::default();
        }
        let arguments = arguments.and_then(|raw| raw.decode().ok()).unwrap_or_default();
        self.mirrors.iter().map(|it| (it.header().to_owned(), it.value(&arguments))).collect()
    }
}
