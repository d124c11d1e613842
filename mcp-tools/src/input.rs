//! What goes into a tool: typed JSON, described by a schema, because a model writes it.

use mcp_protocol::{JsonObject, jsonrpc::Raw};
use mcp_runtime::{BuildError, Error, schema::Schema};
use serde::de::DeserializeOwned;

use crate::Tool;

/// The arguments of one call.
pub(crate) struct Arguments<'a> {
    /// Their JSON, if the call has any.
    pub(crate) sent: Option<Raw<'a>>,
    /// Those to drop, unless the tool declares them.
    pub(crate) ignored: &'a [String],
}

/// What one tool takes.
pub(crate) struct Input {
    schema: Schema,
}

impl Input {
    /// The input of `tool`: the schema `written` by hand, or if that is empty, the one of its type.
    pub(crate) fn of<T: Tool>(tool: &T, written: JsonObject) -> Result<Self, BuildError> {
        let mut schema = if written.is_empty() {
            Schema::input::<T::Args>()?
        } else if written.get("type").is_some_and(|name| name == "object") {
            Schema::written(written)?
        } else {
            return Err(BuildError::new(r#"its input schema must have "type": "object""#));
        };

        let arguments: Vec<String> = schema.properties().map(str::to_owned).collect();
        for argument in arguments {
            if let Some(choices) = tool.choices(&argument) {
                schema.offer(&argument, choices);
            }
        }
        Ok(Self { schema })
    }

    pub(crate) fn schema(&self) -> JsonObject {
        self.schema.json()
    }

    /// Checks `arguments` against the schema. The error tells the model what is wrong, and what would be right.
    pub(crate) fn decode<A: DeserializeOwned>(&self, arguments: Arguments<'_>) -> Result<A, Error> {
        self.schema.decode_ignoring(arguments.sent, arguments.ignored)
    }
}
