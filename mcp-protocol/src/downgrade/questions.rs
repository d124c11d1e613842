//! Downgrading questions and their answers.
//!
//! A question that a revision cannot carry at all is never asked, so it does not get here.

use serde_json::Value;

use super::{Downgrade, content::audio_as_text, needs, output_feature};
use crate::{
    Feature, Revision,
    elicitation::{Elicit, ElicitResult, FieldKind, FormField},
    input::{InputRequest, InputRequired, ListRootsResult},
    sampling::{Block, Blocks, CreateMessage, CreateMessageResult, SamplingMessage},
};

impl Downgrade for InputRequired {}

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
            for (_, field) in &mut form.properties {
                simplify_field(field);
            }
        }
    }
}

fn simplify_field(field: &mut FormField) {
    if field.kind != FieldKind::Boolean {
        field.default = None;
    }
    if let Some(choices) = field.one_of.take() {
        field.values = Some(choices.iter().map(|choice| choice.value.clone()).collect());
        field.enum_names = Some(choices.into_iter().map(|choice| choice.title).collect());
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
                for block in message.content.as_slice() {
                    let content = Blocks::One(Box::new(block.clone()));
                    self.messages.push(SamplingMessage::new(message.role, content));
                }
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
                *self = Self::Text(audio_as_text(&audio.mime_type));
            }
            Self::ToolResult(result) => {
                let is_object = result.structured_content.as_ref().is_some_and(Value::is_object);
                needs(output_feature(is_object), revision, &mut result.structured_content);
            }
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
