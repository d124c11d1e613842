//! How a primitive puts itself on a server.

use std::{fmt, sync::Arc};

use mcp_protocol::{
    Capabilities, Feature, Method, Plumbing,
    completion::{Complete, CompleteParams},
    lifecycle::{Discover, Initialize, Ping},
    reporting::SetLevel,
    subscriptions::Listen,
};
use serde_json::{Value, json};

use super::{
    Context, Lists, MountedTopic, Route, Topic,
    completion::{self, Completer, Completers},
};
use crate::{BuildError, Error, Identity, middleware::Middleware};

const RESERVED_METHODS: [&str; 6] = [
    Discover::NAME,
    Initialize::NAME,
    Ping::NAME,
    SetLevel::NAME,
    Listen::NAME,
    Complete::<Plumbing>::NAME,
];
const RESERVED_CAPABILITIES: [&str; 4] = ["completions", "experimental", "extensions", "logging"];

/// Something that a server offers: tools, resources, prompts, or a kind of your own.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be mounted on a server",
    note = "a single tool, resource or prompt goes into its registry first: \
            `.with(Tools::new().with(MyTool))`"
)]
pub trait Primitive {
    /// Declares its methods, capabilities, completions and notifications.
    fn mount(self, mount: &mut Mount);
}

/// What a [`Primitive`] declares itself on. Mistakes are collected, and fail
/// [`build`](crate::ServerBuilder::build) together.
pub struct Mount {
    capabilities: Capabilities,
    routes: Vec<Route>,
    completers: Completers,
    topics: Vec<MountedTopic>,
    /// Capabilities that some primitive builds on, each with the reason.
    required: Vec<(&'static str, &'static str)>,
    wrappers: Vec<Wrapper>,
    held_back: Vec<HeldBack>,
    lists: Lists,
    checks: Vec<Check>,
    mistakes: Vec<String>,
}

type Check = Box<dyn FnOnce(&Lists) -> Result<(), BuildError> + Send + Sync>;

/// Middleware for one method.
pub(crate) struct Wrapper {
    pub(crate) method: &'static str,
    pub(crate) middleware: Arc<dyn Middleware>,
}

/// An extension that only revisions with a certain feature can take.
pub(crate) struct HeldBack {
    pub(crate) extension: String,
    pub(crate) needs: Feature,
}

/// All that the primitives of one server have declared.
pub(crate) struct Mounted {
    pub(crate) capabilities: Capabilities,
    pub(crate) routes: Vec<Route>,
    pub(crate) topics: Vec<MountedTopic>,
    pub(crate) wrappers: Vec<Wrapper>,
    pub(crate) held_back: Vec<HeldBack>,
    pub(crate) mistakes: Vec<String>,
}

impl Mount {
    pub(crate) fn new() -> Self {
        Self {
            capabilities: Capabilities::default(),
            routes: Vec::new(),
            completers: Completers::new(),
            topics: Vec::new(),
            required: Vec::new(),
            wrappers: Vec::new(),
            held_back: Vec::new(),
            lists: Lists::default(),
            checks: Vec::new(),
            mistakes: Vec::new(),
        }
    }

    /// Serves a method.
    pub fn route(&mut self, route: Route) {
        let method = route.settings.method;
        if is_reserved(method) {
            self.mistake(format_args!("the method `{method}` is reserved for the protocol"));
        } else {
            self.routes.push(route);
        }
    }

    /// Runs `middleware` around `method`, which another primitive or the runtime serves. It runs inside the
    /// server's [layers](crate::ServerBuilder::layer), and the first one mounted is the outermost.
    pub fn wrap<M: Method>(&mut self, _method: M, middleware: impl Middleware) {
        self.wrappers.push(Wrapper { method: M::NAME, middleware: Arc::new(middleware) });
    }

    /// Advertises a top-level capability, such as `tools`.
    pub fn capability(&mut self, name: &str, settings: Value) {
        if RESERVED_CAPABILITIES.contains(&name) {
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

    /// Holds the extension `id` back from revisions that lack a feature that it `needs`. It is not advertised to
    /// them, and no caller on one [has it](crate::Caller::has_extension).
    pub fn hold_back(&mut self, id: &str, needs: Feature) {
        self.held_back.push(HeldBack { extension: id.to_owned(), needs });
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
        let name = topic.filter();
        if let Some(mounted) = self.topics.iter().find(|mounted| mounted.topic.filter() == name) {
            if !mounted.topic.is_same_as(topic) {
                self.mistake(format_args!("the topic `{name}` is mounted twice"));
            }
            return;
        }
        if let Some(mistake) = topic.mistake() {
            self.mistake(mistake);
        }
        self.topics.push(MountedTopic::new(topic.clone(), exists));
    }

    /// The lists of every primitive, those that are mounted later included.
    pub fn lists(&self) -> Lists {
        self.lists.clone()
    }

    /// Runs `check` once all is mounted, such as that an item which you refer to is there. Its error fails the build.
    pub fn check(
        &mut self,
        check: impl FnOnce(&Lists) -> Result<(), BuildError> + Send + Sync + 'static,
    ) {
        self.checks.push(Box::new(check));
    }

    /// Fails the build with `message`.
    pub fn mistake(&mut self, message: impl fmt::Display) {
        self.mistakes.push(message.to_string());
    }

    pub(super) fn logging(&mut self) {
        self.advertise(&["logging"], json!({}));
    }

    fn advertise(&mut self, path: &[&str], settings: Value) {
        let name = path.join(".");
        if self.capabilities.has(path) {
            self.mistake(format_args!(
                "the capability `{name}` is mounted twice: `merge` its registries into one"
            ));
        } else if !settings.is_object() {
            self.mistake(format_args!("the settings of `{name}` must be an object"));
        }
        self.capabilities.set(path, settings);
    }

    pub(crate) fn finish(mut self) -> Mounted {
        if !self.completers.is_empty() {
            self.routes.push(completion::route(self.completers));
        }
        for (name, reason) in self.required {
            if !self.capabilities.has(&[name]) {
                self.mistakes.push(format!("mount `{name}` too: {reason}"));
            }
        }
        for check in self.checks {
            if let Err(mistake) = check(&self.lists) {
                self.mistakes.push(mistake.to_string());
            }
        }
        let Self { capabilities, routes, topics, wrappers, held_back, mistakes, .. } = self;
        Mounted { capabilities, routes, topics, wrappers, held_back, mistakes }
    }
}

impl fmt::Debug for Mount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mount").field("routes", &self.routes).finish_non_exhaustive()
    }
}

fn is_reserved(method: &str) -> bool {
    RESERVED_METHODS.contains(&method)
        || method.starts_with("rpc.")
        || method.starts_with("notifications/")
}

/// The spec's rule for keys of `_meta`, with the prefix required.
fn is_extension_id(id: &str) -> bool {
    let Some((domain, name)) = id.split_once('/') else { return false };
    let is_label = |label: &str| is_word(label, "-") && !label.starts_with(char::is_numeric);
    domain.split('.').all(is_label) && is_word(name, "-_.")
}

/// Whether `text` is ASCII letters and digits, which may have `punctuation` between them.
fn is_word(text: &str, punctuation: &str) -> bool {
    let is_alphanumeric = |c: char| c.is_ascii_alphanumeric();
    text.starts_with(is_alphanumeric)
        && text.ends_with(is_alphanumeric)
        && text.chars().all(|c| is_alphanumeric(c) || punctuation.contains(c))
}
