//! The sample venue's `get_quote`. The router is built once, and shared.

use std::sync::Arc;

use rmcp::{
    Json, ServerHandler,
    handler::server::{router::tool::ToolRouter, wrapper::Parameters},
    tool, tool_handler, tool_router,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct Quotes {
    router: Arc<ToolRouter<Self>>,
}

#[derive(Deserialize, JsonSchema)]
struct Args {
    room: String,
    tier: String,
    hours: f64,
}

#[derive(Serialize, JsonSchema)]
struct Quote {
    price_cents: i64,
    currency: &'static str,
}

impl Default for Quotes {
    fn default() -> Self {
        Self { router: Arc::new(Self::tool_router()) }
    }
}

#[tool_router]
impl Quotes {
    #[tool(description = "The price of a room on a membership tier.")]
    fn get_quote(&self, Parameters(args): Parameters<Args>) -> Result<Json<Quote>, String> {
        let rate = match args.room.as_str() {
            "Focus" => 2500.0,
            "Studio" => 4000.0,
            "Boardroom" => 8000.0,
            _ => return Err("There is no such room.".into()),
        };
        let share = match args.tier.as_str() {
            "basic" => 1.0,
            "pro" => 0.8,
            _ => return Err("There is no such tier.".into()),
        };
        let price_cents = (rate * share * args.hours).round() as i64;
        Ok(Json(Quote { price_cents, currency: "USD" }))
    }
}

#[tool_handler(router = self.router)]
impl ServerHandler for Quotes {}
