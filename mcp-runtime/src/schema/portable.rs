//! Rewriting a derived schema into the subset that every host takes.
//!
//! What schemars writes is valid, and hosts choke on it all the same: on `$ref`, on a list of types, on
//! `"format": "uint32"`, on `true` as a schema.

use mcp_protocol::JsonObject;
use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Value, json};

use crate::BuildError;

/// The formats of the JSON Schema standard. schemars adds its own for Rust's numbers.
const STANDARD_FORMATS: &[&str] = &[
    "date",
    "date-time",
    "duration",
    "email",
    "hostname",
    "ipv4",
    "ipv6",
    "regex",
    "time",
    "uri",
    "uri-reference",
    "uuid",
];

const COMBINATORS: [&str; 3] = ["anyOf", "oneOf", "allOf"];

pub(super) fn input<T: JsonSchema>() -> Result<Value, BuildError> {
    let mut schema = derive::<T>(SchemaSettings::draft2020_12().for_deserialize(), true)?;
    if schema["type"] == "object" && schema.get("properties").is_none() {
        schema["properties"] = json!({});
    }
    Ok(schema)
}

pub(super) fn output<T: JsonSchema>() -> Result<Value, BuildError> {
    derive::<T>(SchemaSettings::draft2020_12().for_serialize(), false)
}

fn derive<T: JsonSchema>(mut settings: SchemaSettings, closed: bool) -> Result<Value, BuildError> {
    // Only a recursive type keeps its `$ref`.
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    if let Some(root) = schema.as_object_mut() {
        // These are the Rust type's name and doc comment; the tool has its own.
        root.shift_remove("title");
        root.shift_remove("description");
    }
    rewrite(&mut schema, closed);
    if let Some(keyword) = COMBINATORS.iter().find(|keyword| schema.get(keyword).is_some()) {
        let name = T::schema_name();
        return Err(BuildError::new(format!(
            "`{name}` has `{keyword}` at the root of its schema, which hosts refuse; \
             make it a field of a struct"
        )));
    }
    Ok(schema)
}

/// `closed` says that an object takes no members but those it names.
fn rewrite(schema: &mut Value, closed: bool) {
    if *schema == true {
        *schema = json!({});
    }
    let Some(schema) = schema.as_object_mut() else { return };
    schema.retain(|keyword, value| match keyword.as_str() {
        "format" => STANDARD_FORMATS.iter().any(|format| value == format),
        "default" => !value.is_null(),
        _ => true,
    });
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = unwrap_lines(text);
    }
    make_nullable_optional(schema);
    merge_constants(schema);

    // The parts of a flattened type describe one object together, so none of them can close it.
    let is_union = COMBINATORS.iter().any(|keyword| schema.contains_key(*keyword));
    let is_flattened =
        schema.contains_key("allOf") || (is_union && schema.contains_key("properties"));
    for (keyword, value) in schema.iter_mut() {
        match (keyword.as_str(), value) {
            ("properties" | "patternProperties" | "$defs", Value::Object(named)) => {
                for inner in named.values_mut() {
                    rewrite(inner, closed);
                }
            }
            ("anyOf" | "oneOf" | "allOf" | "prefixItems", Value::Array(listed)) => {
                for inner in listed {
                    rewrite(inner, closed && !is_flattened);
                }
            }
            ("items", inner) | ("additionalProperties", inner @ Value::Object(_)) => {
                rewrite(inner, closed)
            }
            _ => {}
        }
    }
    let is_object = schema.get("type").is_some_and(|kind| kind == "object");
    if closed && is_object && !is_union && !schema.contains_key("patternProperties") {
        schema.entry("additionalProperties").or_insert(false.into());
    }
    split_types(schema, closed);
}

/// A property that may be null becomes one that may be absent.
fn make_nullable_optional(object: &mut JsonObject) {
    let Some(Value::Object(properties)) = object.get_mut("properties") else { return };
    let mut optional = Vec::new();
    for (name, property) in properties {
        let Some(property) = property.as_object_mut() else { continue };
        let was_nullable = remove_null(property);
        if was_nullable {
            optional.push(Value::from(name.as_str()));
        }
    }
    if let Some(Value::Array(required)) = object.get_mut("required") {
        required.retain(|name| !optional.contains(name));
        if required.is_empty() {
            object.shift_remove("required");
        }
    }
}

/// Whether null was one of several possibilities.
fn remove_null(schema: &mut JsonObject) -> bool {
    let mut removed = false;
    for keyword in ["type", "enum", "anyOf", "oneOf"] {
        let Some(Value::Array(options)) = schema.get_mut(keyword) else { continue };
        let before = options.len();
        options.retain(|option| match keyword {
            "type" => option != "null",
            "enum" => !option.is_null(),
            _ => option["type"] != "null" && option.get("const") != Some(&Value::Null),
        });
        removed |= options.len() < before;
        match (keyword, options.as_slice()) {
            ("type", [only]) => schema[keyword] = only.clone(),
            ("anyOf" | "oneOf", [Value::Object(only)]) => {
                let only = only.clone();
                schema.shift_remove(keyword);
                for (key, value) in only {
                    schema.entry(key).or_insert(value);
                }
            }
            _ => {}
        }
    }
    removed
}

/// An enum whose variants have doc comments comes as `oneOf` constants. It becomes a plain `enum`, with the
/// comments in its description. Variants that all have titles stay as they are: that is how a form labels them.
fn merge_constants(schema: &mut JsonObject) {
    let Some(Value::Array(options)) = schema.get("oneOf") else { return };
    let mut values = Vec::new();
    let mut notes = Vec::new();
    for option in options {
        if let Some(value) = option["const"].as_str() {
            values.push(Value::from(value));
            if let Some(comment) = option["description"].as_str() {
                notes.push(format!("`{value}`: {}", unwrap_lines(comment)));
            }
        } else if let Some(uncommented) = option["enum"].as_array()
            && uncommented.iter().all(Value::is_string)
        {
            values.extend_from_slice(uncommented);
        } else {
            return;
        }
    }
    let is_titled = options.iter().all(|option| option.get("title").is_some());
    schema.insert("type".to_owned(), "string".into());
    if is_titled {
        return;
    }
    schema.shift_remove("oneOf");
    schema.insert("enum".to_owned(), values.into());
    if !notes.is_empty() {
        if let Some(Value::String(description)) = schema.get("description") {
            notes.insert(0, description.clone());
        }
        schema.insert("description".to_owned(), notes.join(" ").into());
    }
}

/// Where null cannot be left out, as in a list, `"type": [a, b]` becomes `anyOf`.
fn split_types(schema: &mut JsonObject, closed: bool) {
    let Some(Value::Array(kinds)) = schema.get("type").cloned() else { return };
    let shared = std::mem::take(schema);
    let option = |kind: Value| {
        let mut option = if kind == "null" { json!({}) } else { shared.clone().into() };
        option["type"] = kind;
        rewrite(&mut option, closed);
        option
    };
    schema.insert("anyOf".to_owned(), kinds.into_iter().map(option).collect());
}

/// A doc comment's line breaks are those of the source file. Paragraphs and lists keep theirs.
fn unwrap_lines(text: &str) -> String {
    let mut joined = String::new();
    for line in text.lines() {
        let breaks = line.is_empty() || line.starts_with(['-', '*', ' ']) || joined.ends_with('\n');
        if !joined.is_empty() {
            joined.push(if breaks { '\n' } else { ' ' });
        }
        joined.push_str(line);
    }
    joined
}
