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
    assert_eq!((ana.page("/healthz").await.0, ana.page("/readyz").await.0), (200, 200));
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
        assert!(metrics.lines().any(|it| it == line), "{line} in {metrics}");
    }

    let outsider = rusqlite::Connection::open(site.path("reservo.db")).unwrap();
    outsider.execute_batch("ALTER TABLE settings RENAME TO elsewhere").unwrap();
    assert_eq!((ana.page("/healthz").await.0, ana.page("/readyz").await.0), (200, 503));
    let (status, refusal) = ana.tool("get_venue", json!({})).await;
    assert!(
        status == 503 && refusal.contains("database") && !refusal.contains("reservo.db"),
        "{refusal}"
    );
    outsider.execute_batch("ALTER TABLE elsewhere RENAME TO settings").unwrap();
    assert_eq!((ana.page("/readyz").await.0, ana.tool("get_venue", json!({})).await.0), (200, 200));
}

#[tokio::test]
async fn a_question_asked_by_one_process_is_answered_on_another() {
    let site = Site::new();
    let token = site.enrol("ana@example.com");
    let [(_one, first), (_other, second)] =
        [site.serve_with(&[]).await, site.serve_with(&[]).await];
    let first = Wire::new(&first, &token);
    let booked = first.data("book_room", site.studio(0, "15:00")).await;
    let answer = first.agree_to_fee(&booked["bookings"][0]["booking_id"]).await;
    let (_, cancelled) = Wire::new(&second, &token).request("tools/call", answer).await;
    assert!(cancelled.contains(r#""fee_cents":2000"#), "{cancelled}");
}

#[test]
fn no_message_shows_a_password() {
    let site = Site::new();
    let url = "postgres://me:hunter2@/rooms?host=/nowhere";
    for arguments in [
        format!("--db {url} check"),
        format!("--db {url} backup copy.db"),
        format!("--db {url} config cursor"),
        format!("--db x{url} check"),
        format!("backup {url}"),
        format!("move --to {url}"),
        format!("move {url}"),
        format!("serve --http {url}"),
        url.to_owned(),
        format!("--venue {url} check"),
        "--db x.db member remove rsv_hunter2".to_owned(),
        "--db me:hunter2@db/rooms check".to_owned(),
        "--db password=hunter2 check".to_owned(),
        "--help".to_owned(),
    ] {
        let output = site
            .command()
            .current_dir(site.path(""))
            .env("RESERVO_DB", url)
            .args(arguments.split(' '))
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!said.is_empty() && !said.contains("hunter2"), "{said}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn it_prints_its_url_serves_and_drains_at_sigterm() {
    let site = Site::new();
    let (mut server, url) = site.serve_http().await;
    let host = builder().http(&url).await.unwrap();
    let quote = call(
        &host.seats().model,
        "get_quote",
        json!({ "room": "Focus", "tier": "pro", "hours": 3 }),
    )
    .await;
    assert_eq!(quote.unwrap()["price_cents"], 6000);

    // An open stream does not keep the server from ending.
    let _watch = host.watch(mcp_protocol::tools::ToolListChanged).await.unwrap();
    let kill = format!("kill -TERM {}", server.id().unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(server.wait().await.unwrap().success());
}
