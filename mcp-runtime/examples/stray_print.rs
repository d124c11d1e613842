//! A handler that prints to stdout by mistake, and a protocol that does not mind.
//!
//! Try `echo '{"jsonrpc":"2.0","id":1,"method":"ping"}' | cargo run --example stray_print 2>/dev/null`.

use mcp_runtime::{
    Error, Implementation, Reply, Server, async_trait,
    middleware::{Middleware, Next, Request},
};

struct Chatty;

#[async_trait]
impl Middleware for Chatty {
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
        println!("got {}", request.method());
        next.run().await
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let server = Server::builder(Implementation::new("chatty", "1.0.0")).layer(Chatty).build()?;
    Ok(server.serve_stdio().await?)
}
