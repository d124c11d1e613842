//! Methods, notifications and deciders in the root of `mcp_protocol`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Application, Decider, Downgrade, Empty, ListMethod, Method, Model, Notification, PageParams,
    Plumbing, User,
};
use serde::{Serialize, de::DeserializeOwned};

fn application() {
    implements!(Application: Debug + Clone + Copy + Decider);
    implements!(Application: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Application = Application;
}

fn decider() {
    fn implied<T: Decider>() {
        implements!(T: Send + Sync + 'static);
        let _: &'static str = T::NAME;
    }
}

fn empty() {
    implements!(Empty: Downgrade + Debug + Clone + Copy + Default + PartialEq + Eq + Serialize);
    implements!(Empty: DeserializeOwned);
    implements!(Empty: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Empty = Empty {};
}

fn list_method() {
    fn implied<T: ListMethod>() {
        implements!(T: Method<Params = PageParams>);
        let _: &'static str = T::FIELD;
        implements!(T::Item: Serialize + DeserializeOwned + Downgrade + Clone + 'static);
        implements!(T::Item: Send + Sync);
    }

    struct Minimal<D, R, I>(fn() -> (D, R, I));

    impl<D, R, I> Method for Minimal<D, R, I>
    where
        D: Decider + 'static,
        R: Serialize + DeserializeOwned + Downgrade + Send + 'static,
        I: Serialize + DeserializeOwned + Downgrade + Clone + Send + Sync + 'static,
    {
        const NAME: &'static str = "";
        type Decider = D;
        type Params = PageParams;
        type Result = R;
    }

    impl<D, R, I> ListMethod for Minimal<D, R, I>
    where
        D: Decider + 'static,
        R: Serialize + DeserializeOwned + Downgrade + Send + 'static,
        I: Serialize + DeserializeOwned + Downgrade + Clone + Send + Sync + 'static,
    {
        const FIELD: &'static str = "";
        type Item = I;
    }
}

fn method() {
    fn implied<T: Method>() {
        implements!(T: Send + Sync + 'static);
        let _: &'static str = T::NAME;
        let _: Option<&'static str> = T::SUBJECT;
        let _: bool = T::CACHEABLE;
        let _: bool = T::MAY_ASK;
        implements!(T::Decider: Decider);
        implements!(T::Params: Serialize + DeserializeOwned + Send + 'static);
        implements!(T::Result: Serialize + DeserializeOwned + Downgrade + Send + 'static);
    }

    struct Minimal<D, P, R>(fn() -> (D, P, R));

    impl<D, P, R> Method for Minimal<D, P, R>
    where
        D: Decider + 'static,
        P: Serialize + DeserializeOwned + Send + 'static,
        R: Serialize + DeserializeOwned + Downgrade + Send + 'static,
    {
        const NAME: &'static str = "";
        type Decider = D;
        type Params = P;
        type Result = R;
    }

    struct Full<D, P, R>(fn() -> (D, P, R));

    impl<D, P, R> Method for Full<D, P, R>
    where
        D: Decider + 'static,
        P: Serialize + DeserializeOwned + Send + 'static,
        R: Serialize + DeserializeOwned + Downgrade + Send + 'static,
    {
        const NAME: &'static str = "";
        const SUBJECT: Option<&'static str> = None;
        const CACHEABLE: bool = false;
        const MAY_ASK: bool = false;
        type Decider = D;
        type Params = P;
        type Result = R;
    }
}

fn model() {
    implements!(Model: Debug + Clone + Copy + Decider);
    implements!(Model: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Model = Model;
}

fn notification() {
    fn implied<T: Notification>() {
        let _: &'static str = T::NAME;
        implements!(T::Params: Serialize + DeserializeOwned);
    }

    struct Minimal<P>(*const P);

    impl<P> Notification for Minimal<P>
    where
        P: Serialize + DeserializeOwned,
    {
        const NAME: &'static str = "";
        type Params = P;
    }
}

fn page_params() {
    implements!(PageParams: Debug + Clone + Default + PartialEq + Eq + Serialize);
    implements!(PageParams: DeserializeOwned);
    implements!(PageParams: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: PageParams) {
        let _: Option<String> = value.cursor;
    }

    fn cursor(this: PageParams, cursor: impl Into<String>) -> PageParams {
        PageParams::cursor(this, cursor)
    }
}

fn plumbing() {
    implements!(Plumbing: Debug + Clone + Copy + Decider);
    implements!(Plumbing: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Plumbing = Plumbing;
}

fn user() {
    implements!(User: Debug + Clone + Copy + Decider);
    implements!(User: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: User = User;
}
