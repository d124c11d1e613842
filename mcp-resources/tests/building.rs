//! Resources from closures, and merged registries.
#![allow(clippy::unwrap_used)]

use std::{
    collections::BTreeMap,
    pin::pin,
    task::{Context, Waker},
    time::Duration,
};

use mcp_protocol::Revision;
use mcp_resources::{
    BuildError, CacheHint, Identity, Implementation, Resource, ResourceExt, ResourceInfo,
    Resources, Server, from_fn_with_state,
};
use mcp_runtime::testing::Client;
use serde_json::{Value, json};

/// A resource that has its own URI, or template, for its text.
fn at(uri: &'static str) -> impl Resource {
    let info = ResourceInfo::new(uri, "page");
    from_fn_with_state(info, uri, async |uri, _: BTreeMap<String, String>, _| Ok(uri))
}

fn build(resources: Resources) -> Result<Server, BuildError> {
    Server::builder(Implementation::new("r", "1")).with(resources).build()
}

async fn serve(resources: Resources) -> Client {
    Client::connect(&build(resources).unwrap(), Revision::LATEST_HANDSHAKE).await
}

async fn read(client: &mut Client, uri: &str) -> Value {
    let result = client.request("resources/read", json!({ "uri": uri })).await;
    result.unwrap_or_default()["contents"][0]["text"].clone()
}

#[tokio::test]
async fn completion_a_cache_hint_and_a_filter_need_no_trait() {
    let minute = CacheHint::public(Duration::from_secs(60));
    let city = at("x://{country}/{city}")
        .with_cache(minute)
        .with_suggestions("country", ["Peru", "Poland", "Chad"])
        .with_completion("city", "Lima", async |city, _, _| Ok(vec![city.to_owned()]))
        .only_for(|who| who.subject().is_none());
    assert_eq!(city.cache(), minute);
    assert!(!city.allows(&Identity::new("ana")));

    let mut client = serve(Resources::new().with(city)).await;
    for (name, values) in [("country", json!(["Peru", "Poland"])), ("city", json!(["Lima"]))] {
        let typing = json!({
            "ref": { "type": "ref/resource", "uri": "x://{country}/{city}" },
            "argument": { "name": name, "value": "p" },
        });
        assert_eq!(
            client.result("completion/complete", typing).await["completion"]["values"],
            values
        );
    }
}

#[tokio::test]
async fn a_prefix_goes_before_the_name_and_leaves_the_uri() {
    let other = Resources::new().with(at("x://a")).with(at("x://b/{id}"));
    let mut client = serve(Resources::new().merge_with_prefix("wiki_", other)).await;
    let list = client.result("resources/list", json!({})).await;
    assert_eq!(list["resources"], json!([{ "uri": "x://a", "name": "wiki_page" }]));
    let list = client.result("resources/templates/list", json!({})).await;
    assert_eq!(list["resourceTemplates"][0]["name"], "wiki_page");
    assert_eq!(read(&mut client, "x://b/7").await, "x://b/{id}");
}

#[test]
fn one_uri_in_both_registries_fails_the_build_and_so_does_a_circle() {
    for (uri, mistake) in [
        ("x://a", "there are two resources `x://a`"),
        ("x://{a}", "there are two templates `x://{a}`"),
    ] {
        let one = || Resources::new().with(at(uri));
        assert_eq!(build(one().merge_with_prefix("b_", one())).unwrap_err().to_string(), mistake);
    }

    let resources = Resources::new();
    let circle = resources.clone().merge(resources);
    circle.updated("x://a");
    let mistake = build(circle).unwrap_err().to_string();
    assert_eq!(mistake, "a registry of resources cannot be merged into itself");
}

#[tokio::test]
async fn a_template_that_comes_and_goes_is_matched_among_the_others() {
    let other = Resources::new();
    let mut client = serve(Resources::new().with(at("x://{+path}")).merge(other.clone())).await;
    other.insert(at("x://rooms/{room}")).unwrap();
    assert_eq!(read(&mut client, "x://rooms/7").await, "x://rooms/{room}");
    other.remove("x://rooms/{room}");
    assert_eq!(read(&mut client, "x://rooms/7").await, "x://{+path}");
}

#[tokio::test]
async fn a_merged_registry_knows_of_subscribers_and_tells_them() {
    let inner = Resources::new().with(at("x://a"));
    // The wait begins before there is anything to subscribe through.
    let mut subscribed = pin!(inner.subscribed());
    assert!(subscribed.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());

    let mut client = serve(Resources::new().merge(Resources::new().merge(inner.clone()))).await;
    assert!(!inner.has_subscribers());
    client.result("resources/subscribe", json!({ "uri": "x://a" })).await;
    subscribed.await;
    assert!(inner.has_subscribers());

    inner.updated("x://a");
    assert_eq!(client.next().await["params"]["uri"], "x://a");
}
