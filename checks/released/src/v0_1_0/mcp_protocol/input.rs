//! `mcp_protocol::input`, as released in 0.1.0.

use std::{
    collections::BTreeMap,
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Downgrade, Empty, JsonObject,
    elicitation::Elicit,
    input::{InputRequest, InputRequired, ListRootsResult, Root},
    sampling::CreateMessage,
};
use serde::{Serialize, de::DeserializeOwned};

fn input_request() {
    implements!(InputRequest: Debug + Clone + PartialEq + DeserializeOwned + Serialize + Downgrade);
    implements!(InputRequest: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Elicit) -> InputRequest = InputRequest::Elicit;
    let _: fn(Box<CreateMessage>) -> InputRequest = InputRequest::Sample;
    let _: fn(Option<Empty>) -> InputRequest = InputRequest::ListRoots;
}

fn input_required() {
    implements!(InputRequired: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(InputRequired: Downgrade);
    implements!(InputRequired: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: InputRequired) {
        let _: Option<BTreeMap<String, InputRequest>> = value.input_requests;
        let _: Option<String> = value.request_state;
    }

    fn input_requests(
        this: InputRequired,
        input_requests: impl Into<BTreeMap<String, InputRequest>>,
    ) -> InputRequired {
        InputRequired::input_requests(this, input_requests)
    }

    fn request_state(this: InputRequired, request_state: impl Into<String>) -> InputRequired {
        InputRequired::request_state(this, request_state)
    }
}

fn list_roots_result() {
    implements!(ListRootsResult: Debug + Clone + Default + PartialEq + Eq + Serialize);
    implements!(ListRootsResult: DeserializeOwned + Downgrade);
    implements!(ListRootsResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Vec<Root>) -> ListRootsResult = ListRootsResult::new;

    fn fields(value: ListRootsResult) {
        let _: Vec<Root> = value.roots;
    }
}

fn root() {
    implements!(Root: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Root: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Root) {
        let _: String = value.uri;
        let _: Option<String> = value.name;
        let _: Option<JsonObject> = value.meta;
    }

    fn new(uri: impl Into<String>) -> Root {
        Root::new(uri)
    }

    fn name(this: Root, name: impl Into<String>) -> Root {
        Root::name(this, name)
    }
}
