//! A slow tool that asks a question, run as a task. The tool knows nothing of that.

use std::time::Duration;

use mcp_tasks::Tasks;
use mcp_tools::{Context, Error, Implementation, NoArguments, Server, ToolInfo, Tools, from_fn};

async fn build_report(_: NoArguments, cx: Context) -> Result<String, Error> {
    cx.confirm("sure", "This takes a while. Go on?")?;
    for page in 1..=3 {
        tokio::time::sleep(Duration::from_millis(300)).await;
        cx.reporter().progress(page.into(), Some(3.0), Some("Writing"));
    }
    Ok("The report has 3 pages.".to_owned())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let report = from_fn(ToolInfo::new("build_report", "Build the yearly report."), build_report);
    let server = Server::builder(Implementation::new("reports", "1.0.0"))
        .with(Tools::new().with(report))
        .with(Tasks::new().tool("build_report"))
        .build()?;
    Ok(server.serve_stdio().await?)
}
