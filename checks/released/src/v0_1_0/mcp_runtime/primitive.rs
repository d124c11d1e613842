//! What a primitive is built from in the root of `mcp_runtime`, as released in 0.1.0.

use std::{
    fmt::{Debug, Display},
    panic::{RefUnwindSafe, UnwindSafe},
    pin::Pin,
    sync::Arc,
};

use mcp_protocol::{
    CacheHint, Encode, JsonObject, ListMethod, Method, completion::CompleteParams, jsonrpc::Fields,
};
use mcp_runtime::{
    BuildError, Catalog, Context, Error, Identity, Listed, Mirrored, Mount, Primitive, Reply,
    Route, Topic, Work,
};
use serde::Deserialize;
use serde_json::Value;

fn build_error() {
    implements!(BuildError: Clone + PartialEq + Eq + std::error::Error + Display + Debug);
    implements!(BuildError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn new(message: impl Display) -> BuildError {
        BuildError::new(message)
    }
}

fn catalog() {
    fn is_send<E: Sync + Send>() {
        implements!(Catalog<E>: Send + Sync);
    }

    fn is_clone<E>() {
        implements!(Catalog<E>: Clone + Unpin);
    }

    fn is_debug<E: Listed>() {
        implements!(Catalog<E>: Debug);
    }

    fn new<E: Listed>(changed: impl Into<Option<Topic>>) -> Catalog<E> {
        Catalog::<E>::new(changed)
    }

    fn declare<E: Listed>(this: &Catalog<E>, entry: Result<E, BuildError>) {
        Catalog::<E>::declare(this, entry)
    }

    fn insert<E: Listed>(this: &Catalog<E>, entry: E) {
        Catalog::<E>::insert(this, entry)
    }

    fn remove<E: Listed>(this: &Catalog<E>, key: &str) -> bool {
        Catalog::<E>::remove(this, key)
    }

    fn contains<E: Listed>(this: &Catalog<E>, key: &str) -> bool {
        Catalog::<E>::contains(this, key)
    }

    fn keep<E: Listed>(this: &Catalog<E>, source: impl Send + 'static) {
        Catalog::<E>::keep(this, source)
    }

    fn without_keeping<E: Listed>(this: &Catalog<E>) -> Catalog<E> {
        Catalog::<E>::without_keeping(this)
    }

    fn get<E: Listed>(this: &Catalog<E>, key: &str, identity: &Identity) -> Option<Arc<E>> {
        Catalog::<E>::get(this, key, identity)
    }

    fn find<E: Listed>(this: &Catalog<E>, key: &str, identity: &Identity) -> Result<Arc<E>, Error> {
        Catalog::<E>::find(this, key, identity)
    }

    fn cache<E: Listed>(this: &Catalog<E>, hint: CacheHint) {
        Catalog::<E>::cache(this, hint)
    }

    fn mount<E: Listed>(this: &Catalog<E>, list: E::List, mount: &mut Mount) {
        Catalog::<E>::mount(this, list, mount)
    }
}

fn listed() {
    fn implied<T: Listed>() {
        implements!(T: Send + Sync + 'static);
        implements!(T::List: ListMethod);
        let _: &'static str = T::NOUN;
    }

    struct Minimal<L>(fn() -> L);

    impl<L> Listed for Minimal<L>
    where
        L: ListMethod + 'static,
    {
        type List = L;
        const NOUN: &'static str = "";

        fn key(&self) -> &str {
            unimplemented!()
        }

        fn info(&self) -> <Self::List as ListMethod>::Item {
            unimplemented!()
        }
    }

    struct Full<L>(fn() -> L);

    impl<L> Listed for Full<L>
    where
        L: ListMethod + 'static,
    {
        type List = L;
        const NOUN: &'static str = "";

        fn key(&self) -> &str {
            unimplemented!()
        }

        fn info(&self) -> <Self::List as ListMethod>::Item {
            unimplemented!()
        }

        fn allows(&self, _: &Identity) -> bool {
            unimplemented!()
        }
    }
}

fn mirrored() {
    implements!(Mirrored: Debug + Default + FromIterator<(String, Option<Value>)>);
    implements!(Mirrored: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
}

fn mount() {
    implements!(Mount: Debug + Send + Sync + Unpin);

    let _: fn(&mut Mount, Route) = Mount::route;
    let _: fn(&mut Mount, &str, Value) = Mount::capability;
    let _: fn(&mut Mount, &'static str, &'static str) = Mount::require_capability;
    let _: fn(&mut Mount, &str, Value) = Mount::extension;
    let _: fn(&mut Mount, &Topic) = Mount::topic;

    fn completion<F: Future<Output = Result<Vec<String>, Error>> + Send + 'static>(
        this: &mut Mount,
        kind: &'static str,
        complete: impl Fn(CompleteParams, Context) -> F + Send + Sync + 'static,
    ) {
        Mount::completion::<F>(this, kind, complete)
    }

    fn guarded_topic(
        this: &mut Mount,
        topic: &Topic,
        exists: impl Fn(&str, &Identity) -> bool + Send + Sync + 'static,
    ) {
        Mount::guarded_topic(this, topic, exists)
    }

    fn mistake(this: &mut Mount, message: impl Display) {
        Mount::mistake(this, message)
    }
}

fn primitive() {
    fn dyn_compatible(_: &dyn Primitive) {}

    struct Minimal(*const ());

    impl Primitive for Minimal {
        fn mount(self, _: &mut Mount) {
            unimplemented!()
        }
    }
}

fn reply() {
    implements!(Reply: Debug + Send + Unpin);

    let _: fn(Reply, CacheHint) -> Reply = Reply::cache;
    let _: fn(Reply, Option<JsonObject>) -> Reply = Reply::meta;
    let _: fn(Reply, bool) -> Reply = Reply::failure;
    let _: fn(&Reply) -> bool = Reply::is_failure;

    fn new(result: impl Encode + Send + 'static) -> Reply {
        Reply::new(result)
    }
}

fn route() {
    implements!(Route: Debug + Send + Sync + Unpin);

    let _: fn(Route, &'static str) -> Route = Route::scope;
    let _: fn(Route, CacheHint) -> Route = Route::cache;

    fn new<M: Method, F: Future<Output = Result<M::Result, Error>> + Send + 'static>(
        method: M,
        handler: impl Fn(M::Params, Context) -> F + Send + Sync + 'static,
    ) -> Route {
        Route::new::<M, F>(method, handler)
    }

    fn raw<M: Method>(
        method: M,
        start: impl Fn(&Fields<'_>, Context) -> Result<Work, Error> + Send + Sync + 'static,
    ) -> Route {
        Route::raw::<M>(method, start)
    }

    fn decode<'a, T: Deserialize<'a>>(params: &'a Fields<'_>) -> Result<T, Error> {
        Route::decode::<T>(params)
    }

    fn authorize(this: Route, check: impl Fn(&Identity) -> bool + Send + Sync + 'static) -> Route {
        Route::authorize(this, check)
    }

    fn mirror(
        this: Route,
        headers: impl Fn(&Fields<'_>, &Identity) -> Mirrored + Send + Sync + 'static,
    ) -> Route {
        Route::mirror(this, headers)
    }
}

fn work() {
    same_type!(Work, Pin<Box<dyn Future<Output = Result<Reply, Error>> + Send>>);
}
