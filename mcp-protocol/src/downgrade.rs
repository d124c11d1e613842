//! What a revision lacks is left out here, or turned into something it has.
//!
//! A value is built once, for the newest revision, and passes through this file on its way to the wire.

use serde_json::{Value, json};

use crate::{
    Annotations, Capabilities, Content, Empty, Feature, JsonObject, Method, Revision, Text,
    completion::CompleteResult,
    elicitation::{Elicit, ElicitResult, FieldKind, FormField},
    input::{InputRequest, InputRequired, ListRootsResult},
    jsonrpc::code,
    lifecycle::{DiscoverResult, Implementation, InitializeResult},
    prompts::{GetPromptResult, ListPromptsResult, PromptInfo},
    reporting::Progress,
    resources::{
        ListResourcesResult, ListTemplatesResult, ReadResource, ReadResourceResult,
        ResourceContents, ResourceInfo, TemplateInfo,
    },
    sampling::{Block, Blocks, CreateMessage, CreateMessageResult, SamplingMessage},
    tools::{CallToolResult, ListToolsResult, ToolInfo},
};

/// A value that can be sent on any revision.
///
/// For a type that is the same on all of them, `impl Downgrade for Mine {}` is enough.
pub trait Downgrade {
    /// Rewrites the value so that it holds only what `revision` has.
    fn downgrade(&mut self, revision: Revision) {
        let _ = revision;
    }
}

/// The error code that says "not found" in answer to `method`.
pub fn not_found_code(method: &str, revision: Revision) -> i64 {
    if method == ReadResource::NAME && revision.has(Feature::ResourceNotFoundCode) {
        code::RESOURCE_NOT_FOUND
    } else {
        code::INVALID_PARAMS
    }
}

/// Leaves `field` out unless `revision` has `feature`.
fn needs<T>(feature: Feature, revision: Revision, field: &mut Option<T>) {
    if !revision.has(feature) {
        *field = None;
    }
}

impl<T: Downgrade> Downgrade for Vec<T> {
    fn downgrade(&mut self, revision: Revision) {
        self.iter_mut().for_each(|item| item.downgrade(revision));
    }
}

impl<T: Downgrade> Downgrade for Option<T> {
    fn downgrade(&mut self, revision: Revision) {
        self.iter_mut().for_each(|item| item.downgrade(revision));
    }
}

impl Downgrade for Value {}
impl Downgrade for JsonObject {}
impl Downgrade for Empty {}
impl Downgrade for CompleteResult {}
impl Downgrade for DiscoverResult {}
impl Downgrade for InputRequired {}

// Meeting

impl Downgrade for InitializeResult {
    fn downgrade(&mut self, revision: Revision) {
        self.capabilities.downgrade(revision);
        self.server_info.downgrade(revision);
    }
}

impl Downgrade for Implementation {
    fn downgrade(&mut self, revision: Revision) {
        needs(Feature::Titles, revision, &mut self.title);
        needs(Feature::Icons, revision, &mut self.icons);
        needs(Feature::Icons, revision, &mut self.description);
        needs(Feature::Icons, revision, &mut self.website_url);
    }
}

impl Downgrade for Capabilities {
    fn downgrade(&mut self, revision: Revision) {
        if !revision.has(Feature::CompletionsCapability) {
            self.0.shift_remove("completions");
        }
        if !revision.has(Feature::Forms) {
            self.0.shift_remove("elicitation");
        }
        if !revision.has(Feature::Extensions)
            && let Some(Value::Object(extensions)) = self.0.shift_remove("extensions")
        {
            for (id, settings) in extensions {
                self.set(&["experimental", &id], settings);
            }
        }
    }
}

impl Downgrade for Progress {
    fn downgrade(&mut self, revision: Revision) {
        needs(Feature::ProgressMessage, revision, &mut self.message);
    }
}

// Content

impl Downgrade for Annotations {
    fn downgrade(&mut self, revision: Revision) {
        needs(Feature::ItemMetadata, revision, &mut self.last_modified);
    }
}

impl Downgrade for Content {
    fn downgrade(&mut self, revision: Revision) {
        let stand_in = match self {
            Self::Audio(audio) if !revision.has(Feature::Audio) => Some(no_audio(&audio.mime_type)),
            Self::ResourceLink(link) if !revision.has(Feature::ResourceLinks) => {
                let about = link.description.as_ref().map(|text| format!(" ({text})"));
                Some(format!("Resource {}: {}{}", link.name, link.uri, about.unwrap_or_default()))
            }
            _ => None,
        };
        if let Some(text) = stand_in {
            *self = Self::Text(Text { annotations: self.hints_mut().0.take(), ..Text::new(text) });
        }
        match self {
            Self::ResourceLink(link) => link.downgrade(revision),
            Self::Resource(embedded) => embedded.resource.downgrade(revision),
            _ => {}
        }
        let (annotations, meta) = self.hints_mut();
        annotations.downgrade(revision);
        needs(Feature::ItemMetadata, revision, meta);
    }
}

fn no_audio(mime_type: &str) -> String {
    format!("[Audio ({mime_type}) left out: this protocol revision cannot carry it.]")
}

// Tools

pub(crate) fn allows_output(revision: Revision, is_object: bool) -> bool {
    revision.has(if is_object { Feature::StructuredOutput } else { Feature::AnyStructuredOutput })
}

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
        self.output_schema.take_if(|schema| {
            !allows_output(revision, schema.get("type").is_some_and(|kind| kind == "object"))
        });
        if !revision.has(Feature::BooleanSchemas) {
            let schemas = self.output_schema.iter_mut().chain([&mut self.input_schema]);
            for property in schemas
                .filter_map(|it| it.get_mut("properties")?.as_object_mut())
                .flat_map(JsonObject::values_mut)
            {
                if let Value::Bool(admits) = *property {
                    *property = if admits { json!({}) } else { json!({ "not": {} }) };
                }
            }
        }
    }
}

impl Downgrade for CallToolResult {
    fn downgrade(&mut self, revision: Revision) {
        self.content.downgrade(revision);
        self.structured_content.take_if(|data| !allows_output(revision, data.is_object()));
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
        self.messages.iter_mut().for_each(|message| message.content.downgrade(revision));
    }
}

impl Downgrade for ListPromptsResult {
    fn downgrade(&mut self, revision: Revision) {
        self.prompts.downgrade(revision);
    }
}

// Questions. One that a revision cannot carry at all is never asked, so it does not get here.

impl Downgrade for InputRequest {
    fn downgrade(&mut self, revision: Revision) {
        match self {
            Self::Elicit(question) => question.downgrade(revision),
            Self::Sample(question) => question.downgrade(revision),
            Self::ListRoots(_) => {}
        }
    }
}

impl Downgrade for Elicit {
    fn downgrade(&mut self, revision: Revision) {
        needs(Feature::UrlQuestions, revision, &mut self.mode);
        needs(Feature::Handshake, revision, &mut self.elicitation_id);
        if let Some(form) = &mut self.requested_schema
            && !revision.has(Feature::RichForms)
        {
            form.properties.retain(|(_, field)| field.kind != FieldKind::Array);
            form.properties.iter_mut().for_each(|(_, field)| plain_field(field));
        }
    }
}

fn plain_field(field: &mut FormField) {
    if field.kind != FieldKind::Boolean {
        field.default = None;
    }
    if let Some(choices) = field.one_of.take() {
        let (values, names) =
            choices.into_iter().map(|choice| (choice.value, choice.title)).unzip();
        (field.values, field.enum_names) = (Some(values), Some(names));
    }
}

impl Downgrade for CreateMessage {
    fn downgrade(&mut self, revision: Revision) {
        self.tools.downgrade(revision);
        for mut message in std::mem::take(&mut self.messages) {
            message.content.downgrade(revision);
            if revision.has(Feature::SamplingTools) {
                self.messages.push(message);
            } else {
                // These revisions take one block a message.
                let alone = |block: &Block| {
                    SamplingMessage::new(message.role, Blocks::One(Box::new(block.clone())))
                };
                self.messages.extend(message.content.as_slice().iter().map(alone));
            }
        }
    }
}

impl Downgrade for Blocks {
    fn downgrade(&mut self, revision: Revision) {
        match self {
            Self::Many(blocks) => blocks.downgrade(revision),
            Self::One(block) => block.downgrade(revision),
        }
    }
}

impl Downgrade for Block {
    fn downgrade(&mut self, revision: Revision) {
        match self {
            Self::Audio(audio) if !revision.has(Feature::Audio) => {
                *self = Self::Text(Text::new(no_audio(&audio.mime_type)))
            }
            Self::ToolResult(result) => drop(
                result
                    .structured_content
                    .take_if(|data| !allows_output(revision, data.is_object())),
            ),
            _ => {}
        }
    }
}

// Answers

impl Downgrade for ElicitResult {}
impl Downgrade for ListRootsResult {}

impl Downgrade for CreateMessageResult {
    fn downgrade(&mut self, revision: Revision) {
        self.content.downgrade(revision);
        if !revision.has(Feature::SamplingTools) {
            self.content = match self.content.as_slice() {
                [only] => Blocks::One(Box::new(only.clone())),
                _ => Blocks::text(self.text()),
            };
        }
    }
}
