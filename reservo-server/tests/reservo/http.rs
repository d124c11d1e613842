//! `reservo serve --http`.

use serde_json::json;

use crate::site::{Site, builder, call};

#[test]
fn it_is_refused_without_no_auth_or_off_loopback() {
    for (arguments, why) in
        [(&["127.0.0.1:0"][..], "--no-auth"), (&["0.0.0.0:0", "--no-auth"], "loopback only")]
    {
        let output =
            Site::new().command().args(["serve", "--http"]).args(arguments).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(why),
            "{why}"
        );
    }
}

#[cfg(unix)]
#[tokio::test]
async fn it_prints_its_url_serves_and_drains_at_sigterm() {
    let site = Site::new();
    let (mut server, url) = site.serve_http().await;
    let host = builder().http(&url, None).await.unwrap();
    let quote = call(
        &host.seats().model,
        "get_quote",
        json!({ "room": "Focus", "tier": "pro", "hours": 3 }),
    )
    .await;
    assert_eq!(quote.unwrap()["price_cents"], 6000);

    let mut watch = host.watch(mcp_protocol::tools::ToolListChanged).await.unwrap();
    let kill = format!("kill -TERM {}", server.id().unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(watch.next().await.is_none() && server.wait().await.unwrap().success());
}
