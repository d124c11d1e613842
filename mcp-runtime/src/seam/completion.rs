//! `completion/complete`: one method for all primitives, so each request goes to the one whose reference it names.

use std::collections::BTreeMap;

use mcp_protocol::{
    Plumbing,
    completion::{Complete, CompleteParams, CompleteResult},
};

use super::{Context, Route};
use crate::{Error, Quoted, panic::BoxFuture};

pub(super) type Completer =
    Box<dyn Fn(CompleteParams, Context) -> BoxFuture<Result<Vec<String>, Error>> + Send + Sync>;

/// By the type of reference.
pub(super) type Completers = BTreeMap<&'static str, Completer>;

pub(super) fn route(completers: Completers) -> Route {
    Route::new(Complete::<Plumbing>::default(), move |params, cx| {
        let suggestions = find(&completers, &params).map(|completer| completer(params, cx));
        async { Ok(CompleteResult::new(suggestions?.await?)) }
    })
}

fn find<'a>(completers: &'a Completers, params: &CompleteParams) -> Result<&'a Completer, Error> {
    let kind = params.reference.kind.as_str();
    completers.get(kind).ok_or_else(|| {
        let known: Vec<&str> = completers.keys().copied().collect();
        Error::invalid_argument(format!(
            "Nothing of the type {} can be completed here, only: {}.",
            Quoted(kind),
            known.join(", ")
        ))
    })
}
