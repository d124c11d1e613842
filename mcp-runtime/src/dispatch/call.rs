//! A request that was accepted: what its handler, its reporter and its questions share.

use std::sync::Arc;

use mcp_protocol::{
    CacheHint, Revision,
    jsonrpc::{RequestId, write},
    meta::RequestMeta,
};
use parking_lot::Mutex;
use serde::Serialize;

use super::{Carries, Link, Response, Share, gate::Slot, running::Status};
use crate::{Caller, Error, Reply, Route, ask::Interview};

pub(crate) struct Call {
    pub(crate) link: Arc<Link>,
    pub(crate) route: Arc<Route>,
    pub(crate) id: RequestId,
    pub(crate) caller: Caller,
    pub(crate) meta: Option<Box<RequestMeta>>,
    pub(crate) interview: Mutex<Interview>,
    /// The greatest progress reported so far.
    pub(crate) progress: Mutex<f64>,
    /// Its place among the requests in flight, free again when the last holder lets go of the call.
    pub(crate) slot: Mutex<Slot>,
    _share: Share,
    pub(crate) status: Arc<Status>,
}

/// What a request is given when it is let in.
pub(super) struct Admission {
    pub(super) slot: Slot,
    pub(super) share: Share,
    pub(super) status: Arc<Status>,
}

impl Call {
    pub(super) fn new(
        link: &Arc<Link>,
        route: &Arc<Route>,
        id: RequestId,
        caller: Caller,
        meta: Option<Box<RequestMeta>>,
        Admission { slot, share, status }: Admission,
    ) -> Self {
        Self {
            link: Arc::clone(link),
            route: Arc::clone(route),
            id,
            caller,
            meta,
            interview: Mutex::default(),
            progress: Mutex::new(f64::NEG_INFINITY),
            slot: Mutex::new(slot),
            _share: share,
            status,
        }
    }

    pub(crate) fn revision(&self) -> Revision {
        self.caller.client.revision
    }

    /// Sends a notification that may be lost: it is dropped if the client is behind.
    pub(crate) fn report(&self, method: &str, params: &impl Serialize) {
        if !self.link.outbox.is_full() {
            self.notify(method, params);
        }
    }

    /// Sends a notification about this request, unless the request is over.
    pub(crate) fn notify(&self, method: &str, params: &impl Serialize) {
        if self.link.carries >= Carries::Notifications {
            let is_open = || !self.status.is_over();
            self.link.outbox.send_if(is_open, &write::Call { id: None, method, params });
        }
    }

    pub(super) fn respond(&self, outcome: Result<Reply, Error>) -> Response {
        let (id, revision) = (self.id.clone(), self.revision());
        match outcome {
            Ok(mut reply) => {
                reply.cache = self.route.cache.filter(|_| reply.complete).map(|default| {
                    // A result that rests on answers must not be served to a request without them.
                    let answered = self.route.may_ask && self.interview.lock().has_answers();
                    if answered { CacheHint::default() } else { reply.cache.unwrap_or(default) }
                });
                Response::result(id, revision, reply)
            }
            Err(error) => {
                Response::error(Some(id), revision, error.into_wire(self.route.method, revision))
            }
        }
    }
}
