//! The methods that a host sends, and the function that serves each.
//!
//! `mount` runs once, when the server is built, and gives the runtime a `Route` for each method. The runtime then decodes
//! a request's `params` as the type that the function takes. A `Reply` holds the method's result, whatever its type.

use std::sync::Arc;

use mcp_protocol::{
    PageParams,
    completion::{CompleteParams, Reference},
    prompts::{GetPrompt, ListPrompts},
};
use mcp_runtime::{Context, Error, Mount, Primitive, Reply, Route};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Prompts;

impl Primitive for Prompts {
    fn mount(self, mount: &mut Mount) {
        let prompts = Arc::new(self);
        mount.capability("prompts", json!({ "listChanged": true }));
        // From now on clients can hear when the list changes.
        prompts.catalog.register(mount);

        mount.route(Route::with_state(ListPrompts, &prompts, list_prompts));
        mount.route(Route::with_state(GetPrompt, &prompts, get_prompt));
        mount
            .completion(Reference::PROMPT, move |params, cx| complete(prompts.clone(), params, cx));
    }
}

/// `prompts/list`: the host shows this to the user, as a menu or as slash commands.
async fn list_prompts(
    prompts: Arc<Prompts>,
    params: PageParams,
    cx: Context,
) -> Result<Reply, Error> {
    prompts.catalog.page(params, &cx)
}

/// [`GetPromptParams`](mcp_protocol::prompts::GetPromptParams), with arguments of any shape: some hosts send a
/// number where the spec wants a text.
#[derive(Deserialize)]
struct GetParams {
    name: String,
    arguments: Option<Value>,
}

/// `prompts/get`: the user has picked a prompt, and filled in its blanks.
async fn get_prompt(prompts: Arc<Prompts>, params: GetParams, cx: Context) -> Result<Reply, Error> {
    // An unknown name is an error, which lists the names that there are.
    let prompt = prompts.catalog.find(&params.name, cx.caller().identity())?;
    // A failure is a protocol error, for the user to read. No model has seen the request.
    let result = prompt.get(params.arguments, cx).await?;
    Ok(Reply::new(result))
}

/// `completion/complete`: the user is typing an argument.
async fn complete(
    prompts: Arc<Prompts>,
    params: CompleteParams,
    cx: Context,
) -> Result<Vec<String>, Error> {
    let name = params.reference.name.as_deref().unwrap_or_default();
    let prompt = prompts.catalog.find(name, cx.caller().identity())?;
    prompt.complete(params, cx).await
}
