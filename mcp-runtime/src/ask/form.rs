//! Forms, from Rust types.

use std::marker::PhantomData;

use mcp_protocol::{
    JsonObject,
    elicitation::{Elicit, FormSchema},
    input::InputRequest,
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    Answer,
    question::{sealed, user_answer},
};
use crate::{
    Error,
    schema::{NoArguments, Schema, into_type},
};

/// The field that a form with no fields is given, because hosts hang on an empty one.
const CONFIRM: &str = "confirm";

/// The formats that a form may ask for, each with the least that a value of it must look like.
const FORMATS: [(&str, &str); 4] = [
    ("email", r"^[^@\s]+@[^@\s]+$"),
    ("uri", r"^[A-Za-z][A-Za-z0-9+.-]*:\S*$"),
    ("date", r"^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$"),
    ("date-time", r"^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d(:\d\d(\.\d+)?)?([Zz]|[+-]\d\d:\d\d)?$"),
];

/// Asks the user to fill in a `T`: a flat struct of strings, numbers, booleans, enums and lists of enums.
///
/// Doc comments describe the fields, and `#[serde(default)]` fills them in. Never ask for a secret this way:
/// that is what [`OpenUrl`](super::OpenUrl) is for.
#[derive(Debug, Clone)]
pub struct Form<T> {
    message: String,
    schema: Result<JsonObject, String>,
    is_answerable_in_advance: bool,
    answer: PhantomData<fn() -> T>,
}

impl<T: JsonSchema> Form<T> {
    /// A form of `T`'s fields, under `message`.
    pub fn new(message: impl Into<String>) -> Self {
        let schema = Schema::input::<T>().map(|schema| schema.json());
        Self::of(message.into(), schema.map_err(|error| error.to_string()))
    }
}

impl Form<NoArguments> {
    /// A yes or no: one box to tick, the boolean field `confirm`. Submitting it unticked or empty declines.
    pub fn confirm(message: impl Into<String>) -> Self {
        Self::new(message)
    }
}

impl<T> Form<T> {
    /// A form whose schema is written by hand. With `T` a [`JsonObject`], it can be built at run time.
    pub fn with_schema(message: impl Into<String>, schema: JsonObject) -> Self {
        Self::of(message.into(), Ok(schema))
    }

    /// Also takes an answer that a client sends along before it was asked, which saves a round trip.
    ///
    /// Such an answer is not tied to the question's wording. That suits "What is your name?", and not
    /// "Do you accept a fee of $40?".
    #[must_use]
    pub fn answerable_in_advance(mut self) -> Self {
        self.is_answerable_in_advance = true;
        self
    }

    fn of(message: String, schema: Result<JsonObject, String>) -> Self {
        Self { message, schema, is_answerable_in_advance: false, answer: PhantomData }
    }

    /// A form with no fields of its own asks for a yes or no.
    fn is_confirmation(&self) -> bool {
        let Ok(schema) = &self.schema else { return false };
        schema.get("properties").and_then(Value::as_object).is_none_or(JsonObject::is_empty)
    }

    /// The schema, in the subset that forms allow.
    fn form_schema(&self) -> Result<FormSchema, String> {
        let mut schema = Value::from(self.schema.clone()?);
        if self.is_confirmation() {
            let field = json!({ "type": "boolean", "title": "Yes, go ahead" });
            schema = json!({ "properties": { CONFIRM: field }, "required": [CONFIRM] });
        }
        for (name, field) in schema["properties"].as_object_mut().into_iter().flatten() {
            if let Value::Object(field) = field {
                restrict_field(name, field)?;
            }
        }
        serde_json::from_value(schema).map_err(|error| error.to_string())
    }
}

/// Rewrites the schema of one field into what a form allows, if that can be done.
fn restrict_field(name: &str, field: &mut JsonObject) -> Result<(), String> {
    let format = field.get("format").and_then(Value::as_str);
    if format.and_then(pattern_of).is_none() {
        field.shift_remove("format");
    }
    let Some(Value::Object(items)) = field.get_mut("items") else { return Ok(()) };
    if let Some(choices) = items.shift_remove("oneOf") {
        items.insert("anyOf".to_owned(), choices);
    }
    if !items.contains_key("anyOf") && !items.contains_key("enum") {
        return Err(format!("the list `{name}` must be a list of an enum"));
    }
    Ok(())
}

fn pattern_of(format: &str) -> Option<&'static str> {
    let (_, pattern) = FORMATS.iter().find(|(name, _)| *name == format)?;
    Some(pattern)
}

impl<T: DeserializeOwned> sealed::Question for Form<T> {
    type Read = Answer<T>;

    fn request(&self) -> Result<InputRequest, Error> {
        let form =
            self.form_schema().map_err(|why| Error::internal(format_args!("not a form: {why}")))?;
        Ok(InputRequest::Elicit(Elicit::form(&self.message, form)))
    }

    fn read(&self, answer: &Value) -> Result<Answer<T>, String> {
        let form = self.form_schema()?;
        let is_confirmation = self.is_confirmation();
        user_answer(answer, |mut content| {
            content.retain(|name, _| form.properties.iter().any(|(field, _)| field == name));
            // Some hosts accept a form that they never showed, with nothing filled in.
            let is_blank = |value: &Value| value.is_null() || value == "";
            if is_confirmation && content.get(CONFIRM).is_none_or(is_blank) {
                return Ok(Answer::Declined);
            }
            let mut content: JsonObject =
                answer_schema(&form).coerce_and_decode(content.into(), &[])?;
            if is_confirmation && content.shift_remove(CONFIRM) != Some(true.into()) {
                return Ok(Answer::Declined);
            }
            into_type(content.into()).map(Answer::Accepted)
        })
    }

    fn is_answerable_in_advance(&self) -> bool {
        self.is_answerable_in_advance
    }
}

/// What an answer to `form` is checked against.
fn answer_schema(form: &FormSchema) -> Schema {
    let mut schema = json!(form);
    for (name, field) in &form.properties {
        if let Some(pattern) = field.format.as_deref().and_then(pattern_of) {
            schema["properties"][name]["pattern"] = pattern.into();
        }
    }
    Schema::new(schema)
}
