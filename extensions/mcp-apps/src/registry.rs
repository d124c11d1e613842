//! Which tool has which view, and who may call it.

use std::collections::BTreeMap;

use crate::{ToolMeta, Visibility};

/// The Apps extension of a server.
///
/// It knows tools by name, so what it says of one still holds after that tool is replaced while serving. If the
/// server has no tool of a name, its build fails.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Apps {
    pub(crate) tools: BTreeMap<String, ToolMeta>,
}

impl Apps {
    /// No tool has a view yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has the result of the tool `name` shown in the view at `uri`. If no view is mounted there, the build fails.
    pub fn tool(mut self, name: impl Into<String>, uri: impl Into<String>) -> Self {
        self.meta_of(name).resource_uri = Some(uri.into());
        self
    }

    /// Keeps the tool `name` from the model: it is for the server's views alone.
    pub fn view_only_tool(mut self, name: impl Into<String>) -> Self {
        self.meta_of(name).visibility = Some(vec![Visibility::App]);
        self
    }

    /// Has hosts keep the tool `name` from views, which may otherwise call any tool of the server.
    pub fn model_only_tool(mut self, name: impl Into<String>) -> Self {
        self.meta_of(name).visibility = Some(vec![Visibility::Model]);
        self
    }

    pub(crate) fn is_view_only(&self, name: &str) -> bool {
        self.tools.get(name).is_some_and(|meta| !meta.is_visible_to(Visibility::Model))
    }

    fn meta_of(&mut self, name: impl Into<String>) -> &mut ToolMeta {
        self.tools.entry(name.into()).or_default()
    }
}
