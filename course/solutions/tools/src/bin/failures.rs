//! A failure is a result.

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
        let titles = SHELF.map(|(title, _)| title).join(", ");
        return Err(Error::not_found(format!("There is no such book. We have: {titles}.")));
    };
    if copies == 0 {
        return Err(Error::failed(format!("Every copy of {title} is out. Offer another book.")));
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
