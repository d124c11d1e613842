//! A log that nobody reads.
#![cfg(unix)]

use std::process::Stdio;

use serde_json::json;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::{
    site::{Site, start_http, terminate},
    wire::Wire,
};

#[tokio::test]
async fn the_server_serves_on_and_counts_what_it_drops() {
    for format in ["text", "json"] {
        let site = Site::new();
        let mut command = site.command();
        command.args(["serve", "--http", "127.0.0.1:0", "--no-auth", "--log-format", format]);
        command.env("RUST_LOG", "info").stderr(Stdio::piped());
        let (mut server, url) = start_http(command).await;
        let wire = Wire::new(&url, "");

        let flood = async {
            while wire.page("/metrics").await.1.contains("reservo_dropped_log_lines_total 0\n") {
                for _ in 0..200 {
                    wire.tool(&"x".repeat(200), json!({})).await;
                }
            }
            assert!(wire.page("/metrics").await.1.contains("reservo_dropped_log_lines_total"));
            assert_eq!(wire.page("/healthz").await.0, 200);
        };
        tokio::time::timeout(std::time::Duration::from_secs(120), flood).await.unwrap();

        // One is read again, and the other is stopped while its log is still stuck.
        if format == "json" {
            let mut log = BufReader::new(server.stderr.take().unwrap()).lines();
            while !log.next_line().await.unwrap().unwrap().contains(r#""dropped":"#) {}
        } else {
            terminate(server).await;
        }
    }
}
