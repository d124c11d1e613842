//! Arguments whose fields are enums, numbers or booleans. On the wire they are texts like any other.

use mcp_protocol::JsonObject;
use mcp_runtime::{BuildError, Error, schema::Schema};
use serde_json::{Value, json};

/// What is kept of a field's schema.
const RULES: [&str; 5] = ["type", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];

/// An argument that does not take just any text.
pub(super) struct TypedArgument {
    pub(super) name: String,
    /// Its place among the prompt's arguments, from 1.
    position: usize,
    /// All that it takes, if it is an enum or a boolean.
    pub(super) choices: Vec<String>,
    /// Of an object with this one argument.
    schema: Schema,
}

impl TypedArgument {
    /// None if `field` is the schema of a plain text.
    pub(super) fn of(
        name: &str,
        position: usize,
        field: &Value,
    ) -> Result<Option<Self>, BuildError> {
        let variants = variants(field);
        let choices = match field["type"].as_str() {
            Some("string") if variants.is_empty() => return Ok(None),
            Some("string" | "integer" | "number") => variants.iter().map(to_text).collect(),
            Some("boolean") => vec!["true".to_owned(), "false".to_owned()],
            _ => return Err(not_one_text(name)),
        };

        let mut rules = field.as_object().cloned().unwrap_or_default();
        rules.retain(|keyword, _| RULES.contains(&keyword.as_str()));
        if !variants.is_empty() {
            rules.insert("enum".to_owned(), variants.into());
        }
        let object = json!({ "type": "object", "properties": { name: rules }, "required": [name] });
        let schema = Schema::written(object.as_object().cloned().unwrap_or_default())?;
        Ok(Some(Self { name: name.to_owned(), position, choices, schema }))
    }

    /// The value that `text` spells. The error says what the argument takes.
    pub(super) fn parse(&self, text: &str) -> Result<Value, Error> {
        let mut object: JsonObject = self.schema.decode_value(json!({ &self.name: text }))?;
        Ok(object.remove(&self.name).unwrap_or_default())
    }

    /// Whether `text` is what a host sends that fetches a prompt once, and fills in its arguments later.
    ///
    /// `$2` stands only for the second argument. Anywhere else it is a price, and must not be dropped unseen.
    pub(super) fn is_placeholder(&self, text: &str) -> bool {
        let by_position = format!("${}", self.position);
        let by_name = ["{{", &self.name, "}}"].concat();
        text == by_position || text == by_name || text == "$ARGUMENTS"
    }
}

/// The values of an enum. Variants that have titles come as `oneOf`.
fn variants(field: &Value) -> Vec<Value> {
    if let Some(values) = field["enum"].as_array() {
        return values.clone();
    }
    let titled = field["oneOf"].as_array().into_iter().flatten();
    titled.filter_map(|variant| variant.get("const")).cloned().collect()
}

fn to_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn not_one_text(name: &str) -> BuildError {
    BuildError::new(format!(
        "an argument is one text, so `{name}` must be a `String`, a number, a `bool` \
         or an enum without fields"
    ))
}
