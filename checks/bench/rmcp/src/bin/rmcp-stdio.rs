//! On stdio. It is a program of its own, so that no HTTP code counts in its start or its memory.

use rmcp::{ServiceExt, transport::io::stdio_pipes};

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    bench_rmcp::Quotes::default().serve(stdio_pipes()).await?.waiting().await?;
    Ok(())
}
