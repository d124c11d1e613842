//! A folder as resources.
#![allow(clippy::unwrap_used)]

use std::fs;

use mcp_protocol::Revision;
use mcp_resources::{Implementation, NoArguments, ResourceInfo, Resources, Server, Tree, from_fn};
use mcp_runtime::testing::Client;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A served folder `docs`, with a secret beside it and another inside it.
fn site() -> TempDir {
    let site = tempfile::tempdir().unwrap();
    fs::create_dir_all(site.path().join("docs/the plans")).unwrap();
    for (path, bytes) in [
        ("secret", &b"s"[..]),
        ("docs/.env", b"s"),
        ("docs/a.md", b"# A"),
        ("docs/the plans/{1}.png", b"\x89"),
    ] {
        fs::write(site.path().join(path), bytes).unwrap();
    }
    site
}

async fn serve(tree: Tree) -> Client {
    let server = Server::builder(Implementation::new("r", "1"))
        .with(Resources::new().with_folder("docs://", tree));
    Client::connect(&server.build().unwrap(), Revision::V2025_11_25).await
}

async fn read(client: &mut Client, uri: &str) -> Option<Value> {
    Some(client.request("resources/read", json!({ "uri": uri })).await.ok()?["contents"][0].take())
}

#[tokio::test]
async fn files_are_listed_and_read_with_their_types() {
    let site = site();
    let mut client = serve(Tree::new(site.path().join("docs"))).await;
    let picture = "docs://the%20plans/%7B1%7D.png";
    assert_eq!(
        client.result("resources/list", json!({})).await["resources"],
        json!([
            { "uri": "docs://a.md", "name": "a.md", "mimeType": "text/markdown" },
            { "uri": picture, "name": "the plans/{1}.png", "mimeType": "image/png" },
        ])
    );
    assert_eq!(read(&mut client, "docs://a.md").await.unwrap()["text"], "# A");
    assert_eq!(read(&mut client, picture).await.unwrap()["blob"], "iQ==");
    assert!(
        read(&mut serve(Tree::new(site.path().join("docs")).with_dotfiles()).await, "docs://.env")
            .await
            .is_some()
    );

    let missing = Resources::new().with_folder("docs://", Tree::new(site.path().join("nothing")));
    assert!(Server::builder(Implementation::new("r", "1")).with(missing).build().is_err());
}

#[cfg(unix)]
#[tokio::test]
async fn no_uri_reaches_outside_the_folder_or_a_dotfile() {
    use std::os::unix::fs::symlink;
    let site = site();
    let docs = site.path().join("docs");
    for (target, link) in [("../secret", "out"), ("..", "up"), (".env", "env")] {
        symlink(target, docs.join(link)).unwrap();
    }
    let mut client = serve(Tree::new(&docs)).await;
    for path in [
        "../secret",
        "%2e%2e/secret",
        "..%2Fsecret",
        "%252e%252e/secret",
        "..\\secret",
        "out",
        "up/secret",
        "env",
        ".env",
        "%2Eenv",
    ] {
        assert_eq!(read(&mut client, &format!("docs://{path}")).await, None, "{path}");
    }

    // Nor does a link that takes a file's or a folder's place after the scan.
    let tree = Tree::new(&docs);
    let files = tree.scan().unwrap();
    fs::rename(docs.join("out"), docs.join("a.md")).unwrap();
    fs::rename(docs.join("the plans"), site.path().join("moved")).unwrap();
    symlink("../moved", docs.join("the plans")).unwrap();
    assert!(files.len() == 2 && files.iter().all(|file| tree.read(file, 100).is_err()));
}

#[tokio::test]
async fn changes_are_announced() {
    let site = site();
    let docs = site.path().join("docs");
    let mut client = serve(Tree::new(&docs)).await;
    client.result("resources/subscribe", json!({ "uri": "docs://a.md" })).await;
    fs::write(docs.join("a.md"), "# Changed").unwrap();
    assert_eq!(client.next().await["params"]["uri"], "docs://a.md");

    fs::write(docs.join("the plans/new.txt"), "New").unwrap();
    while client.next().await["method"] != "notifications/resources/list_changed" {}
    assert_eq!(read(&mut client, "docs://the%20plans/new.txt").await.unwrap()["text"], "New");
}

#[tokio::test]
async fn a_declared_resource_stays_whether_a_file_with_its_uri_comes_or_goes() {
    let site = site();
    let declared = |uri| {
        from_fn(ResourceInfo::new(uri, "declared"), |_: NoArguments, _| async { Ok("declared") })
    };
    let resources = Resources::new()
        .with(declared("docs://a.md"))
        .with_folder("docs://", Tree::new(site.path().join("docs")))
        .with(declared("docs://the%20plans/%7B1%7D.png"));
    let server = Server::builder(Implementation::new("r", "1")).with(resources);
    let mut client = Client::connect(&server.build().unwrap(), Revision::V2025_11_25).await;
    assert_eq!(read(&mut client, "docs://a.md").await.unwrap()["text"], "declared");

    fs::remove_file(site.path().join("docs/a.md")).unwrap();
    fs::remove_dir_all(site.path().join("docs/the plans")).unwrap();
    fs::write(site.path().join("docs/new.md"), "").unwrap();
    while read(&mut client, "docs://new.md").await.is_none() {
        client.next().await;
    }
    for uri in ["docs://a.md", "docs://the%20plans/%7B1%7D.png"] {
        assert_eq!(read(&mut client, uri).await.unwrap()["text"], "declared");
    }
}

#[tokio::test]
async fn a_folder_is_still_followed_once_its_registry_is_merged() {
    let site = site();
    let docs = Resources::new().with_folder("docs://", Tree::new(site.path().join("docs")));
    let server = Server::builder(Implementation::new("r", "1")).with(Resources::new().merge(docs));
    let mut client = Client::connect(&server.build().unwrap(), Revision::V2025_11_25).await;

    fs::write(site.path().join("docs/b.md"), "# B").unwrap();
    assert_eq!(client.next().await["method"], "notifications/resources/list_changed");
    assert!(read(&mut client, "docs://b.md").await.is_some());
}
