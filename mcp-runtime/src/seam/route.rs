//! Routes: a method with the function that serves it.

use std::{fmt, pin::Pin, sync::Arc};

use mcp_protocol::{CacheHint, Method, jsonrpc::Fields};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::{Context, Reply};
use crate::{Error, Identity, Quoted, error::serde_reason};

/// A handler at work. It owns its arguments, so it can outlive the frame that they came in.
pub type Work = Pin<Box<dyn Future<Output = Result<Reply, Error>> + Send>>;

/// The headers that must mirror a request's arguments. Collect it from each one's name and its value in the body,
/// if it has one.
#[derive(Debug, Default)]
pub struct Mirrored {
    pub(crate) headers: Vec<(String, Option<Value>)>,
}

impl FromIterator<(String, Option<Value>)> for Mirrored {
    fn from_iter<I: IntoIterator<Item = (String, Option<Value>)>>(headers: I) -> Self {
        Self { headers: headers.into_iter().collect() }
    }
}

pub(crate) type RouteHandler = dyn Fn(&Fields<'_>, Context) -> Result<Work, Error> + Send + Sync;
type Mirror = dyn Fn(&Fields<'_>, &Identity) -> Mirrored + Send + Sync;
type Authorize = dyn Fn(&Identity) -> bool + Send + Sync;

/// A method with its handler.
///
/// The [`Method`] type says what `Mcp-Name` mirrors, whether the result carries cache hints, and whether the
/// handler may ask.
#[must_use]
pub struct Route {
    pub(crate) settings: RouteSettings,
    pub(crate) handler: Box<RouteHandler>,
}

/// All of a route but its handler.
#[derive(Default)]
pub(crate) struct RouteSettings {
    pub(crate) method: &'static str,
    pub(crate) subject: Option<&'static str>,
    /// None if the method's results carry no cache hints.
    pub(crate) cache: Option<CacheHint>,
    pub(crate) may_ask: bool,
    pub(crate) mirror: Option<Box<Mirror>>,
    pub(crate) authorize: Option<Box<Authorize>>,
    pub(crate) scopes: Vec<&'static str>,
}

impl RouteSettings {
    pub(crate) fn of<M: Method>() -> Self {
        Self {
            method: M::NAME,
            subject: M::SUBJECT,
            cache: M::CACHEABLE.then(CacheHint::default),
            may_ask: M::MAY_ASK,
            ..Self::default()
        }
    }
}

impl Route {
    /// Serves `method` with a handler from its parameters to its result.
    pub fn new<M: Method, F>(
        method: M,
        handler: impl Fn(M::Params, Context) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<M::Result, Error>> + Send + 'static,
    {
        Self::raw(method, move |params, cx| {
            let result = handler(Self::decode(params)?, cx);
            Ok(Box::pin(async move { result.await.map(Reply::new) }))
        })
    }

    /// Serves `method` with a plain `async fn(Arc<State>, Params, Context) -> Result<Reply, Error>`.
    ///
    /// `Params` is the method's own type, or any other that takes the same JSON: one that leaves a member as a
    /// [`RawBuf`](mcp_protocol::jsonrpc::RawBuf), say, to decode once its type is known.
    pub fn with_state<State, Params, F>(
        method: impl Method,
        state: &Arc<State>,
        handler: impl Fn(Arc<State>, Params, Context) -> F + Send + Sync + 'static,
    ) -> Self
    where
        State: Send + Sync + 'static,
        Params: DeserializeOwned,
        F: Future<Output = Result<Reply, Error>> + Send + 'static,
    {
        let state = Arc::clone(state);
        Self::raw(method, move |params, cx| {
            // The first does not read `_meta` again. The second takes any type, and explains what is wrong.
            let params = params.decode_struct().or_else(|_| Self::decode(params))?;
            Ok(Box::pin(handler(Arc::clone(&state), params, cx)))
        })
    }

    /// Serves `method` with a handler that decodes the parameters itself, while they are still borrowed.
    pub fn raw<M: Method>(
        _method: M,
        start: impl Fn(&Fields<'_>, Context) -> Result<Work, Error> + Send + Sync + 'static,
    ) -> Self {
        Self { settings: RouteSettings::of::<M>(), handler: Box::new(start) }
    }

    /// Decodes `params` for a [raw](Self::raw) handler. The error names the parameter at fault.
    pub fn decode<'a, T: Deserialize<'a>>(params: &'a Fields<'_>) -> Result<T, Error> {
        params.raw().decode().map_err(|error| {
            let reason = serde_reason(&error);
            Error::invalid_params(match parameter_at_fault::<T>(params) {
                Some(path) => format!("Invalid params in {}: {reason}", Quoted(&path)),
                None => format!("Invalid params: {reason}"),
            })
        })
    }

    /// Refuses every caller for whom `check` is false, before the handler runs.
    pub fn authorize(mut self, check: impl Fn(&Identity) -> bool + Send + Sync + 'static) -> Self {
        self.settings.authorize = Some(Box::new(check));
        self
    }

    /// [Requires](Identity::require_scopes) `scope` of every caller, before the handler runs.
    pub fn scope(mut self, scope: &'static str) -> Self {
        self.settings.scopes.push(scope);
        self
    }

    /// Says which `Mcp-Param-*` headers a stateless HTTP request must carry.
    pub fn mirror(
        mut self,
        headers: impl Fn(&Fields<'_>, &Identity) -> Mirrored + Send + Sync + 'static,
    ) -> Self {
        self.settings.mirror = Some(Box::new(headers));
        self
    }

    /// The cache hint of results that bring none. It has no effect unless the method is
    /// [cacheable](Method::CACHEABLE).
    pub fn cache(mut self, hint: CacheHint) -> Self {
        if let Some(default) = &mut self.settings.cache {
            *default = hint;
        }
        self
    }
}

/// Decodes `params` once more, and follows where that fails. None if it is the object as a whole.
fn parameter_at_fault<'a, T: Deserialize<'a>>(params: &'a Fields<'_>) -> Option<String> {
    let mut json = serde_json::Deserializer::from_str(params.raw().json());
    let error = serde_path_to_error::deserialize::<_, T>(&mut json).err()?;
    let path = error.path().to_string();
    (path != ".").then_some(path)
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("method", &self.settings.method).finish_non_exhaustive()
    }
}
