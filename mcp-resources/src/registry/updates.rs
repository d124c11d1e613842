//! Who hears that a resource was updated: the subscribers of its registry, and of each that it is merged into.

use std::{
    future::poll_fn,
    pin::Pin,
    sync::{Arc, Weak},
    task::Poll,
};

use mcp_protocol::resources::ResourceUpdated;
use mcp_runtime::{Identity, Topic};
use tokio::sync::watch;

#[derive(Debug)]
pub(crate) struct Updates {
    pub(super) topic: Topic,
    /// Those of the registries that this one is merged into.
    targets: watch::Sender<Vec<Weak<Updates>>>,
}

impl Updates {
    pub(super) fn new() -> Self {
        Self { topic: Topic::new(ResourceUpdated), targets: watch::Sender::default() }
    }

    pub(crate) fn forward_to(&self, target: &Arc<Self>) {
        self.targets.send_modify(|targets| {
            targets.retain(|target| target.strong_count() > 0);
            targets.push(Arc::downgrade(target));
        });
    }

    pub(super) fn notify_where(&self, concerns: &dyn Fn(&str, &Identity) -> bool) {
        self.topic.notify_where(concerns);
        for target in self.targets() {
            target.notify_where(concerns);
        }
    }

    pub(super) fn has_subscribers(&self) -> bool {
        self.topic.has_subscribers() || self.targets().iter().any(|target| target.has_subscribers())
    }

    /// Waits for a subscriber. The future is boxed because it is recursive.
    pub(super) fn subscribed(&self) -> Pin<Box<dyn Future<Output = ()> + Send + '_>> {
        Box::pin(async {
            let mut merges = self.targets.subscribe();
            loop {
                tokio::select! {
                    () = self.topic.subscribed() => return,
                    () = self.subscribed_to_a_target() => return,
                    // There is one more target to wait on.
                    _ = merges.changed() => {}
                }
            }
        })
    }

    async fn subscribed_to_a_target(&self) {
        let targets = self.targets();
        let mut waits: Vec<_> = targets.iter().map(|target| target.subscribed()).collect();
        poll_fn(|cx| {
            let is_any_over = waits.iter_mut().any(|wait| wait.as_mut().poll(cx).is_ready());
            if is_any_over { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }

    fn targets(&self) -> Vec<Arc<Self>> {
        self.targets.borrow().iter().filter_map(Weak::upgrade).collect()
    }
}
