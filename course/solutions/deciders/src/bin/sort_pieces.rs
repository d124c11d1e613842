//! Who decides?

use mcp_prompts::{PromptInfo, Prompts};
use mcp_resources::{ResourceInfo, Resources};
use mcp_tools::{Context, Error, Implementation, NoArguments, Server, ToolInfo, Tools};

enum Decider {
    Model,
    Application,
    User,
}

const PIECES: [(Decider, &str, &str); 6] = [
    (Decider::Model, "run_tests", "After an edit, to see whether it worked."),
    (Decider::Application, "current_file", "What is on screen. It goes along with each message."),
    (Decider::User, "explain_this", "An entry in the editor's right-click menu."),
    (Decider::Model, "search_code", "For when it is unclear where a name is defined."),
    (Decider::User, "weekly_summary", "On Fridays, someone starts it with a slash."),
    (Decider::Application, "build_log", "The editor adds it whenever the last build has failed."),
];

/// One function serves all six: it is not the code that makes a piece a tool.
async fn handler(_: NoArguments, _: Context) -> Result<&'static str, Error> {
    Ok("Some text for the model.")
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut tools = Tools::new();
    let mut resources = Resources::new();
    let mut prompts = Prompts::new();
    for (decider, name, description) in PIECES {
        match decider {
            Decider::Model => {
                let info = ToolInfo::new(name, description);
                tools = tools.with(mcp_tools::from_fn(info, handler));
            }
            Decider::Application => {
                let info = ResourceInfo::new(format!("editor://{name}"), name);
                resources = resources.with(mcp_resources::from_fn(info, handler));
            }
            Decider::User => {
                let info = PromptInfo::new(name, description);
                prompts = prompts.with(mcp_prompts::from_fn(info, handler));
            }
        }
    }
    let server = Server::builder(Implementation::new("editor", "1.0.0"))
        .with(tools)
        .with(resources)
        .with(prompts)
        .build()?;
    Ok(server.serve_stdio().await?)
}
