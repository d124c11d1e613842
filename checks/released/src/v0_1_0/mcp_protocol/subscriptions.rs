//! `mcp_protocol::subscriptions`, as released in 0.1.0.

use std::{
    fmt::Debug,
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Empty, JsonObject, Method, Notification, Plumbing,
    subscriptions::{Acknowledged, Change, Filter, Keyed, Listen},
};
use serde::{Serialize, de::DeserializeOwned};

fn change() {
    fn implied<T: Change>() {
        implements!(T: Notification);
        let _: &'static str = T::FILTER;
        let _: Option<Keyed> = T::KEYED;
    }

    struct Minimal<P>(*const P);

    impl<P> Notification for Minimal<P>
    where
        P: Serialize + DeserializeOwned,
    {
        const NAME: &'static str = "";
        type Params = P;
    }

    impl<P> Change for Minimal<P>
    where
        P: Serialize + DeserializeOwned,
    {
        const FILTER: &'static str = "";
    }

    struct Full<P>(*const P);

    impl<P> Notification for Full<P>
    where
        P: Serialize + DeserializeOwned,
    {
        const NAME: &'static str = "";
        type Params = P;
    }

    impl<P> Change for Full<P>
    where
        P: Serialize + DeserializeOwned,
    {
        const FILTER: &'static str = "";
        const KEYED: Option<Keyed> = None;
    }
}

fn keyed() {
    implements!(Keyed: Debug + Clone + Copy + PartialEq + Eq + Hash);
    implements!(Keyed: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Keyed) {
        let _: &'static str = value.key;
        let _: &'static str = value.subscribe;
        let _: &'static str = value.unsubscribe;
    }

    const fn new(key: &'static str, subscribe: &'static str, unsubscribe: &'static str) -> Keyed {
        Keyed::new(key, subscribe, unsubscribe)
    }
}

fn listen() {
    implements!(Listen: Debug + Clone + Copy);
    implements!(Listen: Method<Decider = Plumbing, Params = Filter, Result = Empty>);
    implements!(Listen: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Listen = Listen;
}

fn acknowledged() {
    implements!(Acknowledged: Debug + Clone + Copy + Notification<Params = Filter>);
    implements!(Acknowledged: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Acknowledged = Acknowledged;
}

fn filter() {
    implements!(Filter: Debug + Clone + Default + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Filter: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Filter) {
        let _: JsonObject = value.notifications;
    }
}
