//! The protocol's own methods. They are routes like any other, so middleware sees them too.

use std::{collections::HashMap, future::ready};

use mcp_protocol::{
    Empty, Feature, Method, Plumbing,
    completion::{Complete, CompleteParams, CompleteResult},
    lifecycle::{Discover, DiscoverResult, Initialize, InitializeResult, Ping},
    reporting::SetLevel,
    subscriptions::Listen,
};

use crate::{
    Context, Error, Mount, Quoted, Reply, Route, Work, changes,
    seam::{Completer, Era},
};

pub(crate) fn is_reserved(method: &str) -> bool {
    let own = [
        Discover::NAME,
        Initialize::NAME,
        Ping::NAME,
        SetLevel::NAME,
        Listen::NAME,
        Complete::<Plumbing>::NAME,
    ];
    own.contains(&method) || method.starts_with("rpc.") || method.starts_with("notifications/")
}

/// Adds them, once every primitive has been mounted.
pub(crate) fn mount(mount: &mut Mount) {
    mount.reserved_route(Route::new(Discover, |_, cx| ready(Ok(discover(&cx)))));
    mount.reserved_route(Route::named(Initialize::NAME, Era::Handshake, |_, cx| {
        done(initialize(&cx))
    }));
    mount.reserved_route(Route::named(Ping::NAME, Era::Handshake, |_, _| {
        done(Reply::new(Empty {}))
    }));
    mount.reserved_route(Route::named(SetLevel::NAME, Era::Handshake, |params, cx| {
        cx.call.link.session.set_log_level(Route::decode::<SetLevel>(params)?.level);
        done(Reply::new(Empty {}))
    }));
    changes::routes(&mount.topics).into_iter().for_each(|route| mount.reserved_route(route));
    if !mount.completers.is_empty() {
        let completers = std::mem::take(&mut mount.completers);
        mount.reserved_route(complete(completers));
    }
}

/// Work that is finished already.
pub(crate) fn done(reply: Reply) -> Result<Work, Error> {
    Ok(Box::pin(ready(Ok(reply))))
}

fn discover(cx: &Context) -> DiscoverResult {
    let server = &cx.call.link.server.0;
    let mut result = DiscoverResult::new(server.capabilities.clone());
    result.instructions.clone_from(&server.instructions);
    result
}

/// The revision was settled when the caller was identified; this only says so.
fn initialize(cx: &Context) -> Reply {
    let (server, revision) = (&cx.call.link.server.0, cx.call.revision());
    debug_assert!(revision.has(Feature::Handshake));
    let mut result =
        InitializeResult::new(revision, server.capabilities.clone(), server.info.clone());
    result.instructions.clone_from(&server.instructions);
    Reply::new(result)
}

fn complete(completers: HashMap<&'static str, Completer>) -> Route {
    Route::raw(Complete::<Plumbing>::default(), move |params, cx| {
        let params: CompleteParams = Route::decode(params)?;
        let Some(completer) = completers.get(params.reference.kind.as_str()) else {
            let mut kinds: Vec<&str> = completers.keys().copied().collect();
            kinds.sort_unstable();
            return Err(Error::invalid_argument(format!(
                "Nothing of the type {} can be completed here, only: {}.",
                Quoted(&params.reference.kind),
                kinds.join(", ")
            )));
        };
        let values = completer(params, cx);
        Ok(Box::pin(async { Ok(Reply::new(CompleteResult::new(values.await?))) }))
    })
}
