//! The methods that a host sends, and the function that serves each.
//!
//! `mount` runs once, when the server is built, and gives the runtime a `Route` for each method. The runtime then decodes
//! a request's `params` as the type that the function takes. A `Reply` holds the method's result, whatever its type.

use std::sync::Arc;

use mcp_protocol::{
    PageParams,
    completion::{CompleteParams, Reference},
    resources::{ListResources, ListTemplates, ReadResource, UriParams},
};
use mcp_runtime::{Context, Error, ErrorKind, Mount, Primitive, Reply, Route};
use serde_json::json;

use crate::Resources;

impl Primitive for Resources {
    fn mount(self, mount: &mut Mount) {
        let resources = Arc::new(self);
        mount.capability("resources", json!({ "listChanged": true, "subscribe": true }));
        // From now on clients can hear when the list changes.
        resources.catalog.register(mount);
        resources.templates.catalog.register(mount);
        resources.allow_subscriptions(mount);

        mount.route(Route::with_state(ListResources, &resources, list_resources));
        mount.route(Route::with_state(ListTemplates, &resources, list_templates));
        mount.route(Route::with_state(ReadResource, &resources, read_resource));
        mount.completion(Reference::RESOURCE, move |params, cx| {
            complete(resources.clone(), params, cx)
        });
    }
}

/// `resources/list`: those that have a fixed URI.
async fn list_resources(
    resources: Arc<Resources>,
    params: PageParams,
    cx: Context,
) -> Result<Reply, Error> {
    resources.catalog.page(params, &cx)
}

/// `resources/templates/list`: those whose URI has variables, for the application to fill in.
async fn list_templates(
    resources: Arc<Resources>,
    params: PageParams,
    cx: Context,
) -> Result<Reply, Error> {
    resources.templates.catalog.page(params, &cx)
}

/// `resources/read`: the application has decided to attach what is at a URI.
async fn read_resource(
    resources: Arc<Resources>,
    params: UriParams,
    cx: Context,
) -> Result<Reply, Error> {
    let uri = &params.uri;
    // A failure is a protocol error, for the application to deal with.
    let failed = |error| with_uri(error, uri);
    let resource = resources.find(uri, cx.caller().identity()).map_err(failed)?;
    let result = resource.entry.read(uri, resource.variables, cx).await.map_err(failed)?;
    Ok(Reply::new(result).cache(resource.entry.cache()))
}

/// The spec wants the URI in the data of a "not found".
fn with_uri(error: Error, uri: &str) -> Error {
    match error.kind() {
        ErrorKind::NotFound => error.with_data(json!({ "uri": uri })),
        _ => error,
    }
}

/// `completion/complete`: a variable of a template is being typed.
async fn complete(
    resources: Arc<Resources>,
    params: CompleteParams,
    cx: Context,
) -> Result<Vec<String>, Error> {
    let uri = params.reference.uri.as_deref().unwrap_or_default();
    let identity = cx.caller().identity();
    let has_no_variables = resources.find_fixed(uri, identity).is_some();
    if has_no_variables {
        return Ok(Vec::new());
    }
    let template = resources.templates.catalog.find(uri, identity)?;
    template.entry.complete(params, cx).await
}
