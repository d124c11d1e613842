//! Downgrading what client and server say of themselves, and the protocol's other messages.

use serde_json::Value;

use super::{Downgrade, needs};
use crate::{
    Capabilities, Empty, Feature, Revision,
    completion::CompleteResult,
    lifecycle::{DiscoverResult, Implementation, InitializeResult},
    reporting::Progress,
};

impl Downgrade for Empty {}
impl Downgrade for CompleteResult {}
impl Downgrade for DiscoverResult {}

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
