//! Resources as a client meets them.
#![allow(clippy::unwrap_used, clippy::panic)]

use std::{collections::BTreeMap, time::Duration};

use mcp_protocol::Revision;
use mcp_resources::{
    CacheHint, CompleteParams, Context, Error, Implementation, NoArguments, Resource, ResourceInfo,
    Resources, Server, async_trait, from_fn,
};
use mcp_runtime::testing::Client;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

struct Page;

#[derive(Deserialize, JsonSchema)]
struct Address {
    book: String,
    page: Option<u32>,
}

#[async_trait]
impl Resource for Page {
    type Args = Address;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new("x://books/{book}{?page}", "page").mime_type("text/plain")
    }

    async fn read(&self, args: Address, _: Context) -> Result<String, Error> {
        if args.book == "lost" {
            return Err(Error::not_found("That book is lost."));
        }
        Ok(format!("{} {:?}", args.book, args.page))
    }

    async fn complete(&self, typing: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        Ok(typing.matching(["Emma", "Ulysses"]))
    }

    fn cache(&self) -> CacheHint {
        CacheHint::public(Duration::from_secs(1))
    }
}

/// A resource at `uri` that holds that very text.
fn named(uri: &'static str) -> impl Resource {
    from_fn(ResourceInfo::new(uri, "named"), move |_: BTreeMap<String, String>, _| async move {
        Ok(uri.to_owned())
    })
}

fn build(resources: Resources) -> Result<Server, String> {
    Server::builder(Implementation::new("r", "1"))
        .with(resources)
        .build()
        .map_err(|error| error.to_string())
}

async fn serve(resources: Resources, revision: Revision) -> Client {
    Client::connect(&build(resources).unwrap(), revision).await
}

async fn read(client: &mut Client, uri: &str) -> Value {
    client.result("resources/read", json!({ "uri": uri })).await["contents"][0].take()
}

#[tokio::test]
async fn fixed_uris_and_templates_are_listed_apart() {
    let mut client =
        serve(Resources::new().with(Page).with(named("x://a")), Revision::V2025_11_25).await;
    assert_eq!(
        client.result("resources/list", json!({})).await,
        json!({ "resources": [{ "uri": "x://a", "name": "named" }] })
    );
    assert_eq!(
        client.result("resources/templates/list", json!({})).await["resourceTemplates"],
        json!([
            { "uriTemplate": "x://books/{book}{?page}", "name": "page", "mimeType": "text/plain" },
        ])
    );
}

#[tokio::test]
async fn variables_arrive_decoded_and_typed() {
    let mut client = serve(Resources::new().with(Page), Revision::LATEST).await;
    let uri = "x://books/Don%20Quijote?page=7";
    let result = client.result("resources/read", json!({ "uri": uri })).await;
    assert_eq!(
        result["contents"],
        json!([{ "uri": uri, "mimeType": "text/plain", "text": "Don Quijote Some(7)" }])
    );
    assert_eq!((&result["ttlMs"], &result["cacheScope"]), (&json!(1000), &json!("public")));
    assert_eq!(read(&mut client, "x://books/1984").await["text"], "1984 None");
    let error = client.error("resources/read", json!({ "uri": "x://books/Emma?page=last" })).await;
    assert_eq!(
        (error.code, &*error.message),
        (-32602, r#"`page` cannot be "last"; it takes a whole number, at least 0."#)
    );
}

#[tokio::test]
async fn bytes_are_sent_as_base64() {
    let bytes =
        from_fn(ResourceInfo::new("x://b", "b"), |_: NoArguments, _| async { Ok(vec![0_u8, 255]) });
    let mut client = serve(Resources::new().with(bytes), Revision::LATEST).await;
    assert_eq!(read(&mut client, "x://b").await, json!({ "uri": "x://b", "blob": "AP8=" }));
}

#[tokio::test]
async fn the_most_specific_entry_wins_in_any_spelling() {
    let all = ["x://{+any}", "x://r/{a}", "x://r/{a}.md", "x://r/%C3%81tico"];
    let mut client =
        serve(all.into_iter().map(named).fold(Resources::new(), Resources::with), Revision::LATEST)
            .await;
    for (uri, winner) in [
        ("x://r/a/b", 0),
        ("x://r/a", 1),
        ("x://r/a.md", 2),
        ("x://r/Ático", 3),
        ("x://r/%c3%81tic%6F", 3),
    ] {
        assert_eq!(read(&mut client, uri).await["text"], all[winner], "{uri}");
    }
    let long = format!("x://{}", "a".repeat(9000));
    assert!(
        client
            .error("resources/read", json!({ "uri": long }))
            .await
            .message
            .contains("limit of 8192 bytes")
    );
}

#[tokio::test]
async fn not_found_has_the_code_of_the_caller_s_revision() {
    for (revision, code) in [(Revision::V2025_11_25, -32002), (Revision::V2026_07_28, -32602)] {
        let mut client = serve(Resources::new().with(Page), revision).await;
        for uri in ["x://nothing", "x://books/lost"] {
            let error = client.error("resources/read", json!({ "uri": uri })).await;
            assert_eq!((error.code, *error.data.unwrap()), (code, json!({ "uri": uri })));
        }
    }
}

#[tokio::test]
async fn a_variable_can_be_completed() {
    let typing = |uri: &str| {
        json!({
            "ref": { "type": "ref/resource", "uri": uri },
            "argument": { "name": "book", "value": "u" },
        })
    };
    let mut client = serve(Resources::new().with(Page), Revision::LATEST).await;
    let result = client.result("completion/complete", typing("x://books/{book}{?page}")).await;
    assert_eq!(result["completion"]["values"], json!(["Ulysses"]));
    assert_eq!(client.error("completion/complete", typing("x://{other}")).await.code, -32602);
}

#[tokio::test]
async fn changes_to_the_list_and_to_contents_are_announced() {
    let resources = Resources::new();
    let mut client = serve(resources.clone(), Revision::V2025_06_18).await;
    resources.insert(Page).unwrap();
    assert_eq!(client.next().await["method"], "notifications/resources/list_changed");
    client.result("resources/subscribe", json!({ "uri": "x://books/%c3%a9" })).await;
    resources.updated("x://books/é");
    assert_eq!(client.next().await["params"]["uri"], "x://books/%c3%a9");
    assert!(resources.remove("x://books/{book}{?page}"));
    assert_eq!(client.error("resources/read", json!({ "uri": "x://books/a" })).await.code, -32002);
}

#[test]
fn a_mistake_in_a_resource_fails_the_build_and_names_the_resource() {
    let at = |uri: &str| {
        from_fn(ResourceInfo::new(uri, "n"), |args: Address, _| async move { Ok(args.book) })
    };
    let mistake = |uri: &str| build(Resources::new().with(at(uri))).unwrap_err();
    assert_eq!(
        mistake("x://{book}"),
        "resource `x://{book}`: the URI has no variable for the field `page`"
    );
    assert!(mistake("x://{title}").contains("no field for the variable `title`"));
    assert!(mistake("notes.md").contains("starts with a scheme"));
    assert!(
        build(Resources::new().with(Page).with(Page))
            .unwrap_err()
            .contains("there are two templates")
    );
}

#[tokio::test]
async fn templates_that_start_alike_are_told_apart_and_the_most_specific_wins() {
    let resources = Resources::new();
    for template in
        ["x://{a}/{b}", "x://{a}/p/{b}/one", "x://{a}/p/{b}/two", "x://{a}/two", "x://{+a}/one{?b}"]
    {
        let name = move |_: mcp_protocol::JsonObject, _| async move { Ok(template.to_owned()) };
        resources.insert(mcp_resources::from_fn(ResourceInfo::new(template, "t"), name)).unwrap();
    }
    let server =
        Server::builder(Implementation::new("t", "0")).with(resources.clone()).build().unwrap();
    let mut client = Client::connect(&server, Revision::LATEST).await;
    let mut read = async |uri| {
        client.result("resources/read", json!({ "uri": uri })).await["contents"][0]["text"].take()
    };
    assert_eq!(read("x://1/p/2/two").await, "x://{a}/p/{b}/two");
    assert_eq!(read("x://1/p/2/one").await, "x://{a}/p/{b}/one");
    assert_eq!(read("x://1/two").await, "x://{a}/two");
    assert_eq!(read("x://1/twofold").await, "x://{a}/{b}");
    assert!(resources.remove("x://{a}/p/{b}/one"));
    assert_eq!(read("x://1/p/2/one").await, "x://{+a}/one{?b}");
}

#[tokio::test]
async fn a_file_uri_that_could_leave_its_folder_fits_no_template() {
    let server = build(Resources::new().with(named("file:///{+path}"))).unwrap();
    let mut client = Client::connect(&server, Revision::V2025_11_25).await;
    client.result("resources/read", json!({ "uri": "file:///notes/a..b.txt" })).await;
    for path in ["../x", "a/%2e%2E/x", "..%2fx", "..\\x", "/etc/passwd", "a%00"] {
        let read = json!({ "uri": format!("file:///{path}") });
        assert_eq!(client.error("resources/read", read).await.code, -32002, "{path}");
    }
}

#[tokio::test]
async fn a_uri_is_listed_as_the_rfc_spells_it_and_no_contents_is_not_found() {
    let nothing = from_fn(ResourceInfo::new("x://Ático", "a"), async |_: NoArguments, _| {
        Ok(Vec::<mcp_resources::ResourceContents>::new())
    });
    let server = build(Resources::new().with(nothing)).unwrap();
    let mut client = Client::connect(&server, Revision::V2025_11_25).await;
    assert_eq!(
        client.result("resources/list", json!({})).await["resources"][0]["uri"],
        "x://%C3%81tico"
    );
    let error = client.error("resources/read", json!({ "uri": "x://Ático" })).await;
    assert_eq!((error.code, error.message.as_str()), (-32002, "There is nothing at that URI."));
}

#[tokio::test]
async fn the_template_with_more_fixed_text_wins_wherever_that_text_stands() {
    let resources =
        Resources::new().with(named("x://docs/{+rest}")).with(named("x://{section}/changelog.md"));
    let mut client = Client::connect(&build(resources).unwrap(), Revision::LATEST).await;
    for (uri, template) in [
        ("x://docs/changelog.md", "x://{section}/changelog.md"),
        ("x://docs/a.md", "x://docs/{+rest}"),
    ] {
        let read = client.result("resources/read", json!({ "uri": uri })).await;
        assert_eq!(read["contents"][0]["text"], template);
    }
}

#[tokio::test]
async fn a_subscriber_hears_of_a_change_however_they_spelt_the_query() {
    let resources = Resources::new().with(named("x://p{?a,b}"));
    let mut client =
        Client::connect(&build(resources.clone()).unwrap(), Revision::V2025_11_25).await;
    for uri in ["x://p?", "x://p?a=2", "x://p?b=2&a=1", "x://p?b=9"] {
        client.result("resources/subscribe", json!({ "uri": uri })).await;
    }
    for uri in ["x://p", "x://p?a=1&b=2", "x://p?b=9"] {
        resources.updated(uri);
    }
    let mut heard = Vec::new();
    while heard.last().is_none_or(|uri| uri != "x://p?b=9") {
        heard.push(client.next().await["params"]["uri"].take());
    }
    assert_eq!(heard, ["x://p?", "x://p?b=2&a=1", "x://p?b=9"]);
}
