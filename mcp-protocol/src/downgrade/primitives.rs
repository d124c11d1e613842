//! Downgrading tools, resources and prompts.

use serde_json::{Value, json};

use super::{Downgrade, needs, output_feature};
use crate::{
    Feature, JsonObject, Revision,
    prompts::{GetPromptResult, ListPromptsResult, PromptInfo},
    resources::{
        ListResourcesResult, ListTemplatesResult, ReadResourceResult, ResourceContents,
        ResourceInfo, TemplateInfo,
    },
    tools::{CallToolResult, ListToolsResult, ToolInfo},
};

// Tools

impl Downgrade for ToolInfo {
    fn downgrade(&mut self, revision: Revision) {
        if !revision.has(Feature::Titles)
            && let Some(title) = self.title.take()
        {
            self.annotations.get_or_insert_default().title.get_or_insert(title);
        }
        needs(Feature::ToolAnnotations, revision, &mut self.annotations);
        needs(Feature::Icons, revision, &mut self.icons);
        needs(Feature::ItemMetadata, revision, &mut self.meta);
        if let Some(schema) = &self.output_schema {
            let is_object = schema.get("type").is_some_and(|kind| kind == "object");
            needs(output_feature(is_object), revision, &mut self.output_schema);
        }
        if !revision.has(Feature::BooleanSchemas) {
            spell_out_boolean_schemas(&mut self.input_schema);
            if let Some(schema) = &mut self.output_schema {
                spell_out_boolean_schemas(schema);
            }
        }
    }
}

/// As the schema of a property, `true` admits every value and `false` none.
fn spell_out_boolean_schemas(schema: &mut JsonObject) {
    let Some(Value::Object(properties)) = schema.get_mut("properties") else { return };
    for property in properties.values_mut() {
        match property {
            Value::Bool(true) => *property = json!({}),
            Value::Bool(false) => *property = json!({ "not": {} }),
            _ => {}
        }
    }
}

impl Downgrade for CallToolResult {
    fn downgrade(&mut self, revision: Revision) {
        self.content.downgrade(revision);
        let is_object = self.structured_content.as_ref().is_some_and(Value::is_object);
        needs(output_feature(is_object), revision, &mut self.structured_content);
    }
}

impl Downgrade for ListToolsResult {
    fn downgrade(&mut self, revision: Revision) {
        self.tools.downgrade(revision);
    }
}

// Resources

impl Downgrade for ResourceInfo {
    fn downgrade(&mut self, revision: Revision) {
        needs(Feature::Titles, revision, &mut self.title);
        needs(Feature::Icons, revision, &mut self.icons);
        needs(Feature::ItemMetadata, revision, &mut self.meta);
        self.annotations.downgrade(revision);
    }
}

impl Downgrade for TemplateInfo {
    fn downgrade(&mut self, revision: Revision) {
        needs(Feature::Titles, revision, &mut self.title);
        needs(Feature::Icons, revision, &mut self.icons);
        needs(Feature::ItemMetadata, revision, &mut self.meta);
        self.annotations.downgrade(revision);
    }
}

impl Downgrade for ResourceContents {
    fn downgrade(&mut self, revision: Revision) {
        needs(Feature::ItemMetadata, revision, &mut self.meta);
    }
}

impl Downgrade for ReadResourceResult {
    fn downgrade(&mut self, revision: Revision) {
        self.contents.downgrade(revision);
    }
}

impl Downgrade for ListResourcesResult {
    fn downgrade(&mut self, revision: Revision) {
        self.resources.downgrade(revision);
    }
}

impl Downgrade for ListTemplatesResult {
    fn downgrade(&mut self, revision: Revision) {
        self.resource_templates.downgrade(revision);
    }
}

// Prompts

impl Downgrade for PromptInfo {
    fn downgrade(&mut self, revision: Revision) {
        needs(Feature::Titles, revision, &mut self.title);
        needs(Feature::Icons, revision, &mut self.icons);
        needs(Feature::ItemMetadata, revision, &mut self.meta);
        for argument in self.arguments.iter_mut().flatten() {
            needs(Feature::Titles, revision, &mut argument.title);
        }
    }
}

impl Downgrade for GetPromptResult {
    fn downgrade(&mut self, revision: Revision) {
        for message in &mut self.messages {
            message.content.downgrade(revision);
        }
    }
}

impl Downgrade for ListPromptsResult {
    fn downgrade(&mut self, revision: Revision) {
        self.prompts.downgrade(revision);
    }
}
