//! How a primitive puts itself on a server.

use std::{collections::HashMap, fmt, sync::Arc};

use mcp_protocol::{Capabilities, completion::CompleteParams};
use serde_json::{Value, json};

use crate::{
    Context, Error, Identity, Route, Topic, changes::MountedTopic, dispatch::builtin,
    task::BoxFuture,
};

/// Something that a server offers: tools, resources, prompts, or a kind of your own.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be mounted on a server",
    note = "a single tool, resource or prompt goes into its registry first: `.with(Tools::new().with(MyTool))`"
)]
pub trait Primitive {
    /// Declares its methods, capabilities, completions and notifications.
    fn mount(self, mount: &mut Mount);
}

/// A mistake in how a server or one of its entries was put together.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BuildError(String);

impl BuildError {
    /// A mistake, in words.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }
}

// `main` prints an error with `Debug`, and this one is meant to be read.
impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(crate) type Completer =
    Box<dyn Fn(CompleteParams, Context) -> BoxFuture<Result<Vec<String>, Error>> + Send + Sync>;

/// A client cannot add keys, so the quicker hash is safe.
pub(crate) type Routes = foldhash::HashMap<&'static str, Arc<Route>>;

/// What a [`Primitive`] declares itself on. Mistakes are collected, and fail
/// [`build`](crate::ServerBuilder::build) together.
pub struct Mount {
    capabilities: Capabilities,
    routes: Routes,
    pub(crate) completers: HashMap<&'static str, Completer>,
    pub(crate) topics: Vec<MountedTopic>,
    /// Capabilities that some primitive builds on, each with the reason.
    required: Vec<(&'static str, &'static str)>,
    mistakes: Vec<String>,
}

impl Mount {
    pub(crate) fn new() -> Self {
        Self {
            capabilities: Capabilities::default(),
            routes: Routes::default(),
            completers: HashMap::new(),
            topics: Vec::new(),
            required: Vec::new(),
            mistakes: Vec::new(),
        }
    }

    /// Serves a method.
    pub fn route(&mut self, route: Route) {
        if builtin::is_reserved(route.method) {
            self.mistake(format_args!(
                "the method `{}` is reserved for the protocol",
                route.method
            ));
        } else {
            self.reserved_route(route);
        }
    }

    /// Advertises a top-level capability, such as `tools`.
    pub fn capability(&mut self, name: &str, settings: Value) {
        if ["completions", "experimental", "extensions", "logging"].contains(&name) {
            self.mistake(format_args!("the capability `{name}` is reserved for the protocol"));
        } else {
            self.advertise(&[name], settings);
        }
    }

    /// Fails the build unless another primitive, mounted before or after, advertises the capability `name`.
    pub fn require_capability(&mut self, name: &'static str, reason: &'static str) {
        self.required.push((name, reason));
    }

    /// Advertises an extension. Its `id` is a reversed domain, a slash and a name: `com.example/dice`.
    pub fn extension(&mut self, id: &str, settings: Value) {
        if is_extension_id(id) {
            self.advertise(&["extensions", id], settings);
        } else {
            self.mistake(format_args!("the extension id `{id}` must look like `com.example/name`"));
        }
    }

    /// Suggests values for the arguments of references of the type `kind`, best first.
    pub fn completion<F>(
        &mut self,
        kind: &'static str,
        complete: impl Fn(CompleteParams, Context) -> F + Send + Sync + 'static,
    ) where
        F: Future<Output = Result<Vec<String>, Error>> + Send + 'static,
    {
        self.capabilities.set(&["completions"], json!({}));
        let completer: Completer = Box::new(move |params, cx| Box::pin(complete(params, cx)));
        if self.completers.insert(kind, completer).is_some() {
            self.mistake(format_args!("completion for `{kind}` is mounted twice"));
        }
    }

    /// Lets clients subscribe to `topic`. Mounting one topic again changes nothing.
    pub fn topic(&mut self, topic: &Topic) {
        self.guarded_topic(topic, |_, _| true);
    }

    /// Lets a client subscribe to those items of `topic` that `exists` for its identity.
    pub fn guarded_topic(
        &mut self,
        topic: &Topic,
        exists: impl Fn(&str, &Identity) -> bool + Send + Sync + 'static,
    ) {
        match self.topics.iter().find(|mounted| mounted.topic.filter() == topic.filter()) {
            None => {
                self.mistakes.extend(topic.flaw().map(str::to_owned));
                self.topics.push(MountedTopic { topic: topic.clone(), exists: Box::new(exists) });
            }
            Some(mounted) if mounted.topic.is(topic) => {}
            Some(_) => {
                self.mistake(format_args!("the topic `{}` is mounted twice", topic.filter()))
            }
        }
    }

    /// Fails the build with `message`.
    pub fn mistake(&mut self, message: impl fmt::Display) {
        self.mistakes.push(message.to_string());
    }

    pub(crate) fn reserved_route(&mut self, route: Route) {
        if let Some(first) = self.routes.insert(route.method, Arc::new(route)) {
            self.mistake(format_args!("the method `{}` is mounted twice", first.method));
        }
    }

    pub(crate) fn add_scope(&mut self, method: &str, scope: &'static str) {
        match self.routes.get_mut(method).and_then(Arc::get_mut) {
            Some(route) => route.scopes.push(scope),
            None => self.mistake(format_args!(
                "the scope `{scope}` is for `{method}`, which is not mounted"
            )),
        }
    }

    pub(crate) fn logging(&mut self) {
        self.advertise(&["logging"], json!({}));
    }

    fn advertise(&mut self, path: &[&str], settings: Value) {
        let name = path.join(".");
        if self.capabilities.has(path) {
            self.mistake(format_args!("the capability `{name}` is mounted twice"));
        } else if !settings.is_object() {
            self.mistake(format_args!("the settings of `{name}` must be an object"));
        }
        self.capabilities.set(path, settings);
    }

    pub(crate) fn finish(
        mut self,
    ) -> Result<(Capabilities, Routes, Vec<MountedTopic>), BuildError> {
        let missing = self.required.iter().filter(|(name, _)| !self.capabilities.has(&[name]));
        self.mistakes.extend(missing.map(|(name, reason)| format!("mount `{name}` too: {reason}")));
        if self.mistakes.is_empty() {
            Ok((self.capabilities, self.routes, self.topics))
        } else {
            Err(BuildError::new(self.mistakes.join("; ")))
        }
    }
}

impl fmt::Debug for Mount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mount").field("methods", &self.routes.keys()).finish_non_exhaustive()
    }
}

/// The spec's rule for keys of `_meta`, with the prefix required.
fn is_extension_id(id: &str) -> bool {
    let is_word = |word: &str, inner: &str| {
        let is_edge = |c: char| c.is_ascii_alphanumeric();
        word.starts_with(is_edge)
            && word.ends_with(is_edge)
            && word.chars().all(|c| is_edge(c) || inner.contains(c))
    };
    let is_label =
        |label: &str| is_word(label, "-") && !label.starts_with(|c: char| c.is_numeric());
    id.split_once('/')
        .is_some_and(|(prefix, name)| prefix.split('.').all(is_label) && is_word(name, "-_."))
}
