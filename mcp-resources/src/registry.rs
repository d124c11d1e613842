//! The resources of a server, and how they mount on it.

use std::{collections::HashSet, sync::Arc};

use mcp_protocol::{
    CacheHint, JsonObject,
    completion::Reference,
    resources::{
        ListResources, ListTemplates, ReadResource, ResourceListChanged, ResourceUpdated, UriParams,
    },
};
use mcp_runtime::{
    BuildError, Catalog, Error, Identity, Listed, Mount, Primitive, Quoted, Route, Topic, log,
};
use parking_lot::{Mutex, RwLock};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::{
    Resource,
    entry::{Entry, Family, naming},
    input::{router::Router, uri},
};

/// The resources of a server. Clones share them, so keep one to change the list while serving.
#[derive(Debug, Clone)]
pub struct Resources {
    pub(crate) catalog: Catalog<Entry>,
    templates: Catalog<Family>,
    router: Arc<RwLock<Router>>,
    updated: Topic,
    /// The URIs of those that were found, as in a folder, and not declared.
    found: Arc<Mutex<HashSet<String>>>,
}

impl Resources {
    /// No resources yet.
    pub fn new() -> Self {
        let changed = Topic::new(ResourceListChanged);
        Self {
            catalog: Catalog::new(changed.clone()),
            templates: Catalog::new(changed),
            router: Arc::default(),
            updated: Topic::new(ResourceUpdated),
            found: Arc::default(),
        }
    }

    /// Adds a resource before serving. A mistake in it, or a second one at its URI, fails the server's `build`.
    #[must_use]
    pub fn with(self, resource: impl Resource) -> Self {
        let entry = Entry::new(resource);
        if let Ok(entry) = &entry
            && self.remove_found(entry.key())
        {
            warn_of_clash(entry.key());
        }
        match entry {
            Ok(entry) if self.route_to(&entry) => self.templates.declare(Ok(entry.into())),
            entry => self.catalog.declare(entry),
        }
        self
    }

    /// Lets clients cache the lists.
    #[must_use]
    pub fn cache(self, hint: CacheHint) -> Self {
        self.catalog.cache(hint);
        self.templates.cache(hint);
        self
    }

    /// Adds or replaces a resource while serving, and tells clients.
    pub fn insert(&self, resource: impl Resource) -> Result<(), BuildError> {
        let entry = Entry::new(resource)?;
        let mut found = self.found.lock();
        found.remove(entry.key());
        self.put(entry);
        Ok(())
    }

    /// Like [`insert`](Self::insert), for a resource that was found somewhere, such as a file in a folder.
    ///
    /// One that is declared at the same URI, before or after, stays in its place, with a warning in the log.
    pub fn insert_found(&self, resource: impl Resource) -> Result<(), BuildError> {
        let entry = Entry::new(resource)?;
        let key = entry.key();
        let mut found = self.found.lock();
        if (self.catalog.contains(key) || self.templates.contains(key)) && !found.contains(key) {
            warn_of_clash(key);
            return Ok(());
        }
        found.insert(key.to_owned());
        self.put(entry);
        Ok(())
    }

    /// Removes a resource or a template and tells clients, if it was there.
    pub fn remove(&self, uri: &str) -> bool {
        self.remove_found(&uri::normalize(uri)) || self.take_out(uri)
    }

    /// Tells those who subscribed to `uri` that its contents have changed, however they spelt its query.
    pub fn updated(&self, uri: &str) {
        let uri = uri::normalize(uri);
        let before_query = |uri: &str| uri.split('?').next().map(str::to_owned);
        self.updated_where(|subscribed, identity| {
            subscribed == uri
                || before_query(subscribed) == before_query(&uri)
                    && self.are_same(subscribed, &uri, identity)
        });
    }

    /// Tells each subscriber to a URI of `template` for whose variables and identity `concerns` is true.
    pub fn updated_matching<A: DeserializeOwned>(
        &self,
        template: &str,
        concerns: impl Fn(A, &Identity) -> bool,
    ) {
        self.updated_where(|subscribed, identity| {
            let Ok((entry, variables)) = self.find(subscribed, identity) else { return false };
            entry.key() == template
                && entry.input.decode(variables).is_ok_and(|args| concerns(args, identity))
        });
    }

    /// Tells each subscriber for whose URI and identity `concerns` is true.
    pub fn updated_where(&self, concerns: impl Fn(&str, &Identity) -> bool) {
        self.updated
            .notify_where(|subscribed, identity| concerns(&uri::normalize(subscribed), identity));
    }

    /// Whether anyone has subscribed to a resource, for changes that are costly to look for.
    pub fn has_subscribers(&self) -> bool {
        self.updated.has_subscribers()
    }

    /// Waits until someone has.
    pub async fn subscribed(&self) {
        self.updated.subscribed().await;
    }

    #[cfg(feature = "folder")]
    pub(crate) fn without_keeping(&self) -> Self {
        Self { catalog: self.catalog.without_keeping(), ..self.clone() }
    }

    fn put(&self, entry: Entry) {
        if self.route_to(&entry) {
            self.templates.insert(entry.into());
        } else {
            self.catalog.insert(entry);
        }
    }

    fn take_out(&self, uri: &str) -> bool {
        self.router.write().remove(uri);
        self.templates.remove(uri) || self.catalog.remove(&uri::normalize(uri))
    }

    /// Removes the resource `key` if it was found, and not declared.
    pub(crate) fn remove_found(&self, key: &str) -> bool {
        let mut found = self.found.lock();
        found.remove(key) && self.take_out(key)
    }

    /// Whether two URIs lead to one resource with the same variables.
    fn are_same(&self, one: &str, other: &str, identity: &Identity) -> bool {
        let read = |uri| {
            let (entry, variables) = self.find(uri, identity).ok()?;
            Some((entry.key().to_owned(), variables))
        };
        read(one).is_some_and(|one| Some(one) == read(other))
    }

    /// Whether `entry` is a template. If it is, URIs are tried against it from now on.
    fn route_to(&self, entry: &Entry) -> bool {
        entry.input.template.as_ref().map(|it| self.router.write().add(entry.key(), it)).is_some()
    }

    /// A fixed URI comes first, and then the most specific template.
    fn find(&self, uri: &str, identity: &Identity) -> Result<(Arc<Entry>, JsonObject), Error> {
        if uri.len() > uri::MOST_BYTES {
            return Err(Error::invalid_argument(format!(
                "The URI is longer than the limit of {} bytes.",
                uri::MOST_BYTES
            )));
        }
        let normal = uri::normalize(uri);
        let fixed = self.catalog.get(&normal, identity).map(|entry| (entry, JsonObject::new()));
        let from_template = || {
            self.router.read().candidates(&normal).find_map(|key| {
                let entry = Arc::clone(&self.templates.get(key, identity)?.entry);
                entry.input.matches(&normal).map(|variables| (entry, variables))
            })
        };
        fixed.or_else(from_template).ok_or_else(|| {
            let message = format!(
                "No resource at {}. See `resources/list` and `resources/templates/list`.",
                Quoted(uri)
            );
            naming(uri, Error::not_found(message))
        })
    }
}

fn warn_of_clash(uri: &str) {
    log::warn(format_args!(
        "a resource is declared at {uri}, so the file with that URI is not served"
    ));
}

impl Default for Resources {
    fn default() -> Self {
        Self::new()
    }
}

impl Primitive for Resources {
    fn mount(self, mount: &mut Mount) {
        mount.capability("resources", json!({ "listChanged": true, "subscribe": true }));
        self.catalog.mount(ListResources, mount);
        self.templates.mount(ListTemplates, mount);

        let this = self.clone();
        mount.route(Route::raw(ReadResource, move |params, cx| {
            let UriParams { uri, .. } = Route::decode(params)?;
            let (entry, variables) = this.find(&uri, cx.caller().identity())?;
            Ok(entry.read(uri, variables, cx))
        }));
        let this = self.clone();
        mount.guarded_topic(&self.updated, move |uri, identity| this.find(uri, identity).is_ok());
        mount.completion(Reference::RESOURCE, move |typing, cx| {
            let template = typing.reference.uri.as_deref().unwrap_or_default();
            let is_fixed =
                self.catalog.get(&uri::normalize(template), cx.caller().identity()).is_some();
            let family = self.templates.find(template, cx.caller().identity());
            async move {
                if is_fixed { Ok(Vec::new()) } else { family?.entry.complete(typing, cx).await }
            }
        });
    }
}
