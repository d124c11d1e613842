//! One revision's official schema.

use std::{collections::HashMap, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use jsonschema::Validator;
use serde_json::{Value, json};

pub(crate) struct Schema {
    document: Value,
    validators: HashMap<String, Validator>,
}

impl Schema {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let document = serde_json::from_str(&text)?;
        let mut schema = Self { document, validators: HashMap::new() };
        let invalid = json!({ "content": null });
        ensure!(schema.check("CallToolResult", &invalid).is_err(), "the schema accepts anything");
        Ok(schema)
    }

    /// Checks `value` against the type `name`.
    pub(crate) fn check(&mut self, name: &str, value: &Value) -> Result<()> {
        if !self.validators.contains_key(name) {
            let validator = self.compile(name)?;
            self.validators.insert(name.to_owned(), validator);
        }
        self.validators[name]
            .validate(value)
            .map_err(|error| anyhow!("not a valid {name}: {error}\n{value}"))
    }

    fn compile(&self, name: &str) -> Result<Validator> {
        let types = if self.document.get("$defs").is_some() { "$defs" } else { "definitions" };
        let mut document = self.document.clone();
        document["allOf"] = json!([{ "$ref": format!("#/{types}/{name}") }]);
        let options = jsonschema::options().should_validate_formats(true);
        options.build(&document).map_err(|error| anyhow!("{name}: {error}"))
    }
}
