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

type Client = RunningService<RoleClient, User>;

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
    let (mode, version) = if era == "handshake" {
        (ClientLifecycleMode::Initialize, ProtocolVersion::V_2025_11_25)
    } else {
        let preferred_versions = vec![ProtocolVersion::V_2026_07_28];
        (ClientLifecycleMode::Discover { preferred_versions }, ProtocolVersion::V_2026_07_28)
    };
    let client = if target.starts_with("http://") {
        let transport = StreamableHttpClientTransport::from_uri(target.as_str());
        User::default().serve_with_lifecycle(transport, mode).await?
    } else {
        let transport = TokioChildProcess::new(tokio::process::Command::new(target))?;
        User::default().serve_with_lifecycle(transport, mode).await?
    };
    let server = client.peer_info().context("no server info")?;
    ensure!(server.protocol_version == version);

    get_quotes(&client).await?;
    use_a_resource_and_a_prompt(&client).await?;
    book_and_cancel(&client, soon).await?;
    client.cancel().await?;
    Ok(())
}

/// The tool's data, or null if it fails.
async fn call(client: &Client, name: &str, arguments: Value) -> Result<Value> {
    let params = from_value(json!({ "name": name, "arguments": arguments }))?;
    let result = client.call_tool(params).await?;
    let failed = result.is_error == Some(true);
    ensure!(failed == result.structured_content.is_none());
    Ok(result.structured_content.unwrap_or_default())
}

async fn get_quotes(client: &Client) -> Result<()> {
    let tools = client.list_all_tools().await?;
    ensure!(tools.iter().any(|tool| tool.name == "get_quote"));

    let for_hours = |hours| json!({ "room": "Focus", "tier": "pro", "hours": hours });
    let quote = call(client, "get_quote", for_hours(json!(3))).await?;
    ensure!(quote["price_cents"] == 6000);
    let mistake = call(client, "get_quote", for_hours(json!("three"))).await?;
    ensure!(mistake.is_null());
    Ok(())
}

async fn use_a_resource_and_a_prompt(client: &Client) -> Result<()> {
    let params = json!({ "uri": "reservo://policies/cancellation-policy" });
    let policy = client.read_resource(from_value(params)?).await?;
    ensure!(json!(policy)["contents"][0]["mimeType"] == "text/markdown");

    let params = json!({ "name": "plan_booking", "arguments": { "room": "Focus" } });
    let prompt = client.get_prompt(from_value(params)?).await?;
    ensure!(json!(prompt)["messages"][1]["content"]["type"] == "resource");

    let rooms = client.complete_prompt_simple("plan_booking", "room", "st").await?;
    ensure!(rooms == ["Studio"]);
    Ok(())
}

async fn book_and_cancel(client: &Client, soon: &str) -> Result<()> {
    let for_hours = |hours| json!({ "room": "Focus", "start": soon, "hours": hours });
    let booked = call(client, "book_room", for_hours(1)).await?;
    let clash = call(client, "book_room", for_hours(2)).await?;
    ensure!(clash.is_null());

    let cancel = json!({ "booking_id": booked["bookings"][0]["booking_id"] });
    let declined = call(client, "cancel_booking", cancel.clone()).await?;
    ensure!(declined.is_null());
    let listed = call(client, "list_bookings", json!({})).await?;
    ensure!(listed["bookings"] == booked["bookings"]);

    let cancelled = call(client, "cancel_booking", cancel).await?;
    ensure!(cancelled["fee_cents"] == 1250);
    ensure!(client.service().asked.load(Ordering::Relaxed) == 2);
    Ok(())
}
