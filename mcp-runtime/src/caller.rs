//! Who is calling. A handler sees the same [`Caller`] in both eras.

use std::sync::Arc;

use mcp_protocol::{
    Capabilities, Feature, Revision, lifecycle::Implementation, reporting::LogLevel,
};
use serde_json::{Value, json};

use crate::{Error, ErrorKind, error::REQUIRED_SCOPES};

/// Who a request is made for, as the transport established it. The default is nobody in particular.
///
/// A list must not differ by connection, so this is all that a registry's filter is shown.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Identity(Option<Arc<Principal>>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Principal {
    subject: String,
    scopes: Vec<String>,
}

impl Identity {
    /// The person or program `subject`.
    pub fn new(subject: impl Into<String>) -> Self {
        Self(Some(Arc::new(Principal { subject: subject.into(), scopes: Vec::new() })))
    }

    /// The same subject, granted `scopes` too. Nobody in particular can be granted none.
    #[must_use]
    pub fn with_scopes(mut self, scopes: impl IntoIterator<Item: Into<String>>) -> Self {
        if let Some(principal) = &mut self.0 {
            Arc::make_mut(principal).scopes.extend(scopes.into_iter().map(Into::into));
        }
        self
    }

    /// Who it is, unless anonymous.
    pub fn subject(&self) -> Option<&str> {
        self.0.as_ref().map(|principal| principal.subject.as_str())
    }

    /// Whether `scope` was granted.
    pub fn has_scope(&self, scope: &str) -> bool {
        self.0
            .as_ref()
            .is_some_and(|principal| principal.scopes.iter().any(|granted| granted == scope))
    }

    /// Fails unless all of `scopes` were granted. Over HTTP that error, if it is a handler's first output, is
    /// a 403 that names them, at which a host can have the user grant more.
    pub fn require_scopes(&self, scopes: &[&str]) -> Result<(), Error> {
        if scopes.iter().all(|scope| self.has_scope(scope)) {
            return Ok(());
        }
        let message = format!("This needs a token with the scope `{}`.", scopes.join(" "));
        Err(Error::new(ErrorKind::MissingScope, message)
            .with_data(json!({ REQUIRED_SCOPES: scopes })))
    }
}

/// What a client said of itself, in `initialize` or in a request's `_meta`.
#[derive(Debug, Clone)]
pub(crate) struct Client {
    pub(crate) revision: Revision,
    pub(crate) info: Option<Implementation>,
    pub(crate) capabilities: Capabilities,
    pub(crate) log_level: Option<LogLevel>,
}

impl Client {
    pub(crate) fn is_stateless(&self) -> bool {
        !self.revision.has(Feature::Handshake)
    }
}

/// Who sent a request.
#[derive(Debug, Clone)]
pub struct Caller {
    pub(crate) identity: Identity,
    pub(crate) client: Arc<Client>,
}

impl Caller {
    /// Who the request is made for. This is what to authorize by.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The client's name for itself, which nothing verifies.
    pub fn client(&self) -> Option<&Implementation> {
        self.client.info.as_ref()
    }

    /// What the client says it can do.
    pub fn capabilities(&self) -> &Capabilities {
        &self.client.capabilities
    }

    /// Whether the client has declared the extension `id`, on a revision that is not
    /// [held back](crate::Mount::hold_back) from it.
    pub fn has_extension(&self, id: &str) -> bool {
        self.client.capabilities.extension(id).is_some_and(Value::is_object)
    }

    /// Fails unless it [has](Self::has_extension), with the error -32021 that names the extension.
    pub fn require_extension(&self, id: &str) -> Result<(), Error> {
        if self.has_extension(id) {
            return Ok(());
        }
        let message =
            format!("This needs a client with the extension `{id}`, on a revision that has it.");
        let data = json!({ "requiredCapabilities": { "extensions": { id: {} } } });
        Err(Error::new(ErrorKind::CannotAsk, message).with_data(data))
    }

    /// The least severe log message that the client wants, if it wants any.
    pub fn log_level(&self) -> Option<LogLevel> {
        self.client.log_level
    }
}
