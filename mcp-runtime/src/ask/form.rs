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
    schema::{NoArguments, Schema},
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
    takes_unprompted_answer: bool,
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
        self.takes_unprompted_answer = true;
        self
    }

    fn of(message: String, schema: Result<JsonObject, String>) -> Self {
        Self { message, schema, takes_unprompted_answer: false, answer: PhantomData }
    }

    /// The schema in the subset that forms allow, and whether it is a bare confirmation.
    fn fields(&self) -> Result<(FormSchema, bool), String> {
        let mut schema = self.schema.clone()?;
        let fields = schema.get_mut("properties").and_then(Value::as_object_mut);
        let Some(fields) = fields.filter(|fields| !fields.is_empty()) else {
            let field = json!({ "type": "boolean", "title": "Yes, go ahead" });
            let form = json!({ "properties": { CONFIRM: field }, "required": [CONFIRM] });
            return serde_json::from_value(form).map(|it| (it, true)).map_err(|it| it.to_string());
        };
        for (name, field) in
            fields.iter_mut().filter_map(|(name, it)| Some((name, it.as_object_mut()?)))
        {
            if field.get("format").is_some_and(|it| FORMATS.iter().all(|(known, _)| it != known)) {
                field.shift_remove("format");
            }
            if let Some(Value::Object(items)) = field.get_mut("items") {
                if let Some(choices) = items.shift_remove("oneOf") {
                    items.insert("anyOf".to_owned(), choices);
                }
                if !items.contains_key("anyOf") && !items.contains_key("enum") {
                    return Err(format!("the list `{name}` must be a list of an enum"));
                }
            }
        }
        serde_json::from_value(schema.into()).map(|it| (it, false)).map_err(|it| it.to_string())
    }
}

impl<T: DeserializeOwned> sealed::Question for Form<T> {
    type Read = Answer<T>;

    fn request(&self) -> Result<InputRequest, Error> {
        let (form, _) =
            self.fields().map_err(|why| Error::internal(format_args!("not a form: {why}")))?;
        Ok(InputRequest::Elicit(Elicit::form(&self.message, form)))
    }

    fn read(&self, answer: &Value) -> Result<Answer<T>, String> {
        let (form, is_confirmation) = self.fields()?;
        user_answer(answer, |mut content| {
            content.retain(|name, _| form.properties.iter().any(|(field, _)| field == name));
            // Some hosts accept a form that they never showed, with nothing filled in.
            let is_blank = |value: &Value| value.is_null() || value == "";
            if is_confirmation && content.get(CONFIRM).is_none_or(is_blank) {
                return Ok(Answer::Declined);
            }
            let mut content: JsonObject = rules(&form)?.fit(content.into(), &[])?;
            if is_confirmation && content.shift_remove(CONFIRM) != Some(true.into()) {
                return Ok(Answer::Declined);
            }
            crate::schema::into_type(content.into()).map(Answer::Accepted)
        })
    }

    fn takes_unprompted_answer(&self) -> bool {
        self.takes_unprompted_answer
    }
}

/// What an answer to `form` is checked against.
fn rules(form: &FormSchema) -> Result<Schema, String> {
    let mut schema = json!(form);
    for (name, field) in &form.properties {
        if let Some((_, pattern)) =
            FORMATS.iter().find(|(it, _)| field.format.as_deref() == Some(it))
        {
            schema["properties"][name]["pattern"] = (*pattern).into();
        }
    }
    Schema::checked_here(schema).map_err(|error| error.to_string())
}
