//! What goes into a resource: its URI, and nothing else, because the application only points at it.

pub(crate) mod template;
pub(crate) mod uri;

use mcp_protocol::JsonObject;
use mcp_runtime::{BuildError, Error, Quoted, schema::Schema};
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::template::Template;
use crate::Resource;

/// What one resource takes.
pub(crate) struct Input {
    /// None for a fixed URI.
    pub(crate) template: Option<Template>,
    schema: Schema,
    /// The variables whose fields are lists.
    lists: Vec<String>,
}

impl Input {
    /// The input of an `R` at `uri`. The variables of the URI and the fields of its type must agree.
    pub(crate) fn of<R: Resource>(uri: &str) -> Result<Self, BuildError> {
        uri::check_scheme(uri)?;
        let has_variables = uri.contains(['{', '}']);
        let template = if has_variables { Some(Template::parse(uri)?) } else { None };
        let schema = Schema::input::<R::Args>()?;

        let json = Value::from(schema.json());
        let lists = schema.properties().filter(|name| json["properties"][name]["type"] == "array");
        let lists = lists.map(str::to_owned).collect();
        let takes_any_name = json["additionalProperties"] != false;

        let input = Self { template, schema, lists };
        if !takes_any_name && let Some(name) = input.variables().find(|name| !input.has_field(name))
        {
            return Err(BuildError::new(format!("`Args` has no field for the variable `{name}`")));
        }
        if let Some(name) = input.schema.properties().find(|name| !input.has_variable(name)) {
            return Err(BuildError::new(format!("the URI has no variable for the field `{name}`")));
        }
        Ok(input)
    }

    /// The variables in `uri`, if it fits the template.
    pub(crate) fn matches(&self, uri: &str) -> Option<JsonObject> {
        if uri::could_escape(uri) {
            return None;
        }
        let is_list = |name: &str| self.lists.iter().any(|list| list == name);
        self.template.as_ref()?.matches(uri, &is_list)
    }

    /// The texts become the fields' types here: `"7"` for a `u32`, say.
    pub(crate) fn decode<A: DeserializeOwned>(&self, variables: JsonObject) -> Result<A, Error> {
        self.schema.decode_value(variables.into())
    }

    pub(crate) fn ensure_known(&self, name: &str) -> Result<(), Error> {
        if self.has_variable(name) {
            return Ok(());
        }
        let known = self.variables().collect::<Vec<_>>().join(", ");
        Err(Error::invalid_argument(format!(
            "There is no variable {}. This template has: {known}.",
            Quoted(name)
        )))
    }

    fn has_field(&self, name: &str) -> bool {
        self.schema.properties().any(|field| field == name)
    }

    fn has_variable(&self, name: &str) -> bool {
        self.variables().any(|variable| variable == name)
    }

    fn variables(&self) -> impl Iterator<Item = &str> {
        self.template.iter().flat_map(Template::variables)
    }
}
