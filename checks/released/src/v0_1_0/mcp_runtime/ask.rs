//! `mcp_runtime::ask`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{JsonObject, input::Root, sampling::CreateMessageResult};
use mcp_runtime::{
    ask::{Answer, CreateMessage, Form, OpenUrl, Question, Roots},
    schema::NoArguments,
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

fn re_exports() {
    same_type!(mcp_runtime::ask::CreateMessage, mcp_protocol::sampling::CreateMessage);
    same_type!(mcp_runtime::ask::SamplingMessage, mcp_protocol::sampling::SamplingMessage);
}

fn form() {
    fn is_send<T>() {
        implements!(Form<T>: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    }

    fn is_debug<T: Debug>() {
        implements!(Form<T>: Debug);
    }

    fn is_clone<T: Clone>() {
        implements!(Form<T>: Clone);
    }

    fn new<T: JsonSchema>(message: impl Into<String>) -> Form<T> {
        Form::<T>::new(message)
    }

    fn confirm(message: impl Into<String>) -> Form<NoArguments> {
        Form::confirm(message)
    }

    fn with_schema<T>(message: impl Into<String>, schema: JsonObject) -> Form<T> {
        Form::<T>::with_schema(message, schema)
    }

    fn answerable_in_advance<T>(this: Form<T>) -> Form<T> {
        Form::<T>::answerable_in_advance(this)
    }
}

fn answer<T>() {
    let _: fn(T) -> Answer<T> = Answer::Accepted;
    let _: Answer<T> = Answer::Declined;
    let _: Answer<T> = Answer::Cancelled;

    fn is_send<T: Send>() {
        implements!(Answer<T>: Send);
    }

    fn is_sync<T: Sync>() {
        implements!(Answer<T>: Sync);
    }

    fn is_unpin<T: Unpin>() {
        implements!(Answer<T>: Unpin);
    }

    fn is_unwind_safe<T: UnwindSafe>() {
        implements!(Answer<T>: UnwindSafe);
    }

    fn is_ref_unwind_safe<T: RefUnwindSafe>() {
        implements!(Answer<T>: RefUnwindSafe);
    }

    fn is_debug<T: Debug>() {
        implements!(Answer<T>: Debug);
    }

    fn is_clone<T: Clone>() {
        implements!(Answer<T>: Clone);
    }

    fn is_partial_eq<T: PartialEq>() {
        implements!(Answer<T>: PartialEq);
    }

    fn is_eq<T: Eq>() {
        implements!(Answer<T>: Eq);
    }

    fn exhaustive<T>(value: Answer<T>) {
        match value {
            Answer::Accepted(..) => {}
            Answer::Declined => {}
            Answer::Cancelled => {}
        }
    }
}

fn open_url() {
    implements!(OpenUrl: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn new(message: impl Into<String>, url: impl Into<String>) -> OpenUrl {
        OpenUrl::new(message, url)
    }
}

fn question() {
    implements!(OpenUrl: Question<Answer = Answer<()>>);
    implements!(Roots: Question<Answer = Vec<Root>>);
    implements!(CreateMessage: Question<Answer = CreateMessageResult>);

    fn implied<T: Question>() {
        implements!(T::Answer: Sized);
    }

    fn for_form<T: DeserializeOwned>(value: Form<T>) -> impl Question<Answer = Answer<T>> {
        value
    }
}

fn roots() {
    implements!(Roots: Debug + Clone + Copy + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Roots = Roots;
}
