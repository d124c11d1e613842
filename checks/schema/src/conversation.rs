//! A whole conversation with `reservo`, every message of which is checked.

use std::process::Stdio;

use anyhow::{Context, Result, anyhow, ensure};
use mcp_protocol::{Feature, Revision, meta};
use mcp_runtime::testing::Client;
use serde_json::{Value, json};

use crate::official::Schema;

const POLICY: &str = "reservo://policies/cancellation-policy";

struct Conversation {
    client: Client,
    revision: Revision,
    schema: Schema,
    tools: Value,
    checked: usize,
}

/// Returns how many messages were checked.
pub(crate) async fn check(
    reservo: &str,
    revision: Revision,
    schema: Schema,
    soon: &str,
) -> Result<usize> {
    let mut child = tokio::process::Command::new(reservo)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let client = Client::over(
        child.stdout.take().context("no stdout")?,
        child.stdin.take().context("no stdin")?,
    );
    let mut talk = Conversation { client, revision, schema, tools: Value::Null, checked: 0 };

    talk.meet().await?;
    talk.use_tools(soon).await?;
    talk.use_resources().await?;
    talk.use_prompts().await?;
    talk.make_mistakes().await?;

    let Conversation { client, mut schema, checked, .. } = talk;
    let rest = client.finish().await;
    rest.iter().try_for_each(|message| schema.check("JSONRPCMessage", message))?;
    if let Some(closed) = rest.iter().find(|message| message.get("result").is_some()) {
        schema.check("SubscriptionsListenResultResponse", closed)?;
    }
    ensure!(child.wait().await?.success(), "reservo did not exit cleanly");
    Ok(checked + rest.len())
}

impl Conversation {
    async fn meet(&mut self) -> Result<()> {
        let capabilities = json!({ "elicitation": {} });
        if self.revision.has(Feature::Handshake) {
            let client = json!({ "name": "schema-check", "version": "0" });
            let params = json!({ "protocolVersion": self.revision.as_str(), "capabilities": capabilities, "clientInfo": client });
            self.result("initialize", params, "InitializeResult").await?;
            self.client.notify("notifications/initialized", json!({})).await;
            self.result("ping", json!({}), "EmptyResult").await?;
            self.result("logging/setLevel", json!({ "level": "debug" }), "EmptyResult").await?;
            self.result("resources/subscribe", json!({ "uri": POLICY }), "EmptyResult").await?;
        } else {
            self.client.introduce(self.revision, capabilities).await;
            self.result("server/discover", json!({}), "DiscoverResult").await?;
            let filter = json!({ "toolsListChanged": true, "resourceSubscriptions": [POLICY] });
            self.client.start("subscriptions/listen", json!({ "notifications": filter })).await;
        }
        Ok(())
    }

    async fn use_tools(&mut self, soon: &str) -> Result<()> {
        self.tools = self.result("tools/list", json!({}), "ListToolsResult").await?["tools"].take();
        self.tool("get_quote", json!({ "room": "Focus", "tier": "pro", "hours": 3 })).await?;
        let booked =
            self.tool("book_room", json!({ "room": "Focus", "start": soon, "hours": 1 })).await?;
        let id = &booked["bookings"][0]["booking_id"];
        let clash =
            self.tool("book_room", json!({ "room": "Focus", "start": soon, "hours": 2 })).await;
        ensure!(
            clash.is_err_and(|error| error.to_string().contains("is not free")),
            "there was no clash"
        );
        self.tool("list_bookings", json!({})).await?;
        self.tool("get_venue", json!({})).await?;
        self.tool("find_rooms", json!({ "hours": 1, "people": 5 })).await?;
        self.tool("change_booking", json!({ "booking_id": id, "title": "Review" })).await?;
        let cancelled =
            self.tool("cancel_booking", json!({ "booking_id": id, "accept_fee": true })).await?;
        ensure!(cancelled["fee_cents"] != 0, "cancelling should have cost a fee");
        Ok(())
    }

    async fn use_resources(&mut self) -> Result<()> {
        let listed = self.result("resources/list", json!({}), "ListResourcesResult").await?;
        self.result("resources/templates/list", json!({}), "ListResourceTemplatesResult").await?;
        for resource in listed["resources"].as_array().into_iter().flatten() {
            self.result("resources/read", json!({ "uri": resource["uri"] }), "ReadResourceResult")
                .await?;
        }
        Ok(())
    }

    async fn use_prompts(&mut self) -> Result<()> {
        self.result("prompts/list", json!({}), "ListPromptsResult").await?;
        for arguments in [json!({}), json!({ "room": "Focus" })] {
            self.result(
                "prompts/get",
                json!({ "name": "plan_booking", "arguments": arguments }),
                "GetPromptResult",
            )
            .await?;
        }
        let typing = json!({ "ref": { "type": "ref/prompt", "name": "plan_booking" }, "argument": { "name": "room", "value": "" } });
        self.result("completion/complete", typing, "CompleteResult").await.map(drop)
    }

    async fn make_mistakes(&mut self) -> Result<()> {
        for (method, params) in [
            ("no/such", json!({})),
            ("tools/call", json!({ "name": "no_such" })),
            ("tools/list", json!({ "cursor": "nonsense" })),
            ("resources/read", json!({ "uri": "reservo://nothing" })),
            ("prompts/get", json!({ "name": "plan_booking", "arguments": { "room": "Attic" } })),
        ] {
            self.client.start(method, params).await;
            ensure!(self.response().await?.get("error").is_some(), "{method} should have failed");
        }
        if self.revision.has(Feature::Batches) {
            let ping = |id: &str| json!({ "jsonrpc": "2.0", "id": id, "method": "ping" });
            self.client.send(json!([ping("a"), ping("b")])).await;
            ensure!(self.response().await?.is_array(), "a batch should get a batch");
        }
        // The three oldest schemas cannot express an error that has no id to answer.
        if !self.revision.has(Feature::NullErrorId) {
            self.client.send_bytes("not json\n").await;
            self.response().await?;
        }
        if !self.revision.has(Feature::Handshake) {
            let params = json!({ "_meta": { meta::PROTOCOL_VERSION: "2099-01-01", meta::CLIENT_CAPABILITIES: {} } });
            self.client.send(json!({ "jsonrpc": "2.0", "id": "v", "method": "tools/list", "params": params })).await;
            let response = self.response().await?;
            self.schema.check("UnsupportedProtocolVersionError", &response)?;
        }
        Ok(())
    }

    /// A tool's data, checked against the tool's own output schema too. A failure is an error.
    async fn tool(&mut self, name: &str, arguments: Value) -> Result<Value> {
        let result = self
            .result("tools/call", json!({ "name": name, "arguments": arguments }), "CallToolResult")
            .await?;
        let text = result["content"][0]["text"].as_str().unwrap_or_default();
        ensure!(result["isError"] != true, "{name} failed: {text}");
        let tool = self.tools.as_array().into_iter().flatten().find(|tool| tool["name"] == name);
        if let Some(schema) = tool.and_then(|tool| tool.get("outputSchema")) {
            jsonschema::validate(schema, &result["structuredContent"])
                .map_err(|error| anyhow!("{name}: {error}"))?;
        }
        Ok(serde_json::from_str(text)?)
    }

    /// Sends a request, says yes to its questions, and checks that its result is a `kind`.
    async fn result(&mut self, method: &str, mut params: Value, kind: &str) -> Result<Value> {
        loop {
            self.client.start(method, params.clone()).await;
            let mut result = self.response().await?["result"].take();
            let Some(questions) = result["inputRequests"].as_object() else {
                return self.schema.check(kind, &result).map(|()| result);
            };
            self.schema.check("InputRequiredResult", &result)?;
            params["inputResponses"] = questions.keys().map(|key| (key.clone(), yes())).collect();
            params["requestState"] = result["requestState"].take();
        }
    }

    /// The next response. Whatever comes before it is checked too.
    async fn response(&mut self) -> Result<Value> {
        loop {
            let message = self.client.next().await;
            self.schema.check("JSONRPCMessage", &message)?;
            self.checked += 1;
            match (message.get("method"), message.get("id")) {
                (None, _) => return Ok(message),
                (Some(_), None) => self.schema.check("ServerNotification", &message)?,
                (Some(_), Some(id)) => {
                    self.schema.check("ServerRequest", &message)?;
                    self.client.send(json!({ "jsonrpc": "2.0", "id": id, "result": yes() })).await;
                }
            }
        }
    }
}

fn yes() -> Value {
    json!({ "action": "accept", "content": { "confirm": true } })
}
