//! `reservo serve --http`.

use serde_json::json;

use crate::{
    site::{Site, builder, call},
    wire::Wire,
};

#[test]
fn flags_that_would_leave_it_open_are_refused() {
    for (flags, why) in [
        ("0.0.0.0:0 --no-auth", "loopback only"),
        ("[::]:0 --no-auth", "loopback only"),
        ("0 --no-auth --oauth-issuer https://id.example", "cannot be used with"),
        ("0 --oauth-issuer http://id.example", "must be https"),
    ] {
        let refusal = Site::new().run(&format!("serve --http {flags}")).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[tokio::test]
async fn probes_and_metrics_follow_the_database() {
    let site = Site::new();
    let token = site.enrol("ana@example.com");
    let (_server, url) = site.serve_with(&[]).await;
    let ana = Wire::new(&url, &token);
    assert_eq!(ana.page("/healthz").await.0, 200);
    assert_eq!(ana.page("/readyz").await.0, 200);
    ana.tool("book_room", site.studio(1, "10:00")).await;
    ana.tool("made_up", json!({})).await;
    Wire::new(&url, "wrong").tool("get_venue", json!({})).await;
    let metrics = ana.page("/metrics").await.1;
    for line in [
        r#"reservo_request_seconds_count{method="tools/call",tool="book_room",outcome="ok"} 1"#,
        r#"reservo_request_seconds_count{method="tools/call",tool="",outcome="error"} 1"#,
        r#"reservo_http_responses_total{status="401"} 1"#,
        "reservo_database_up 1",
    ] {
        assert!(metrics.lines().any(|found| found == line), "{line} in {metrics}");
    }

    let outsider = rusqlite::Connection::open(site.path("reservo.db")).unwrap();
    outsider.execute_batch("ALTER TABLE settings RENAME TO elsewhere").unwrap();
    assert_eq!(ana.page("/healthz").await.0, 200);
    assert_eq!(ana.page("/readyz").await.0, 503);
    let (status, refusal) = ana.tool("get_venue", json!({})).await;
    assert_eq!(status, 503, "{refusal}");
    assert!(refusal.contains("database"), "{refusal}");
    assert!(!refusal.contains("reservo.db"), "{refusal}");
    outsider.execute_batch("ALTER TABLE elsewhere RENAME TO settings").unwrap();
    assert_eq!(ana.page("/readyz").await.0, 200);
    assert_eq!(ana.tool("get_venue", json!({})).await.0, 200);
}

#[tokio::test]
async fn a_question_asked_by_one_process_is_answered_on_another() {
    let site = Site::new();
    let token = site.enrol("ana@example.com");
    let (_first_server, first_url) = site.serve_with(&[]).await;
    let (_second_server, second_url) = site.serve_with(&[]).await;
    let first = Wire::new(&first_url, &token);
    let booked = first.data("book_room", site.studio(0, "15:00")).await;
    let answer = first.agree_to_fee(&booked["bookings"][0]["booking_id"]).await;
    let (_, cancelled) = Wire::new(&second_url, &token).request("tools/call", answer).await;
    assert!(cancelled.contains(r#""fee_cents":2000"#), "{cancelled}");
}

#[test]
fn no_message_shows_a_password() {
    let site = Site::new();
    let url = format!("postgres://me:hunter2@/rooms?host={}", site.path("nowhere").display());
    for arguments in [
        format!("--db {url} check"),
        format!("--db {url} backup copy.db"),
        format!("--db {url} config cursor"),
        format!("--db x{url} check"),
        format!("backup {url}"),
        format!("move --to {url}"),
        format!("move {url}"),
        format!("serve --http {url}"),
        url.clone(),
        format!("--venue {url} check"),
        "--db x.db member remove rsv_hunter2".to_owned(),
        "--db me:hunter2@db/rooms check".to_owned(),
        "--db password=hunter2 check".to_owned(),
        "--help".to_owned(),
    ] {
        let arguments: Vec<&str> = arguments.split(' ').collect();
        let (_, said) = site.run_with(&[("RESERVO_DB", &url)], &arguments);
        assert!(!said.is_empty(), "{said}");
        assert!(!said.contains("hunter2"), "{said}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn it_prints_its_url_serves_and_drains_at_sigterm() {
    let site = Site::new();
    let (server, url) = site.serve_http().await;
    let host = builder().http(&url).await.unwrap();
    let arguments = json!({ "room": "Focus", "tier": "pro", "hours": 3 });
    let quote = call(&host.seats().model, "get_quote", arguments).await;
    assert_eq!(quote.unwrap()["price_cents"], 6000);

    // An open stream does not keep the server from ending.
    let _watch = host.watch(mcp_protocol::tools::ToolListChanged).await.unwrap();
    crate::site::terminate(server).await;
}
