//! Elicitation: asking the user to fill in a form or to open a URL.

use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};
use serde_with::skip_serializing_none;

use crate::JsonObject;

/// A question for the user.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Elicit {
    /// How it is answered. None means a form.
    pub mode: Option<Mode>,
    /// What is asked, and why.
    pub message: String,
    /// The form.
    pub requested_schema: Option<FormSchema>,
    /// The page to open. What the user enters there never passes through the client.
    pub url: Option<String>,
    /// Names a URL question, on the one revision that wants a name.
    pub elicitation_id: Option<String>,
}

/// How a question is answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// In the host.
    Form,
    /// In a browser.
    Url,
}

impl Elicit {
    /// Asks the user to fill in `schema`.
    pub fn form(message: impl Into<String>, schema: FormSchema) -> Self {
        Self {
            mode: Some(Mode::Form),
            message: message.into(),
            requested_schema: Some(schema),
            ..Self::default()
        }
    }

    /// Asks the user to open `url`.
    pub fn url(message: impl Into<String>, url: impl Into<String>) -> Self {
        Self {
            mode: Some(Mode::Url),
            message: message.into(),
            url: Some(url.into()),
            ..Self::default()
        }
    }
}

/// A form: the JSON Schema of a flat object.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "object")]
#[non_exhaustive]
pub struct FormSchema {
    /// The fields by name, in the order in which to show them.
    #[serde(with = "in_order")]
    pub properties: Vec<(String, FormField)>,
    /// The fields that must be filled in.
    pub required: Option<Vec<String>>,
}

impl FormSchema {
    /// The fields that have a default, with it. A host shows the form filled in with these.
    pub fn defaults(&self) -> impl Iterator<Item = (&str, Value)> {
        let fields = self.properties.iter();
        fields.filter_map(|(name, field)| Some((name.as_str(), field.default.clone()?)))
    }
}

/// One field of a form. Which keywords apply depends on its kind.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FormField {
    /// What it holds.
    #[serde(rename = "type")]
    pub kind: FieldKind,
    /// Its label.
    pub title: Option<String>,
    /// What to enter.
    pub description: Option<String>,
    /// What it holds at first.
    pub default: Option<Value>,
    /// For text: `email`, `uri`, `date` or `date-time`.
    pub format: Option<String>,
    /// For text: the fewest characters.
    pub min_length: Option<u64>,
    /// For text: the most characters.
    pub max_length: Option<u64>,
    /// For a number: the least.
    pub minimum: Option<Number>,
    /// For a number: the greatest.
    pub maximum: Option<Number>,
    /// For a single choice: the values.
    #[serde(rename = "enum")]
    pub values: Option<Vec<String>>,
    /// For a single choice: a label for each value, in the older spelling.
    pub enum_names: Option<Vec<String>>,
    /// For a single choice: the values with their labels.
    pub one_of: Option<Vec<Choice>>,
    /// For multiple choice: the values, as `enum` or `anyOf`.
    pub items: Option<JsonObject>,
    /// For multiple choice: the fewest to pick.
    pub min_items: Option<u64>,
    /// For multiple choice: the most to pick.
    pub max_items: Option<u64>,
}

/// What a form field holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FieldKind {
    /// Text, or a single choice.
    String,
    /// Any number.
    Number,
    /// A whole number.
    Integer,
    /// Yes or no.
    Boolean,
    /// Multiple choice.
    Array,
}

/// A value to pick, with its label.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// What the server gets.
    #[serde(rename = "const")]
    pub value: String,
    /// What the user sees.
    pub title: String,
}

/// The user's answer.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ElicitResult {
    /// What the user did.
    pub action: Action,
    /// The form as it was filled in.
    pub content: Option<JsonObject>,
}

/// What a user can do with a question.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// Submit the form, or agree to open the URL.
    Accept,
    /// Say no.
    Decline,
    /// Dismiss it without choosing.
    Cancel,
}

impl ElicitResult {
    /// An answer with no content.
    pub fn new(action: Action) -> Self {
        Self { action, content: None }
    }

    /// A no.
    pub fn decline() -> Self {
        Self::new(Action::Decline)
    }

    /// A form that was filled in with `fields`.
    pub fn accept(
        fields: impl IntoIterator<Item = (impl Into<String>, impl Into<serde_json::Value>)>,
    ) -> Self {
        let fields = fields.into_iter().map(|(name, value)| (name.into(), value.into()));
        Self { action: Action::Accept, content: Some(fields.collect()) }
    }

    setters!(content: JsonObject);
}

/// A JSON object as a list of pairs.
mod in_order {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::{FormField, JsonObject};

    type Fields = Vec<(String, FormField)>;

    pub(super) fn serialize<S: Serializer>(fields: &Fields, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(fields.iter().map(|(name, field)| (name, field)))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Fields, D::Error> {
        let decode = |(name, field)| match serde_json::from_value(field) {
            Ok(field) => Ok((name, field)),
            Err(error) => Err(Error::custom(format_args!("field `{name}`: {error}"))),
        };
        JsonObject::deserialize(from)?.into_iter().map(decode).collect()
    }
}
