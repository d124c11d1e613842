//! `mcp_runtime::schema`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{Encoded, JsonObject, jsonrpc::Raw};
use mcp_runtime::{
    BuildError, Error,
    schema::{NoArguments, Schema},
};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

fn re_exports() {
    implements!(String: mcp_runtime::schema::JsonSchema);

    #[derive(mcp_runtime::schema::JsonSchema)]
    struct Derived;
    implements!(Derived: schemars::JsonSchema);
}

fn no_arguments() {
    implements!(NoArguments: Debug + Clone + Copy + Default + PartialEq + Eq + DeserializeOwned);
    implements!(NoArguments: JsonSchema);
    implements!(NoArguments: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: NoArguments = NoArguments {};
}

fn schema() {
    implements!(Schema: Debug + Send + Sync + Unpin);

    let _: fn(JsonObject) -> Result<Schema, BuildError> = Schema::written;
    let _: fn(&Schema) -> JsonObject = Schema::json;
    let _: fn(&mut Schema, &str, Vec<String>) = Schema::offer;

    fn input<T: JsonSchema>() -> Result<Schema, BuildError> {
        Schema::input::<T>()
    }

    fn output<T: JsonSchema>() -> Result<Schema, BuildError> {
        Schema::output::<T>()
    }

    fn properties(this: &Schema) -> impl Iterator<Item = &str> + Send {
        Schema::properties(this)
    }

    fn decode<T: DeserializeOwned>(this: &Schema, arguments: Option<Raw<'_>>) -> Result<T, Error> {
        Schema::decode::<T>(this, arguments)
    }

    fn decode_value<T: DeserializeOwned>(this: &Schema, arguments: Value) -> Result<T, Error> {
        Schema::decode_value::<T>(this, arguments)
    }

    fn encode(this: &Schema, output: &impl Serialize) -> Result<Encoded, Error> {
        Schema::encode(this, output)
    }
}
