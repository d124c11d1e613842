//! Change notifications in both eras.

use mcp_protocol::{
    Notification, Revision, meta,
    resources::{ResourceUpdated, UriParams},
    subscriptions::Change,
    tools::ToolListChanged,
};
use mcp_runtime::{Limits, Mount, Server, Topic, testing::Client};
use serde_json::{Value, json};

use crate::fixture::{Mounts, builder, mistake};

fn changing(limits: impl FnOnce(&mut Limits)) -> (Topic, Topic, Server) {
    let (list, items) = (Topic::new(ToolListChanged), Topic::new(ResourceUpdated));
    let server = builder().with(Mounts(|mount: &mut Mount| {
        mount.topic(&list);
        mount.guarded_topic(&items, |item, _| item.starts_with("x://"));
    }));
    let server = server.limits(limits).build().unwrap();
    (list, items, server)
}

async fn listen(client: &mut Client, filter: Value) -> (u64, Value) {
    let id = client.start("subscriptions/listen", json!({ "notifications": filter })).await;
    (id, client.next().await)
}

#[tokio::test]
async fn one_call_reaches_subscribers_of_both_eras() {
    let (list, items, server) = changing(|_| {});
    let mut session = Client::connect(&server, Revision::V2025_06_18).await;
    session.result("resources/subscribe", json!({ "uri": "x://a" })).await;
    let mut stateless = Client::connect(&server, Revision::LATEST).await;
    let filter = json!({
        "toolsListChanged": true,
        "promptsListChanged": true,
        "resourceSubscriptions": ["x://a", "y://b"],
    });
    let (id, acknowledged) = listen(&mut stateless, filter).await;
    let tag = json!({ meta::SUBSCRIPTION_ID: id });
    assert_eq!(
        acknowledged["params"],
        json!({
            "notifications": { "toolsListChanged": true, "resourceSubscriptions": ["x://a"] },
            "_meta": tag,
        })
    );

    items.notify_item("x://other");
    items.notify_item("x://a");
    assert_eq!(session.next().await["params"], json!({ "uri": "x://a" }));
    assert_eq!(stateless.next().await["params"], json!({ "uri": "x://a", "_meta": tag }));
    list.notify();
    for client in [&mut session, &mut stateless] {
        assert_eq!(client.next().await["method"], "notifications/tools/list_changed");
    }

    let last = stateless.finish().await.pop().unwrap();
    assert_eq!(
        (&last["id"], &last["result"]["_meta"][meta::SUBSCRIPTION_ID]),
        (&json!(id), &json!(id))
    );
}

#[tokio::test]
async fn nothing_comes_unasked_or_after_the_subscription_ends() {
    let (list, items, server) = changing(|_| {});
    let mut stateless = Client::connect(&server, Revision::LATEST).await;
    let (id, _) = listen(&mut stateless, json!({ "resourceSubscriptions": ["x://a"] })).await;
    list.notify();
    stateless.notify("notifications/cancelled", json!({ "requestId": id })).await;
    stateless.result("test/echo", json!({})).await;

    let mut session = Client::connect(&server, Revision::V2025_06_18).await;
    session.result("resources/subscribe", json!({ "uri": "x://a" })).await;
    session.result("resources/unsubscribe", json!({ "uri": "x://a" })).await;
    assert_eq!(session.error("resources/subscribe", json!({ "uri": "y://b" })).await.code, -32602);
    items.notify_item("x://a");
    assert!(stateless.finish().await.is_empty() && session.finish().await.is_empty());
    assert!(!items.has_subscribers());
}

#[tokio::test]
async fn a_subscriber_that_does_not_read_holds_up_nobody_and_misses_no_change() {
    let (_, items, server) = changing(|limits| limits.queued_output_bytes = 1000);
    let filter = json!({ "resourceSubscriptions": ["x://a", "x://last"] });
    let mut slow = Client::connect(&server, Revision::LATEST).await;
    let mut quick = Client::connect(&server, Revision::LATEST).await;
    listen(&mut slow, filter.clone()).await;
    listen(&mut quick, filter).await;
    for _ in 0..2000 {
        items.notify_item("x://a");
        quick.next().await;
    }
    items.notify_item("x://last");
    let mut backlog = 0;
    while slow.next().await["params"]["uri"] != "x://last" {
        backlog += 1;
    }
    assert!(backlog < 600, "repeats should have merged, but {backlog} came");
}

#[tokio::test]
async fn subscriptions_have_limits_of_their_own() {
    let (_, _, server) =
        changing(|it| (it.requests_in_flight, it.subscriptions, it.subscribed_items) = (1, 2, 1));
    let mut client = Client::connect(&server, Revision::LATEST).await;
    let (_, refused) =
        listen(&mut client, json!({ "resourceSubscriptions": ["x://a", "x://b"] })).await;
    assert!(refused["error"]["message"].as_str().unwrap().contains("1 subscribed items"));
    for _ in 0..2 {
        assert_eq!(
            listen(&mut client, json!({})).await.1["method"],
            "notifications/subscriptions/acknowledged"
        );
    }
    let (_, refused) = listen(&mut client, json!({})).await;
    assert!(refused["error"]["message"].as_str().unwrap().contains("2 open subscriptions"));
}

#[test]
fn a_change_that_would_have_to_say_more_fails_the_build() {
    struct Rolled;
    impl Notification for Rolled {
        const NAME: &'static str = "notifications/dice/rolled";
        type Params = UriParams;
    }
    impl Change for Rolled {
        const FILTER: &'static str = "diceRolled";
    }
    let why = mistake(|mount| mount.topic(&Topic::new(Rolled)));
    assert!(why.contains("want more: missing field `uri`"));
}
