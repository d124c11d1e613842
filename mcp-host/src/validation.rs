//! Checking a tool's structured result, and the user's answer to a form, against their schemas.

use std::{collections::HashMap, sync::Arc};

use jsonschema::Validator;
use mcp_protocol::{
    ListMethod,
    elicitation::{Action, Elicit, ElicitResult},
    tools::ListTools,
};
use parking_lot::Mutex;
use serde_json::{Value, json};

/// How many faults an error names.
const MAX_FAULTS: usize = 5;

/// The `outputSchema` of each tool that has been listed. It is null for a tool that has none.
#[derive(Default)]
pub(crate) struct OutputSchemas(Mutex<HashMap<String, Arc<Value>>>);

impl OutputSchemas {
    pub(crate) fn learn_from(&self, page: &Value) {
        let mut schemas = self.0.lock();
        for tool in page[ListTools::FIELD].as_array().into_iter().flatten() {
            let name = tool["name"].as_str().unwrap_or_default();
            schemas.insert(name.to_owned(), Arc::new(tool["outputSchema"].clone()));
        }
    }

    /// Judges a `result` of `tool`. None if that tool has not been listed.
    pub(crate) fn check(&self, tool: &str, result: &Value) -> Option<Result<(), String>> {
        let schema = self.0.lock().get(tool).cloned()?;
        if schema.is_null() {
            return Some(Ok(()));
        }
        match result.get("structuredContent") {
            Some(content) => Some(check(&schema, content)),
            None => Some(Err("it has no `structuredContent`".to_owned())),
        }
    }
}

/// Only a form that was accepted has anything to check.
pub(crate) fn check_answer(question: &Elicit, answer: &ElicitResult) -> Result<(), String> {
    match &question.requested_schema {
        Some(schema) if answer.action == Action::Accept => {
            check(&json!(schema), &json!(answer.content.clone().unwrap_or_default()))
        }
        _ => Ok(()),
    }
}

/// A `$ref` to anywhere outside the schema is never fetched, so it is an error.
fn check(schema: &Value, value: &Value) -> Result<(), String> {
    let options = Validator::options().should_validate_formats(true);
    let validator =
        options.build(schema).map_err(|error| format!("the schema cannot be used: {error}"))?;
    let mut faults = Vec::new();
    for error in validator.iter_errors(value).take(MAX_FAULTS) {
        // The value is left out: it may be large, or the user's own.
        let place = error.instance_path().as_str().trim_start_matches('/');
        let subject = if place.is_empty() { "it".to_owned() } else { format!("`{place}`") };
        faults.push(error.masked_with(subject).to_string());
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("; ")) }
}
