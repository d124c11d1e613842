//! Mounting, and the list that primitives share.

use std::time::Duration;

use mcp_protocol::{
    CacheHint, Method, Model, Revision,
    tools::{ListTools, ToolInfo, ToolListChanged},
};
use mcp_runtime::{Catalog, Identity, Listed, Mount, Route, Server, Topic, testing::Client};
use serde_json::{Value, json};

use crate::fixture::{Echo, Mounts, Run, builder, mistake, server};

#[test]
fn a_duplicate_or_reserved_name_fails_the_build() {
    struct Ping;
    impl Method for Ping {
        const NAME: &'static str = "ping";
        type Decider = Model;
        type Params = Value;
        type Result = Value;
    }
    let nothing = |_, _| async { Ok(json!({})) };
    assert_eq!(
        mistake(|it| it.route(Route::new(Echo, nothing))),
        "the method `test/echo` is mounted twice"
    );
    assert!(mistake(|it| it.route(Route::new(Ping, nothing))).contains("`ping` is reserved"));
    assert!(mistake(|it| it.capability("logging", json!({}))).contains("`logging` is reserved"));
    assert!(mistake(|it| it.extension("dice", json!({}))).contains("com.example/name"));
    assert!(mistake(|it| (0..2).for_each(|_| it.capability("a", json!({})))).contains("twice"));
    assert!(
        mistake(|it| (0..2).for_each(|_| it.topic(&Topic::new(ToolListChanged)))).contains("twice")
    );
}

#[tokio::test]
async fn a_server_advertises_what_was_mounted_and_nothing_else() {
    let mut client = Client::open(&server(), Identity::default());
    assert_eq!(client.introduce(Revision::LATEST, json!({})).await["capabilities"], json!({}));
    assert_eq!(client.error("completion/complete", json!({})).await.code, -32601);

    let server = builder().instructions("Roll first.").with(Mounts(|mount: &mut Mount| {
        mount.extension("com.example/dice", json!({ "sides": 6 }));
        mount.completion("ref/die", |_, _| async {
            Ok((0..150).map(|it| it.to_string()).collect())
        });
    }));
    let mut client = Client::open(&server.build().unwrap(), Identity::default());
    let result = client.introduce(Revision::LATEST, json!({})).await;
    assert_eq!(result["instructions"], "Roll first.");
    assert_eq!(
        result["capabilities"],
        json!({ "completions": {}, "extensions": { "com.example/dice": { "sides": 6 } } })
    );

    let typing =
        |kind: &str| json!({ "ref": { "type": kind }, "argument": { "name": "a", "value": "" } });
    let completion = &client.result("completion/complete", typing("ref/die")).await["completion"];
    assert_eq!(completion["values"].as_array().unwrap().len(), 100);
    assert_eq!((&completion["total"], &completion["hasMore"]), (&json!(150), &json!(true)));
    assert!(
        client
            .error("completion/complete", typing("ref/coin"))
            .await
            .message
            .contains("only: ref/die")
    );
}

#[tokio::test]
async fn a_route_checks_its_caller_and_a_result_must_be_an_object() {
    let route = Route::new(Run, |params, _| async move { Ok(params["give"].clone()) });
    let route = route
        .authorize(|identity| identity.has_scope("run"))
        .cache(CacheHint::public(Duration::from_secs(2)));
    let server = builder().with(Mounts(|mount: &mut Mount| mount.route(route))).build().unwrap();
    assert_eq!(
        Client::connect(&server, Revision::LATEST).await.error("test/run", json!({})).await.code,
        403
    );

    let mut client = Client::open(&server, Identity::new("ana").with_scopes(["run"]));
    client.introduce(Revision::LATEST, json!({})).await;
    let result = client.result("test/run", json!({ "give": {} })).await;
    assert_eq!((&result["ttlMs"], &result["cacheScope"]), (&json!(2000), &json!("public")));
    assert_eq!(client.error("test/run", json!({ "give": [{}] })).await.code, -32603);
}

/// An entry that only Ana sees if its name says so.
struct Item(ToolInfo);

impl Listed for Item {
    type List = ListTools;
    const NOUN: &'static str = "item";

    fn key(&self) -> &str {
        &self.0.name
    }

    fn info(&self) -> ToolInfo {
        self.0.clone()
    }

    fn allows(&self, identity: &Identity) -> bool {
        self.0.name != "anas" || identity.subject() == Some("ana")
    }
}

fn listing(names: &[&str]) -> (Catalog<Item>, Server) {
    let catalog = Catalog::new(Topic::new(ToolListChanged));
    names.iter().for_each(|name| catalog.declare(Ok(Item(ToolInfo::new(*name, "")))));
    let server = builder().with(Mounts(|mount: &mut Mount| catalog.mount(ListTools, mount)));
    let server = server.limits(|limits| limits.page_size = 2).build().unwrap();
    (catalog, server)
}

fn names(page: &Value) -> Vec<&str> {
    page["tools"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_cursor_stays_good_while_the_list_changes() {
    let (catalog, server) = listing(&["d", "c", "b", "a"]);
    let mut client = Client::connect(&server, Revision::LATEST).await;
    let first = client.result("tools/list", json!({})).await;
    assert_eq!(names(&first), ["d", "c"]);

    assert!(catalog.remove("d") && catalog.remove("b") && !catalog.remove("b"));
    catalog.insert(Item(ToolInfo::new("z", "")));
    catalog.insert(Item(ToolInfo::new("a", "new")));
    let second = client.result("tools/list", json!({ "cursor": first["nextCursor"] })).await;
    assert_eq!(names(&second), ["a", "z"]);
    assert_eq!(
        (&second["tools"][0]["description"], second.get("nextCursor")),
        (&json!("new"), None)
    );
    for cursor in [json!("nonsense"), json!(""), json!(7)] {
        assert_eq!(client.error("tools/list", json!({ "cursor": cursor })).await.code, -32602);
    }
}

#[tokio::test]
async fn a_filtered_list_reaches_no_other_caller_and_stays_private() {
    let (catalog, server) = listing(&["anas"]);
    catalog.cache(CacheHint::public(Duration::from_secs(60)));
    let mut ana = Client::open(&server, Identity::new("ana"));
    ana.introduce(Revision::LATEST, json!({})).await;
    let page = ana.result("tools/list", json!({})).await;
    assert_eq!((names(&page), &page["cacheScope"]), (vec!["anas"], &json!("private")));

    let mut other = Client::connect(&server, Revision::LATEST).await;
    assert_eq!(other.result("tools/list", json!({})).await["tools"], json!([]));
    let error = catalog.find("anas", &Identity::default()).err().unwrap();
    assert_eq!(error.message(), "Unknown item `anas`. There are none.");
}
