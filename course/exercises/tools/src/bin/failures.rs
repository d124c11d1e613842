//! A failure is a result.
//!
//! When a tool fails, the model should hear of it and try something else. So the failure goes back as
//! a result with `isError`, and not as a protocol error, which stops at the host. A handler gets that
//! by returning `Error::not_found(…)`, `Error::invalid_argument(…)` or `Error::failed(…)`.
//!
//! `reserve_book` gets both of its failures wrong. Mend them:
//! - an unknown title fails, and the text lists every title that there is;
//! - a book with no copies left fails too, and the text names the book.

use mcp_tools::{Context, Error, Implementation, Server, ToolInfo, Tools, from_fn};

/// Each title, and the copies that are left.
const SHELF: [(&str, u32); 4] = [("Beowulf", 2), ("Dracula", 0), ("Emma", 1), ("Ivanhoe", 0)];

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Book {
    /// Its exact title.
    title: String,
}

async fn reserve_book(book: Book, _: Context) -> Result<String, Error> {
    let Some((title, copies)) = SHELF.into_iter().find(|(title, _)| *title == book.title) else {
        // TODO: `internal` is for faults of the server's own. Its text goes to the log alone.
        return Err(Error::internal("no such book"));
    };
    if copies == 0 {
        // TODO: To a host, this is a success.
        return Ok("error".to_owned());
    }
    Ok(format!("{title} is waiting at the desk."))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ToolInfo::new("reserve_book", "Put a book aside for the reader.");
    let tools = Tools::new().with(from_fn(info, reserve_book));
    let server = Server::builder(Implementation::new("library", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
