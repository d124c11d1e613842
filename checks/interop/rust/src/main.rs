//! Drives `reservo` with rmcp, the official Rust SDK.
//!
//! Usage: `interop-rmcp handshake|stateless PROGRAM_OR_URL SOON`

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail, ensure};
use rmcp::{
    ClientHandler, ErrorData, RoleClient,
    model::{ClientConfig, ElicitRequestParams, ElicitResult, ProtocolVersion},
    service::{ClientLifecycleMode, ClientServiceExt, RequestContext, RunningService},
    transport::{StreamableHttpClientTransport, TokioChildProcess},
};
use serde_json::{Value, from_value, json};

/// Declines the fee, and accepts it the second time.
#[derive(Default)]
struct User {
    asked: AtomicUsize,
}

impl ClientHandler for User {
    fn get_info(&self) -> ClientConfig {
        let mut config = ClientConfig::default();
        config.capabilities.elicitation = Some(Default::default());
        config
    }

    async fn create_elicitation(
        &self,
        _: ElicitRequestParams,
        _: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        let answer = match self.asked.fetch_add(1, Ordering::Relaxed) {
            0 => json!({ "action": "decline" }),
            _ => json!({ "action": "accept", "content": { "confirm": true } }),
        };
        from_value(answer).map_err(|error| ErrorData::internal_error(error.to_string(), None))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [era, target, soon] = arguments.as_slice() else {
        bail!("usage: interop-rmcp ERA PROGRAM_OR_URL SOON")
    };
    let (mode, version) = match era.as_str() {
        "handshake" => (ClientLifecycleMode::Initialize, ProtocolVersion::V_2025_11_25),
        _ => (
            ClientLifecycleMode::Discover {
                preferred_versions: vec![ProtocolVersion::V_2026_07_28],
            },
            ProtocolVersion::V_2026_07_28,
        ),
    };
    let client = if target.starts_with("http://") {
        User::default()
            .serve_with_lifecycle(StreamableHttpClientTransport::from_uri(target.as_str()), mode)
            .await?
    } else {
        User::default()
            .serve_with_lifecycle(
                TokioChildProcess::new(tokio::process::Command::new(target))?,
                mode,
            )
            .await?
    };
    ensure!(client.peer_info().context("no server info")?.protocol_version == version);
    drive(&client, soon).await?;
    client.cancel().await?;
    Ok(())
}

async fn drive(client: &RunningService<RoleClient, User>, soon: &str) -> Result<()> {
    // The tool's data, or null if it fails.
    let call = async |name: &str, arguments: Value| -> Result<Value> {
        let result =
            client.call_tool(from_value(json!({ "name": name, "arguments": arguments }))?).await?;
        ensure!((result.is_error == Some(true)) == result.structured_content.is_none());
        Ok(result.structured_content.unwrap_or_default())
    };

    ensure!(client.list_all_tools().await?.iter().any(|tool| tool.name == "get_quote"));
    ensure!(
        call("get_quote", json!({ "room": "Focus", "tier": "pro", "hours": 3 })).await?["price_cents"]
            == 6000
    );
    ensure!(
        call("get_quote", json!({ "room": "Focus", "tier": "pro", "hours": "three" }))
            .await?
            .is_null()
    );

    let policy = client
        .read_resource(from_value(json!({ "uri": "reservo://policies/cancellation-policy" }))?)
        .await?;
    ensure!(json!(policy)["contents"][0]["mimeType"] == "text/markdown");
    let prompt = client
        .get_prompt(from_value(
            json!({ "name": "plan_booking", "arguments": { "room": "Focus" } }),
        )?)
        .await?;
    ensure!(json!(prompt)["messages"][1]["content"]["type"] == "resource");
    ensure!(client.complete_prompt_simple("plan_booking", "room", "st").await? == ["Studio"]);

    let bookings = call("book_room", json!({ "room": "Focus", "start": soon, "hours": 1 })).await?
        ["bookings"]
        .take();
    ensure!(
        call("book_room", json!({ "room": "Focus", "start": soon, "hours": 2 })).await?.is_null()
    );
    let cancel = json!({ "booking_id": bookings[0]["booking_id"] });
    ensure!(call("cancel_booking", cancel.clone()).await?.is_null());
    ensure!(call("list_bookings", json!({})).await?["bookings"] == bookings);
    ensure!(call("cancel_booking", cancel).await?["fee_cents"] == 1250);
    ensure!(client.service().asked.load(Ordering::Relaxed) == 2);
    Ok(())
}
