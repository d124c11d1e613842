//! `mcp_protocol::completion`, as released in 0.1.0.

use std::{
    collections::BTreeMap,
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Decider, Downgrade, Method,
    completion::{Complete, CompleteParams, CompleteResult, Completion, Filled, Reference, Typed},
};
use serde::{Serialize, de::DeserializeOwned};

fn complete() {
    fn method<D: Decider>(
        value: Complete<D>,
    ) -> impl Method<Decider = D, Params = CompleteParams, Result = CompleteResult> {
        value
    }

    fn is_send<D: Send>() {
        implements!(Complete<D>: Send);
    }

    fn is_sync<D: Sync>() {
        implements!(Complete<D>: Sync);
    }

    fn is_unpin<D: Unpin>() {
        implements!(Complete<D>: Unpin);
    }

    fn is_unwind_safe<D: UnwindSafe>() {
        implements!(Complete<D>: UnwindSafe);
    }

    fn is_ref_unwind_safe<D: RefUnwindSafe>() {
        implements!(Complete<D>: RefUnwindSafe);
    }

    fn is_debug<D: Debug>() {
        implements!(Complete<D>: Debug);
    }

    fn is_clone<D: Clone>() {
        implements!(Complete<D>: Clone);
    }

    fn is_copy<D: Copy>() {
        implements!(Complete<D>: Copy);
    }

    fn is_default<D>() {
        implements!(Complete<D>: Default);
    }
}

fn reference() {
    implements!(Reference: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Reference: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    const _: &str = Reference::PROMPT;
    const _: &str = Reference::RESOURCE;

    fn fields(value: Reference) {
        let _: String = value.kind;
        let _: Option<String> = value.name;
        let _: Option<String> = value.uri;
    }

    fn new(kind: impl Into<String>) -> Reference {
        Reference::new(kind)
    }

    fn name(this: Reference, name: impl Into<String>) -> Reference {
        Reference::name(this, name)
    }

    fn uri(this: Reference, uri: impl Into<String>) -> Reference {
        Reference::uri(this, uri)
    }
}

fn complete_params() {
    implements!(CompleteParams: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(CompleteParams: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: CompleteParams) {
        let _: Reference = value.reference;
        let _: Typed = value.argument;
        let _: Option<Filled> = value.context;
    }

    fn new(
        reference: Reference,
        name: impl Into<String>,
        value: impl Into<String>,
    ) -> CompleteParams {
        CompleteParams::new(reference, name, value)
    }

    fn filled(
        this: CompleteParams,
        name: impl Into<String>,
        value: impl Into<String>,
    ) -> CompleteParams {
        CompleteParams::filled(this, name, value)
    }

    fn matching<T: Into<String>>(
        this: &CompleteParams,
        candidates: impl IntoIterator<Item = T>,
    ) -> Vec<String> {
        CompleteParams::matching::<T>(this, candidates)
    }
}

fn typed() {
    implements!(Typed: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Typed: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Typed) {
        let _: String = value.name;
        let _: String = value.value;
    }
}

fn filled() {
    implements!(Filled: Debug + Clone + Default + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Filled: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Filled) {
        let _: BTreeMap<String, String> = value.arguments;
    }
}

fn complete_result() {
    implements!(CompleteResult: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(CompleteResult: Downgrade);
    implements!(CompleteResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Vec<String>) -> CompleteResult = CompleteResult::new;

    fn fields(value: CompleteResult) {
        let _: Completion = value.completion;
    }
}

fn completion() {
    implements!(Completion: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Completion: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Completion) {
        let _: Vec<String> = value.values;
        let _: Option<usize> = value.total;
        let _: Option<bool> = value.has_more;
    }
}
