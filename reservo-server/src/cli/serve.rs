//! `reservo serve`.

mod limit;
mod options;

use std::{
    io::{IsTerminal, Write, stdin, stdout},
    net::SocketAddr,
};

use anyhow::{Context, Result};
use mcp_resources::Resources;
use mcp_runtime::{ServerBuilder, http::shutdown_signal, middleware::RequestLog};
use tokio::{net::TcpListener, runtime::Builder};

pub(super) use self::options::Options;
use super::common::Common;
use crate::{
    app::App,
    live,
    server::{self, Parts},
    venue_file::VenueFile,
    web,
};

pub(super) fn run(common: &Common, options: &Options) -> Result<()> {
    let file = common.venue_file();
    file.iter().for_each(VenueFile::settle);
    let callers = options.callers(common.member.clone())?;
    let app = App::new(common.venue()?, common.store()?, callers, common.forms());
    let Parts { mut server, tools, resources } = server::compose(&app, file.as_ref());
    server = server.limits(|limits| options.set_limits(limits));
    if tracing::enabled!(target: "mcp_runtime::middleware", tracing::Level::INFO) {
        server = server.layer(RequestLog::default());
    }
    let _watcher = file
        .map(|file| live::follow_venue(file, app.clone(), tools, resources.clone()))
        .transpose()?;
    // Handlers are quick, or on a thread of their own. Passing them between threads would cost more than they do.
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let served = match options.http {
        Some(address) => {
            runtime.block_on(Box::pin(http(app.clone(), server, resources, address, options)))
        }
        None => runtime.block_on(stdio(app.clone(), server, resources)),
    };
    // The threads that follow the venue and the database never let go of it.
    app.store().close();
    served
}

async fn stdio(app: App, server: ServerBuilder, resources: Resources) -> Result<()> {
    if stdin().is_terminal() {
        eprintln!(
            "reservo is waiting for an MCP host on stdin. Press Ctrl-C to stop; `reservo --help` says more."
        );
    }
    tokio::spawn(live::follow_for_subscribers(app, resources));
    Ok(server.build()?.serve_stdio().await?)
}

async fn http(
    app: App,
    server: ServerBuilder,
    resources: Resources,
    address: SocketAddr,
    options: &Options,
) -> Result<()> {
    // The usual soft limit of 1024 open files is far below the limit of connections.
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        let most = getrlimit(Nofile).maximum;
        // macOS refuses an unlimited one.
        let _ = setrlimit(Nofile, Rlimit { current: most.or(Some(10_240)), maximum: most });
    }
    let listener = TcpListener::bind(address).await.with_context(|| {
        format!("cannot listen on {address} (try another port, or 0 for any free one)")
    })?;
    let address = listener.local_addr()?;
    let endpoint = web::endpoint(app, server, resources, &options.reach(address)?).await?;
    let shutdown = shutdown_signal()?;
    writeln!(stdout(), "http://{address}/mcp")?;
    endpoint.serve(listener, shutdown).await;
    Ok(())
}
