//! Topics whose notifications say how an item has changed, and not only that it has.

use std::{fmt, marker::PhantomData, sync::Arc};

use mcp_protocol::subscriptions::Change;
use serde_json::Value;

use super::Topic;
use crate::{Error, Identity};

/// A [`Topic`] whose notifications carry any `C::Params`. Clones are the same topic.
///
/// While a subscriber is behind, only the latest for each item is kept. So send an item's whole state.
pub struct PayloadTopic<C> {
    topic: Topic,
    change: PhantomData<fn(C)>,
}

impl<C: Change> PayloadTopic<C> {
    /// A topic that sends the notification `C`.
    pub fn new(_change: C) -> Self {
        Self { topic: Topic::of::<C>(None), change: PhantomData }
    }

    /// What to [mount](crate::Mount::topic).
    pub fn topic(&self) -> &Topic {
        &self.topic
    }

    /// Sends `params` to those who subscribed to `item`, if `may_see` is true of their identity.
    ///
    /// For a change that is not keyed, the item is `""`.
    pub fn send(
        &self,
        item: &str,
        params: &C::Params,
        may_see: impl Fn(&Identity) -> bool,
    ) -> Result<(), Error> {
        if !self.topic.has_subscribers_to(item) {
            return Ok(());
        }
        let Ok(Value::Object(params)) = serde_json::to_value(params) else {
            return Err(Error::internal(format_args!(
                "the parameters of `{}` are no object",
                C::NAME
            )));
        };
        self.topic.post(item, &Some(Arc::new(params)), may_see);
        Ok(())
    }
}

impl<C> Clone for PayloadTopic<C> {
    fn clone(&self) -> Self {
        Self { topic: self.topic.clone(), change: PhantomData }
    }
}

impl<C> fmt::Debug for PayloadTopic<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.topic.fmt(f)
    }
}
