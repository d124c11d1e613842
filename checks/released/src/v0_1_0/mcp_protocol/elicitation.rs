//! `mcp_protocol::elicitation`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Downgrade, JsonObject,
    elicitation::{Action, Choice, Elicit, ElicitResult, FieldKind, FormField, FormSchema, Mode},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Number, Value};

fn elicit() {
    implements!(Elicit: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(Elicit: Downgrade);
    implements!(Elicit: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Elicit) {
        let _: Option<Mode> = value.mode;
        let _: String = value.message;
        let _: Option<FormSchema> = value.requested_schema;
        let _: Option<String> = value.url;
        let _: Option<String> = value.elicitation_id;
    }

    fn form(message: impl Into<String>, schema: FormSchema) -> Elicit {
        Elicit::form(message, schema)
    }

    fn url(message: impl Into<String>, url: impl Into<String>) -> Elicit {
        Elicit::url(message, url)
    }
}

fn mode() {
    implements!(Mode: Debug + Clone + Copy + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Mode: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Mode = Mode::Form;
    let _: Mode = Mode::Url;
}

fn form_schema() {
    implements!(FormSchema: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(FormSchema: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: FormSchema) {
        let _: Vec<(String, FormField)> = value.properties;
        let _: Option<Vec<String>> = value.required;
    }
}

fn form_field() {
    implements!(FormField: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(FormField: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: FormField) {
        let _: FieldKind = value.kind;
        let _: Option<String> = value.title;
        let _: Option<String> = value.description;
        let _: Option<Value> = value.default;
        let _: Option<String> = value.format;
        let _: Option<u64> = value.min_length;
        let _: Option<u64> = value.max_length;
        let _: Option<Number> = value.minimum;
        let _: Option<Number> = value.maximum;
        let _: Option<Vec<String>> = value.values;
        let _: Option<Vec<String>> = value.enum_names;
        let _: Option<Vec<Choice>> = value.one_of;
        let _: Option<JsonObject> = value.items;
        let _: Option<u64> = value.min_items;
        let _: Option<u64> = value.max_items;
    }
}

fn field_kind() {
    implements!(FieldKind: Debug + Clone + Copy + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(FieldKind: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: FieldKind = FieldKind::String;
    let _: FieldKind = FieldKind::Number;
    let _: FieldKind = FieldKind::Integer;
    let _: FieldKind = FieldKind::Boolean;
    let _: FieldKind = FieldKind::Array;
}

fn choice() {
    implements!(Choice: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Choice: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Choice) {
        let _: String = value.value;
        let _: String = value.title;
    }
}

fn elicit_result() {
    implements!(ElicitResult: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(ElicitResult: Downgrade);
    implements!(ElicitResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Action) -> ElicitResult = ElicitResult::new;
    let _: fn() -> ElicitResult = ElicitResult::decline;

    fn fields(value: ElicitResult) {
        let _: Action = value.action;
        let _: Option<JsonObject> = value.content;
    }

    fn accept(
        fields: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>,
    ) -> ElicitResult {
        ElicitResult::accept(fields)
    }

    fn content(this: ElicitResult, content: impl Into<JsonObject>) -> ElicitResult {
        ElicitResult::content(this, content)
    }
}

fn action() {
    implements!(Action: Debug + Clone + Copy + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Action: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Action = Action::Accept;
    let _: Action = Action::Decline;
    let _: Action = Action::Cancel;

    fn exhaustive(value: Action) {
        match value {
            Action::Accept => {}
            Action::Decline => {}
            Action::Cancel => {}
        }
    }
}
