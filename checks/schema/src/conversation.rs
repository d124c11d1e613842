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
    /// As `tools/list` gave them.
    tools: Vec<Value>,
    /// How many messages have been checked.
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
    let stdout = child.stdout.take().context("no stdout")?;
    let stdin = child.stdin.take().context("no stdin")?;
    let client = Client::over(stdout, stdin);
    let mut conversation = Conversation { client, revision, schema, tools: Vec::new(), checked: 0 };

    if revision.has(Feature::Handshake) {
        conversation.shake_hands().await?;
    } else {
        conversation.discover().await?;
    }
    conversation.use_tools(soon).await?;
    conversation.use_resources().await?;
    conversation.use_prompts().await?;
    conversation.make_mistakes().await?;
    let checked = conversation.finish().await?;

    ensure!(child.wait().await?.success(), "reservo did not exit cleanly");
    Ok(checked)
}

impl Conversation {
    async fn shake_hands(&mut self) -> Result<()> {
        let params = json!({
            "protocolVersion": self.revision.as_str(),
            "capabilities": capabilities(),
            "clientInfo": { "name": "schema-check", "version": "0" },
        });
        self.request("initialize", params, "InitializeResult").await?;
        self.client.notify("notifications/initialized", json!({})).await;
        self.request("ping", json!({}), "EmptyResult").await?;
        self.request("logging/setLevel", json!({ "level": "debug" }), "EmptyResult").await?;
        self.request("resources/subscribe", json!({ "uri": POLICY }), "EmptyResult").await?;
        Ok(())
    }

    async fn discover(&mut self) -> Result<()> {
        self.client.introduce(self.revision, capabilities()).await;
        self.request("server/discover", json!({}), "DiscoverResult").await?;
        let filter = json!({ "toolsListChanged": true, "resourceSubscriptions": [POLICY] });
        self.client.start("subscriptions/listen", json!({ "notifications": filter })).await;
        Ok(())
    }

    async fn use_tools(&mut self, soon: &str) -> Result<()> {
        let mut listed = self.request("tools/list", json!({}), "ListToolsResult").await?;
        self.tools = serde_json::from_value(listed["tools"].take())?;
        self.call("get_quote", json!({ "room": "Focus", "tier": "pro", "hours": 3 })).await?;

        let for_hours = |hours| json!({ "room": "Focus", "start": soon, "hours": hours });
        let booked = self.call("book_room", for_hours(1)).await?;
        let second = self.call("book_room", for_hours(2)).await;
        let clashed = second.is_err_and(|error| error.to_string().contains("is not free"));
        ensure!(clashed, "there was no clash");

        self.call("list_bookings", json!({})).await?;
        self.call("get_venue", json!({})).await?;
        self.call("find_rooms", json!({ "hours": 1, "people": 5 })).await?;

        let id = &booked["bookings"][0]["booking_id"];
        self.call("change_booking", json!({ "booking_id": id, "title": "Review" })).await?;
        let cancel = json!({ "booking_id": id, "accept_fee": true });
        let cancelled = self.call("cancel_booking", cancel).await?;
        ensure!(cancelled["fee_cents"] != 0, "cancelling should have cost a fee");
        Ok(())
    }

    async fn use_resources(&mut self) -> Result<()> {
        let listed = self.request("resources/list", json!({}), "ListResourcesResult").await?;
        self.request("resources/templates/list", json!({}), "ListResourceTemplatesResult").await?;
        for resource in listed["resources"].as_array().context("no resources")? {
            let params = json!({ "uri": resource["uri"] });
            self.request("resources/read", params, "ReadResourceResult").await?;
        }
        Ok(())
    }

    async fn use_prompts(&mut self) -> Result<()> {
        self.request("prompts/list", json!({}), "ListPromptsResult").await?;
        for arguments in [json!({}), json!({ "room": "Focus" })] {
            let params = json!({ "name": "plan_booking", "arguments": arguments });
            self.request("prompts/get", params, "GetPromptResult").await?;
        }
        let params = json!({
            "ref": { "type": "ref/prompt", "name": "plan_booking" },
            "argument": { "name": "room", "value": "" },
        });
        self.request("completion/complete", params, "CompleteResult").await?;
        Ok(())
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
            let response = self.response().await?;
            ensure!(response.get("error").is_some(), "{method} should have failed");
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
            let unknown_revision = json!({
                "jsonrpc": "2.0",
                "id": "v",
                "method": "tools/list",
                "params": {
                    "_meta": {
                        meta::PROTOCOL_VERSION: "2099-01-01",
                        meta::CLIENT_CAPABILITIES: {},
                    },
                },
            });
            self.client.send(unknown_revision).await;
            let response = self.response().await?;
            self.schema.check("UnsupportedProtocolVersionError", &response)?;
        }
        Ok(())
    }

    /// Closes the connection, and checks the server's last messages. Returns the count of all.
    async fn finish(mut self) -> Result<usize> {
        let last_messages = self.client.finish().await;
        for message in &last_messages {
            self.schema.check("JSONRPCMessage", message)?;
        }
        // The only request still open was `subscriptions/listen`.
        let response = last_messages.iter().find(|message| message.get("result").is_some());
        if let Some(response) = response {
            self.schema.check("SubscriptionsListenResultResponse", response)?;
        }
        Ok(self.checked + last_messages.len())
    }

    /// A tool's data, checked against the tool's own output schema too. A failure is an error.
    async fn call(&mut self, name: &str, arguments: Value) -> Result<Value> {
        let params = json!({ "name": name, "arguments": arguments });
        let result = self.request("tools/call", params, "CallToolResult").await?;
        let text = result["content"][0]["text"].as_str().unwrap_or_default();
        ensure!(result["isError"] != true, "{name} failed: {text}");

        let tool = self.tools.iter().find(|tool| tool["name"] == name);
        if let Some(schema) = tool.and_then(|tool| tool.get("outputSchema")) {
            jsonschema::validate(schema, &result["structuredContent"])
                .map_err(|error| anyhow!("{name}: {error}"))?;
        }
        Ok(serde_json::from_str(text)?)
    }

    /// Sends a request, says yes to its questions, and checks that its result is a `kind`.
    async fn request(&mut self, method: &str, mut params: Value, kind: &str) -> Result<Value> {
        loop {
            self.client.start(method, params.clone()).await;
            let mut result = self.response().await?["result"].take();
            let Some(questions) = result["inputRequests"].as_object() else {
                self.schema.check(kind, &result)?;
                return Ok(result);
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

fn capabilities() -> Value {
    json!({ "elicitation": {} })
}

fn yes() -> Value {
    json!({ "action": "accept", "content": { "confirm": true } })
}
