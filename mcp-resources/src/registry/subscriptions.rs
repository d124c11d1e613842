//! Subscriptions: telling those who asked that a resource's contents have changed.

use mcp_runtime::{Identity, Listed, Mount};
use serde::de::DeserializeOwned;

use crate::{Resources, input::uri::normalize};

impl Resources {
    /// Tells those who subscribed to `uri` that its contents have changed, however they spelt its query.
    pub fn updated(&self, uri: &str) {
        let uri = normalize(uri);
        self.updated_where(|subscribed, identity| self.are_same(subscribed, &uri, identity));
    }

    /// Tells each subscriber to a URI of `template` for whose variables and identity `concerns` is true.
    pub fn updated_matching<A: DeserializeOwned>(
        &self,
        template: &str,
        concerns: impl Fn(A, &Identity) -> bool,
    ) {
        self.updated_where(|subscribed, identity| {
            let Ok(resource) = self.find(subscribed, identity) else { return false };
            if resource.entry.key() != template {
                return false;
            }
            let args = resource.entry.input.decode(resource.variables);
            args.is_ok_and(|args| concerns(args, identity))
        });
    }

    /// Tells each subscriber for whose URI and identity `concerns` is true.
    ///
    /// If this registry is [merged](Self::merge) into another, `concerns` sees every subscription to that one.
    pub fn updated_where(&self, concerns: impl Fn(&str, &Identity) -> bool) {
        self.updates
            .notify_where(&|subscribed, identity| concerns(&normalize(subscribed), identity));
    }

    /// Whether anyone has subscribed to a resource, for changes that are costly to look for.
    pub fn has_subscribers(&self) -> bool {
        self.updates.has_subscribers()
    }

    /// Waits until someone has.
    pub async fn subscribed(&self) {
        self.updates.subscribed().await;
    }

    /// Lets a client subscribe to any URI that it could read. The runtime has each era's methods for that.
    pub(crate) fn allow_subscriptions(&self, mount: &mut Mount) {
        let resources = self.clone();
        mount.guarded_topic(&self.updates.topic, move |uri, identity| {
            resources.find(uri, identity).is_ok()
        });
    }

    /// Whether two URIs lead to one resource with the same variables.
    fn are_same(&self, one: &str, other: &str, identity: &Identity) -> bool {
        if one == other {
            return true;
        }
        if without_query(one) != without_query(other) {
            return false;
        }
        let Ok(one) = self.find(one, identity) else { return false };
        let Ok(other) = self.find(other, identity) else { return false };
        one.entry.key() == other.entry.key() && one.variables == other.variables
    }
}

fn without_query(uri: &str) -> &str {
    uri.split_once('?').map_or(uri, |(before, _)| before)
}
