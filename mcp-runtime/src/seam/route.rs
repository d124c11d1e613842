//! A method with its handler.

use std::{fmt, pin::Pin};

use mcp_protocol::{CacheHint, Method, jsonrpc::Fields};
use serde::Deserialize;
use serde_json::Value;

use crate::{Context, Error, Identity, Reply};

/// A handler at work. It owns its arguments, so it can outlive the frame that they came in.
pub type Work = Pin<Box<dyn Future<Output = Result<Reply, Error>> + Send>>;

/// The headers that must mirror a request's arguments. Collect it from each one's name and its value in the body,
/// if it has one.
#[derive(Debug, Default)]
pub struct Mirrored(pub(crate) Vec<(String, Option<Value>)>);

impl FromIterator<(String, Option<Value>)> for Mirrored {
    fn from_iter<I: IntoIterator<Item = (String, Option<Value>)>>(headers: I) -> Self {
        Self(headers.into_iter().collect())
    }
}

type Start = dyn Fn(&Fields<'_>, Context) -> Result<Work, Error> + Send + Sync;
type Mirror = dyn Fn(&Fields<'_>, &Identity) -> Mirrored + Send + Sync;
type Authorize = dyn Fn(&Identity) -> bool + Send + Sync;

/// The era in which a method exists. Only the protocol's own methods are tied to one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Era {
    Both,
    Handshake,
    Stateless,
}

/// A method with its handler.
///
/// The [`Method`] type says what `Mcp-Name` mirrors, whether the result carries cache hints, and whether the
/// handler may ask.
#[must_use]
pub struct Route {
    pub(crate) method: &'static str,
    pub(crate) subject: Option<&'static str>,
    pub(crate) cache: Option<CacheHint>,
    pub(crate) may_ask: bool,
    pub(crate) era: Era,
    pub(crate) start: Box<Start>,
    pub(crate) mirror: Option<Box<Mirror>>,
    pub(crate) authorize: Option<Box<Authorize>>,
    pub(crate) scopes: Vec<&'static str>,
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

    /// Serves `method` with a handler that decodes the parameters itself, while they are still borrowed.
    ///
    /// That is for a method whose argument types depend on which entry is named.
    pub fn raw<M: Method>(
        _method: M,
        start: impl Fn(&Fields<'_>, Context) -> Result<Work, Error> + Send + Sync + 'static,
    ) -> Self {
        Self {
            subject: M::SUBJECT,
            cache: M::CACHEABLE.then(CacheHint::default),
            may_ask: M::MAY_ASK,
            ..Self::named(M::NAME, Era::Both, start)
        }
    }

    pub(crate) fn named(
        method: &'static str,
        era: Era,
        start: impl Fn(&Fields<'_>, Context) -> Result<Work, Error> + Send + Sync + 'static,
    ) -> Self {
        let start = Box::new(start);
        Self {
            method,
            era,
            start,
            subject: None,
            cache: None,
            may_ask: false,
            mirror: None,
            authorize: None,
            scopes: Vec::new(),
        }
    }

    /// Decodes `params` for a [raw](Self::raw) handler. The error names the parameter at fault.
    pub fn decode<'a, T: Deserialize<'a>>(params: &'a Fields<'_>) -> Result<T, Error> {
        params.raw().decode().map_err(|error| {
            let members = &mut serde_json::Deserializer::from_str(params.raw().json());
            let again = serde_path_to_error::deserialize::<_, T>(members).err();
            let place = again.map(|again| again.path().to_string()).filter(|path| path != ".");
            let place = place.map_or(String::new(), |path| format!(" in {}", crate::Quoted(&path)));
            Error::invalid_params(format!(
                "Invalid params{place}: {}",
                crate::schema::reason(&error)
            ))
        })
    }

    /// Refuses every caller for whom `check` is false, before the handler runs.
    pub fn authorize(mut self, check: impl Fn(&Identity) -> bool + Send + Sync + 'static) -> Self {
        self.authorize = Some(Box::new(check));
        self
    }

    /// [Requires](Identity::require_scopes) `scope` of every caller, before the handler runs.
    pub fn scope(mut self, scope: &'static str) -> Self {
        self.scopes.push(scope);
        self
    }

    /// Says which `Mcp-Param-*` headers a stateless HTTP request must carry.
    pub fn mirror(
        mut self,
        headers: impl Fn(&Fields<'_>, &Identity) -> Mirrored + Send + Sync + 'static,
    ) -> Self {
        self.mirror = Some(Box::new(headers));
        self
    }

    /// The cache hint of results that bring none. It has no effect unless the method is
    /// [cacheable](Method::CACHEABLE).
    pub fn cache(mut self, hint: CacheHint) -> Self {
        self.cache = self.cache.and(Some(hint));
        self
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("method", &self.method).finish_non_exhaustive()
    }
}
