//! The resources whose URI is a template. The protocol lists them apart, and a URI is matched against them.

use std::sync::Arc;

use mcp_protocol::resources::{ListTemplates, TemplateInfo};
use mcp_runtime::{Catalog, Identity, Listed, Topic};
use parking_lot::RwLock;

use super::router::Router;
use crate::entry::{Entry, Match};

#[derive(Debug, Clone)]
pub(crate) struct Templates {
    pub(crate) catalog: Catalog<TemplateEntry>,
    router: Arc<RwLock<Router>>,
}

pub(crate) struct TemplateEntry {
    pub(crate) entry: Arc<Entry>,
}

impl Templates {
    pub(super) fn new(list_changed: Topic) -> Self {
        let templates = Self { catalog: Catalog::new(list_changed), router: Arc::default() };
        let router = Arc::clone(&templates.router);
        templates.catalog.on_remove(move |template| router.write().remove(template));
        templates
    }

    pub(super) fn declare(&self, entry: Entry) {
        add_route(&self.router, &entry);
        self.catalog.declare(Ok(TemplateEntry { entry: Arc::new(entry) }));
    }

    pub(super) fn insert(&self, entry: Entry) {
        add_route(&self.router, &entry);
        self.catalog.insert(TemplateEntry { entry: Arc::new(entry) });
    }

    pub(super) fn remove(&self, template: &str) -> bool {
        self.catalog.remove(template)
    }

    /// Adds a `copy` of each template of `other`, now and later.
    pub(crate) fn merge(
        &self,
        other: &Self,
        copy: impl Fn(&Entry) -> Entry + Send + Sync + 'static,
    ) {
        let router = Arc::clone(&self.router);
        self.catalog.merge(&other.catalog, move |template| {
            let entry = copy(&template.entry);
            add_route(&router, &entry);
            Ok(TemplateEntry { entry: Arc::new(entry) })
        });
    }

    /// The most specific template that a normalized `uri` fits.
    pub(super) fn find(&self, uri: &str, identity: &Identity) -> Option<Match> {
        self.router.read().candidates(uri).find_map(|key| {
            let template = self.catalog.get(key, identity)?;
            let variables = template.entry.input.matches(uri)?;
            Some(Match { entry: Arc::clone(&template.entry), variables })
        })
    }
}

fn add_route(router: &RwLock<Router>, entry: &Entry) {
    if let Some(template) = &entry.input.template {
        router.write().add(entry.key(), template);
    }
}

/// What `resources/templates/list` shows of it.
impl Listed for TemplateEntry {
    type List = ListTemplates;
    const NOUN: &'static str = "template";

    fn key(&self) -> &str {
        self.entry.key()
    }

    fn info(&self) -> TemplateInfo {
        self.entry.info().into()
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.entry.allows(identity)
    }
}
