//! A view: a resource that holds an HTML document.

use mcp_protocol::Empty;
use mcp_resources::{
    Context, Error, NoArguments, Resource, ResourceContents, ResourceInfo, async_trait,
};

use crate::{Csp, MIME_TYPE, Permission, ViewMeta, bridge};

/// An HTML document that a host shows in a sandbox. It goes into `Resources`, like any resource.
///
/// It is the same for everyone. What it shows comes from its tool's result, and from the tools that it calls.
#[derive(Debug, Clone)]
#[must_use]
pub struct View {
    info: ResourceInfo,
    html: String,
    has_bridge: bool,
    meta: ViewMeta,
}

impl View {
    /// The document `html` at `uri`, which begins with `ui://`.
    pub fn new(uri: impl Into<String>, name: impl Into<String>, html: impl Into<String>) -> Self {
        let info = ResourceInfo::new(uri, name).mime_type(MIME_TYPE);
        Self { info, html: html.into(), has_bridge: false, meta: ViewMeta::default() }
    }

    /// Puts [the bridge](crate#the-bridge) into the document, ahead of its own scripts.
    pub fn with_bridge(mut self) -> Self {
        self.has_bridge = true;
        self
    }

    /// Says what it is for, in the list of resources.
    pub fn description(mut self, description: impl Into<String>) -> Self {
        self.info.description = Some(description.into());
        self
    }

    /// Lets it reach some origins. Without this it reaches none.
    pub fn csp(mut self, csp: Csp) -> Self {
        self.meta.csp = Some(csp);
        self
    }

    /// Asks for a feature of the browser.
    pub fn permission(mut self, permission: Permission) -> Self {
        self.meta.permissions.insert(permission, Empty {});
        self
    }

    /// Asks for an origin of its own, in the form that the host documents.
    pub fn domain(mut self, domain: impl Into<String>) -> Self {
        self.meta.domain = Some(domain.into());
        self
    }

    /// Asks for a border and a background, or for none. Without this the host decides.
    pub fn prefers_border(mut self, prefers_border: bool) -> Self {
        self.meta.prefers_border = Some(prefers_border);
        self
    }
}

#[async_trait]
impl Resource for View {
    type Args = NoArguments;
    type Output = ResourceContents;

    fn info(&self) -> ResourceInfo {
        self.info.clone().meta(self.meta.to_meta())
    }

    async fn read(&self, _: NoArguments, _: Context) -> Result<ResourceContents, Error> {
        let mut html = self.html.clone();
        if self.has_bridge {
            bridge::insert_into(&mut html);
        }
        // A host builds the sandbox from the metadata here, and may never have listed the view.
        Ok(ResourceContents::text(&self.info.uri, html).meta(self.meta.to_meta()))
    }
}
