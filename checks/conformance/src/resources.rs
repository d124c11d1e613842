//! The resources that the suite reads.

use mcp_resources::{NoArguments, ResourceInfo, Resources, from_fn};
use mcp_runtime::{Context, Error};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::media::PNG;

#[derive(Deserialize, JsonSchema)]
struct Variables {
    id: String,
}

pub(crate) fn all() -> Resources {
    Resources::new()
        .with(from_fn(info("static-text", "text/plain"), read_text))
        .with(from_fn(info("watched-resource", "text/plain"), read_text))
        .with(from_fn(info("static-binary", "image/png"), read_image))
        .with(from_fn(info("template/{id}/data", "application/json"), read_data))
}

fn info(path: &str, mime_type: &str) -> ResourceInfo {
    ResourceInfo::new(format!("test://{path}"), path)
        .description(format!("Some {mime_type}."))
        .mime_type(mime_type)
}

async fn read_text(_: NoArguments, _: Context) -> Result<String, Error> {
    Ok("This is the content of the static text resource.".to_owned())
}

async fn read_image(_: NoArguments, _: Context) -> Result<Vec<u8>, Error> {
    Ok(PNG.to_vec())
}

async fn read_data(Variables { id }: Variables, _: Context) -> Result<String, Error> {
    let data = json!({ "id": id, "templateTest": true, "data": format!("Data for ID: {id}") });
    Ok(data.to_string())
}
