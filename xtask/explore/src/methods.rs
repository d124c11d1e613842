//! The methods that `send` can suggest. It sends any other too.
//!
//! MCP has no way to ask a server for its methods, so they are told from its capabilities.

use mcp_protocol::{Capabilities, JsonObject};

use crate::arguments::Parameter;

const SKILLS: &str = "io.modelcontextprotocol/skills";
const TASKS: &str = mcp_tasks::EXTENSION;

/// A method of the spec, or of an official extension.
struct Known {
    /// The capability or the extension that a server with this method advertises.
    offered_by: &'static str,
    name: &'static str,
    /// Its parameters that take text.
    texts: &'static [&'static str],
}

const KNOWN: [Known; 12] = [
    Known { offered_by: "tools", name: "tools/list", texts: &["cursor"] },
    Known { offered_by: "tools", name: "tools/call", texts: &["name"] },
    Known { offered_by: "resources", name: "resources/list", texts: &["cursor"] },
    Known { offered_by: "resources", name: "resources/templates/list", texts: &["cursor"] },
    Known { offered_by: "resources", name: "resources/read", texts: &["uri"] },
    Known { offered_by: "prompts", name: "prompts/list", texts: &["cursor"] },
    Known { offered_by: "prompts", name: "prompts/get", texts: &["name"] },
    Known { offered_by: SKILLS, name: "skills/list", texts: &["cursor"] },
    Known { offered_by: SKILLS, name: "skills/get", texts: &["uri"] },
    Known { offered_by: TASKS, name: "tasks/get", texts: &["taskId"] },
    Known { offered_by: TASKS, name: "tasks/update", texts: &["taskId"] },
    Known { offered_by: TASKS, name: "tasks/cancel", texts: &["taskId"] },
];

/// An extension that a server advertises.
pub(crate) struct Extension {
    pub(crate) id: String,
    pub(crate) settings: JsonObject,
    pub(crate) methods: Vec<String>,
}

pub(crate) fn extensions(capabilities: &Capabilities) -> Vec<Extension> {
    let mut extensions: Vec<Extension> = Vec::new();
    // Older revisions have no `extensions`, and keep them among their experiments.
    for place in ["extensions", "experimental"] {
        let declared = capabilities.get(&[place]).and_then(|declared| declared.as_object());
        for (id, settings) in declared.into_iter().flatten() {
            let is_an_extension = id.contains('/');
            let is_new = extensions.iter().all(|extension| extension.id != *id);
            if is_an_extension && is_new {
                let settings = settings.as_object().cloned().unwrap_or_default();
                extensions.push(Extension::new(id, settings));
            }
        }
    }
    extensions
}

impl Extension {
    fn new(id: &str, mut settings: JsonObject) -> Self {
        let known = KNOWN.iter().filter(|method| method.offered_by == id);
        let mut methods: Vec<String> = known.map(|method| method.name.to_owned()).collect();
        // This is no rule of the spec. A generated primitive does it, for our sake.
        if let Some(named) = settings.get("methods")
            && let Ok(named) = serde_json::from_value(named.clone())
        {
            methods = named;
            settings.shift_remove("methods");
        }
        Self { id: id.to_owned(), settings, methods }
    }
}

/// The methods that a server with these capabilities is known to have.
pub(crate) fn offered(capabilities: &Capabilities) -> Vec<String> {
    let of_the_spec = KNOWN.iter().filter(|method| capabilities.has(&[method.offered_by]));
    let mut methods: Vec<String> = of_the_spec.map(|method| method.name.to_owned()).collect();
    for extension in extensions(capabilities) {
        methods.extend(extension.methods);
    }
    methods
}

/// The parameters of `method`, as far as they are known.
pub(crate) fn parameters(method: &str) -> Vec<Parameter> {
    let known = KNOWN.iter().find(|known| known.name == method);
    let texts = known.map(|known| known.texts).unwrap_or_default();
    texts.iter().map(|name| Parameter::text(name)).collect()
}
