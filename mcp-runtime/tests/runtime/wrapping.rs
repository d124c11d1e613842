//! An extension that wraps another's method.

use std::{future::ready, sync::Arc};

use mcp_protocol::{Feature, JsonObject, Revision, jsonrpc::ErrorObject};
use mcp_runtime::{
    Error, Identity, Mount, Reply, Server, ServerBuilder, async_trait,
    http::Endpoint,
    middleware::{Detached, Middleware, Next, Request},
    testing::Client,
};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::{
    fixture::{Echo, Mounts, Run, mistake, running},
    web,
};

fn wrapped(server: ServerBuilder, middleware: impl Middleware) -> Server {
    server.with(Mounts(|mount: &mut Mount| mount.wrap(Run, middleware))).build().unwrap()
}

/// Signs a result, by way of its JSON.
struct Sign(&'static str);

#[async_trait]
impl Middleware for Sign {
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
        let mut result = next.run().await?.into_json(request.caller())?;
        let before = result.get("signed").and_then(Value::as_str).unwrap_or_default();
        result.insert("signed".to_owned(), format!("{before}{} ", self.0).into());
        Ok(Reply::from_json(result))
    }
}

#[tokio::test]
async fn a_wrapper_runs_inside_the_server_s_layers_and_around_its_own_method_alone() {
    let wrappers = Mounts(|mount: &mut Mount| {
        mount.wrap(Echo, Sign("first"));
        mount.wrap(Echo, Sign("second"));
    });
    let server =
        running(|_, _| ready(Ok(json!({})))).with(wrappers).layer(Sign("layer")).build().unwrap();
    for revision in [Revision::LATEST, Revision::LATEST_HANDSHAKE] {
        let mut client = Client::connect(&server, revision).await;
        assert_eq!(client.result("test/echo", json!({})).await["signed"], "second first layer ");
        assert_eq!(client.result("test/run", json!({})).await["signed"], "layer ");
    }
}

#[test]
fn wrapping_a_method_that_nothing_mounts_fails_the_build() {
    assert_eq!(
        mistake(|mount| mount.wrap(Run, Sign(""))),
        "`test/run` is wrapped, and nothing mounts it"
    );
}

#[tokio::test]
async fn an_error_goes_to_its_wire_form_and_back_unchanged() {
    struct Store(Arc<Mutex<Option<ErrorObject>>>);
    #[async_trait]
    impl Middleware for Store {
        async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
            let stored = request.error_object(next.run().await.unwrap_err());
            *self.0.lock() = Some(stored.clone());
            Err(Error::from_json_rpc(stored))
        }
    }
    let stored = Arc::default();
    let failing =
        running(|_, _| ready(Err(Error::not_found("Gone.").with_data(json!({ "a": 1 })))));
    let server = wrapped(failing, Store(Arc::clone(&stored)));
    let error = Client::connect(&server, Revision::LATEST).await.error("test/run", json!({})).await;
    assert_eq!((error.code, error.data.as_deref()), (-32602, Some(&json!({ "a": 1 }))));
    assert_eq!(*stored.lock(), Some(error));
}

#[tokio::test]
async fn a_result_type_of_its_own_never_reaches_a_revision_without_result_types() {
    struct Later;
    #[async_trait]
    impl Middleware for Later {
        async fn handle(&self, _: &Request, _: Next<'_>) -> Result<Reply, Error> {
            Ok(Reply::new(json!({})).result_type("later"))
        }
    }
    let server = wrapped(running(|_, _| ready(Ok(json!({})))), Later);
    let result =
        Client::connect(&server, Revision::LATEST).await.result("test/run", json!({})).await;
    assert_eq!((&result["resultType"], result.get("ttlMs")), (&json!("later"), None));
    let mut older = Client::connect(&server, Revision::LATEST_HANDSHAKE).await;
    assert_eq!(older.error("test/run", json!({})).await.code, -32603);
}

#[tokio::test]
async fn an_extension_that_is_held_back_is_neither_advertised_nor_had() {
    const ID: &str = "com.example/links";
    let extension = Mounts(|mount: &mut Mount| {
        mount.extension(ID, json!({}));
        mount.hold_back(ID, Feature::ResourceLinks);
    });
    let server = running(async |_, cx| Ok(json!({ "has": cx.caller().has_extension(ID) })));
    let server = server.with(extension).build().unwrap();
    for revision in Revision::ALL.iter().copied() {
        let mut client = Client::open(&server, Identity::default());
        let introduced = client.introduce(revision, json!({ "extensions": { ID: {} } })).await;
        let can_take_it = revision.has(Feature::ResourceLinks);
        assert_eq!(introduced.to_string().contains(ID), can_take_it);
        assert_eq!(client.result("test/run", json!({})).await["has"], can_take_it);
    }
}

struct Detach(mpsc::UnboundedSender<Detached>);
#[async_trait]
impl Middleware for Detach {
    async fn handle(&self, _: &Request, next: Next<'_>) -> Result<Reply, Error> {
        self.0.send(next.detach(|_, _, _| {}))?;
        Ok(Reply::new(json!({ "accepted": true })))
    }
}

#[tokio::test]
async fn a_detached_handler_outlives_its_connection_and_can_still_ask() {
    let (sender, mut detached) = mpsc::unbounded_channel();
    let asking = running(async |params, cx| {
        cx.confirm("sure", format!("Buy {}?", params["item"]))?;
        cx.act(async { Err::<Value, _>(Error::failed("Sold out.")) }).await
    });
    let mut client = Client::open(&wrapped(asking, Detach(sender)), Identity::default());
    client.introduce(Revision::LATEST, json!({ "elicitation": {} })).await;
    assert_eq!(client.result("test/run", json!({ "item": 7 })).await["accepted"], true);
    assert!(client.finish().await.is_empty());

    let outcome = detached.recv().await.unwrap().run(|questions| {
        assert_eq!(json!(questions)["sure"]["params"]["message"], "Buy 7?");
        let yes = json!({ "action": "accept", "content": { "confirm": true } });
        ready(Ok(JsonObject::from_iter([("sure".to_owned(), yes)])))
    });
    assert_eq!(outcome.await.unwrap_err().message(), "Sold out.");
}

#[tokio::test]
async fn a_detached_handler_begins_no_action_once_its_endpoint_is_closing() {
    let (sender, mut detached) = mpsc::unbounded_channel();
    let acting = running(async |_, cx| cx.act(async { Ok(json!({})) }).await);
    let endpoint = Endpoint::builder(wrapped(acting, Detach(sender))).build();
    web::stateless(&endpoint, "test/run", json!({}), &[]).await;
    endpoint.drain().await;

    let outcome = detached.recv().await.unwrap().run(|_| ready(Ok(JsonObject::new()))).await;
    assert_eq!(outcome.unwrap_err().message(), "The server is closing, so nothing was done.");
}
