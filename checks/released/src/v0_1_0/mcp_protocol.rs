//! The root of `mcp_protocol`, as released in 0.1.0.

mod completion;
mod content;
mod elicitation;
mod headers;
mod input;
mod jsonrpc;
mod lifecycle;
mod meta;
mod method;
mod prompts;
mod reporting;
mod resources;
mod sampling;
mod subscriptions;
mod tools;

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
    str::FromStr,
    time::Duration,
};

use mcp_protocol::{
    CacheHint, CacheScope, Capabilities, Downgrade, Encode, Encoded, Feature, JsonObject, Revision,
    UnknownRevision,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

fn cache_hint() {
    implements!(CacheHint: Debug + Clone + Copy + Default + PartialEq + Eq);
    implements!(CacheHint: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: CacheHint) {
        let _: Duration = value.ttl;
        let _: CacheScope = value.scope;
    }

    const fn private(ttl: Duration) -> CacheHint {
        CacheHint::private(ttl)
    }

    const fn public(ttl: Duration) -> CacheHint {
        CacheHint::public(ttl)
    }
}

fn cache_scope() {
    implements!(CacheScope: Debug + Clone + Copy + Default + PartialEq + Eq + Serialize);
    implements!(CacheScope: DeserializeOwned);
    implements!(CacheScope: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: CacheScope = CacheScope::Private;
    let _: CacheScope = CacheScope::Public;
}

fn capabilities() {
    implements!(Capabilities: Debug + Clone + Default + PartialEq + Eq + Serialize);
    implements!(Capabilities: DeserializeOwned + Downgrade);
    implements!(Capabilities: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: for<'s> fn(&'s Capabilities, &[&str]) -> Option<&'s Value> = Capabilities::get;
    let _: fn(&Capabilities, &[&str]) -> bool = Capabilities::has;
    let _: for<'s> fn(&'s Capabilities, &str) -> Option<&'s Value> = Capabilities::extension;
    let _: fn(&mut Capabilities, &[&str], Value) = Capabilities::set;
}

fn downgrade() {
    implements!(Value: Downgrade);
    implements!(JsonObject: Downgrade);

    fn for_vec<T: Downgrade>() {
        implements!(Vec<T>: Downgrade);
    }

    fn for_option<T: Downgrade>() {
        implements!(Option<T>: Downgrade);
    }

    fn dyn_compatible(_: &dyn Downgrade) {}

    struct Minimal(*const ());

    impl Downgrade for Minimal {}

    struct Full(*const ());

    impl Downgrade for Full {
        fn downgrade(&mut self, _: Revision) {
            unimplemented!()
        }
    }
}

fn encode() {
    fn for_any<T: Serialize + Downgrade>() {
        implements!(T: Encode);
    }

    fn dyn_compatible(_: &dyn Encode) {}

    struct Minimal(*const ());

    impl Encode for Minimal {
        fn encode(&mut self, _: Revision, _: &mut Vec<u8>) -> serde_json::Result<()> {
            unimplemented!()
        }
    }
}

fn encoded() {
    implements!(Encoded: Debug + Clone + PartialEq + Eq);
    implements!(Encoded: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Encoded) -> &str = Encoded::json;

    fn new(value: &impl Serialize) -> serde_json::Result<Encoded> {
        Encoded::new(value)
    }
}

fn feature() {
    implements!(Feature: Debug + Clone + Copy + PartialEq + Eq);
    implements!(Feature: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Feature = Feature::Handshake;
    let _: Feature = Feature::Batches;
    let _: Feature = Feature::NullErrorId;
    let _: Feature = Feature::ResourceNotFoundCode;
    let _: Feature = Feature::Audio;
    let _: Feature = Feature::ToolAnnotations;
    let _: Feature = Feature::CompletionsCapability;
    let _: Feature = Feature::ProgressMessage;
    let _: Feature = Feature::Titles;
    let _: Feature = Feature::ItemMetadata;
    let _: Feature = Feature::ResourceLinks;
    let _: Feature = Feature::StructuredOutput;
    let _: Feature = Feature::AnyStructuredOutput;
    let _: Feature = Feature::Forms;
    let _: Feature = Feature::RichForms;
    let _: Feature = Feature::UrlQuestions;
    let _: Feature = Feature::SamplingTools;
    let _: Feature = Feature::Icons;
    let _: Feature = Feature::Extensions;
    let _: Feature = Feature::BooleanSchemas;
}

fn revision() {
    implements!(Revision: Debug + Clone + Copy + PartialEq + Eq + PartialOrd + Ord + Hash);
    implements!(Revision: Display + FromStr<Err = UnknownRevision>);
    implements!(Revision: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Revision = Revision::V2024_11_05;
    let _: Revision = Revision::V2025_03_26;
    let _: Revision = Revision::V2025_06_18;
    let _: Revision = Revision::V2025_11_25;
    let _: Revision = Revision::V2026_07_28;
    const _: &[Revision] = Revision::ALL;
    const _: Revision = Revision::LATEST;
    const _: Revision = Revision::LATEST_HANDSHAKE;

    let _: fn(Revision, Feature) -> bool = Revision::has;
    let _: fn() -> Vec<String> = Revision::supported;

    const fn as_str(this: Revision) -> &'static str {
        Revision::as_str(this)
    }
}

fn unknown_revision() {
    implements!(UnknownRevision: Debug + Clone + PartialEq + Eq + std::error::Error + Display);
    implements!(UnknownRevision: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
}

fn json_object() {
    same_type!(JsonObject, Map<String, Value>);
}
