//! The resources.

use mcp_resources::{NoArguments, ResourceInfo, Resources, from_fn};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::media::PNG;

#[derive(Deserialize, JsonSchema)]
struct Address {
    id: String,
}

pub(crate) fn all() -> Resources {
    let info = |path: &str, kind: &str| {
        ResourceInfo::new(format!("test://{path}"), path)
            .description(format!("Some {kind}."))
            .mime_type(kind)
    };
    let text = |_: NoArguments, _| async {
        Ok("This is the content of the static text resource.".to_owned())
    };
    Resources::new()
        .with(from_fn(info("static-text", "text/plain"), text))
        .with(from_fn(info("watched-resource", "text/plain"), text))
        .with(from_fn(info("static-binary", "image/png"), |_: NoArguments, _| async {
            Ok(PNG.to_vec())
        }))
        .with(from_fn(
            info("template/{id}/data", "application/json"),
            |Address { id }, _| async move {
                Ok(json!({ "id": id, "templateTest": true, "data": format!("Data for ID: {id}") })
                    .to_string())
            },
        ))
}
