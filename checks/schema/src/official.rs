//! One revision's official schema.

use std::{collections::HashMap, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use jsonschema::Validator;
use serde_json::{Value, json};

pub(crate) struct Schema {
    document: Value,
    compiled: HashMap<String, Validator>,
}

impl Schema {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let mut schema = Self { document: serde_json::from_str(&text)?, compiled: HashMap::new() };
        ensure!(
            schema.check("CallToolResult", &json!({ "content": null })).is_err(),
            "the schema accepts anything"
        );
        Ok(schema)
    }

    /// Checks `value` against the type `name`.
    pub(crate) fn check(&mut self, name: &str, value: &Value) -> Result<()> {
        if !self.compiled.contains_key(name) {
            let types = if self.document.get("$defs").is_some() { "$defs" } else { "definitions" };
            let mut document = self.document.clone();
            document["allOf"] = json!([{ "$ref": format!("#/{types}/{name}") }]);
            let validator = jsonschema::options().should_validate_formats(true).build(&document);
            self.compiled
                .insert(name.to_owned(), validator.map_err(|error| anyhow!("{name}: {error}"))?);
        }
        self.compiled[name]
            .validate(value)
            .map_err(|error| anyhow!("not a valid {name}: {error}\n{value}"))
    }
}
