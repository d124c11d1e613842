//! The warning, in debug builds, for a handler that blocks its thread.

use std::{
    future::poll_fn,
    time::{Duration, Instant},
};

use mcp_protocol::jsonrpc::Fields;

use crate::{Quoted, Work, seam::RouteSettings};

/// Longer than a busy machine usually keeps a thread waiting.
const MAX_TIME_BETWEEN_AWAITS: Duration = Duration::from_millis(250);

pub(super) fn warn_if_it_blocks(
    mut work: Work,
    route: &RouteSettings,
    params: &Fields<'_>,
) -> Work {
    let handler = match route.subject.and_then(|key| params.text(key)) {
        Some(target) => format!("`{}` of {}", route.method, Quoted(&target)),
        None => format!("`{}`", route.method),
    };
    Box::pin(poll_fn(move |cx| {
        let started = Instant::now();
        let progress = work.as_mut().poll(cx);
        let blocked = started.elapsed();
        if blocked > MAX_TIME_BETWEEN_AWAITS {
            crate::log::warn(format_args!(
                "{handler} blocked its thread for {blocked:.1?}, while other requests waited. \
                 Move that work into `Context::offload` or `Context::act_blocking`"
            ));
        }
        progress
    }))
}
