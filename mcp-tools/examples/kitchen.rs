//! A server of tools alone: a kitchen helper. `cargo xtask study tools` walks through it.

use std::sync::atomic::{AtomicU32, Ordering};

use mcp_tools::{
    Context, Error, Implementation, Server, Structured, Tool, ToolInfo, Tools, async_trait,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A tool that only computes. Its schemas come from these two structs.
struct Weigh;

#[derive(Deserialize, JsonSchema)]
struct Amount {
    ingredient: Ingredient,
    /// US cups.
    #[schemars(range(min = 0))]
    cups: f64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Ingredient {
    Flour,
    Sugar,
}

#[derive(Serialize, JsonSchema)]
struct Weight {
    grams: f64,
}

#[async_trait]
impl Tool for Weigh {
    type Args = Amount;
    type Output = Structured<Weight>;

    fn info(&self) -> ToolInfo {
        ToolInfo::new("weigh", "Turn cups into grams.").read_only(true)
    }

    async fn call(&self, amount: Amount, _: Context) -> Result<Self::Output, Error> {
        let grams_per_cup = match amount.ingredient {
            Ingredient::Flour => 125.0,
            Ingredient::Sugar => 200.0,
        };
        Ok(Structured(Weight { grams: amount.cups * grams_per_cup }))
    }
}

/// A tool that changes something, and can fail.
struct TakeEggs {
    left: AtomicU32,
}

#[derive(Deserialize, JsonSchema)]
struct Eggs {
    count: u32,
}

#[async_trait]
impl Tool for TakeEggs {
    type Args = Eggs;
    type Output = String;

    fn info(&self) -> ToolInfo {
        ToolInfo::new("take_eggs", "Take eggs from the fridge.").destructive(true)
    }

    async fn call(&self, Eggs { count }: Eggs, _: Context) -> Result<String, Error> {
        let take = |left: u32| left.checked_sub(count);
        match self.left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take) {
            Ok(before) => Ok(format!("Took {count}; {} left.", before - count)),
            Err(left) => {
                Err(Error::failed(format!("Only {left} eggs are left. Ask for {left} or fewer.")))
            }
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tools = Tools::new().with(Weigh).with(TakeEggs { left: AtomicU32::new(6) });
    let server = Server::builder(Implementation::new("kitchen", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
