//! `cargo xtask stress`: each kind of abuse in waves, on a fresh server, while another member goes on working.

mod arena;
mod frames;
mod http;
mod stdio;
mod watch;

use anyhow::{Context, Result};

use self::{arena::Arena, watch::Watch};

const WAVES: usize = 8;

type OverStdio = fn(&mut bench::pipe::Pipe) -> Result<()>;
type OverHttp =
    for<'a> fn(&'a http::Target) -> std::pin::Pin<Box<dyn Future<Output = Result<()>> + 'a>>;

fn main() -> Result<()> {
    let arena = Arena::new(std::env::args().nth(1).context("run `cargo xtask stress`")?)?;
    #[cfg(target_os = "linux")]
    {
        use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
        let (_, most) = getrlimit(RLIMIT_NOFILE)?;
        setrlimit(RLIMIT_NOFILE, most, most)?;
    }
    let over_stdio: [(&str, OverStdio); 4] = [
        ("A client that never reads", stdio::never_read),
        ("A million pipelined requests", stdio::pipeline),
        ("A storm of cancellations", stdio::cancel),
        ("Frames at and past each limit", stdio::frames),
    ];
    let over_http: [(&str, OverHttp); 8] = [
        ("Clients that never read", |it| Box::pin(http::never_read(it))),
        ("100,000 pipelined requests", |it| Box::pin(http::pipeline(it))),
        ("A storm of hang-ups", |it| Box::pin(http::hang_up(it))),
        ("10,000 abandoned sessions", |it| Box::pin(http::abandon_sessions(it))),
        ("1,000 open streams", |it| Box::pin(http::open_streams(it))),
        ("Bodies that trickle in", |it| Box::pin(http::trickle(it))),
        ("More connections than the limit", |it| Box::pin(http::crowd(it))),
        ("Frames at and past each limit", |it| Box::pin(http::frames(it))),
    ];

    println!(
        "| Abuse | Peak memory after each wave, MB | The other member's calls | Their slowest |\n|---|---|---|---|"
    );
    for (name, wave) in over_stdio {
        let (mut pipe, mut other) = (arena.stdio()?, arena.stdio()?);
        let watch = Watch::start(pipe.server.id(), move || stdio::work(&mut other));
        let outcome = watch.waves(|| wave(&mut pipe).and_then(|()| stdio::work(&mut pipe)));
        println!("| stdio: {name} | {} |", outcome.context(name)?);
    }
    let runtime = http::runtime()?;
    for (name, wave) in over_http {
        let (server, target) = arena.http()?;
        let (other, its_runtime) = (target.clone(), http::runtime()?);
        let watch = Watch::start(server.id(), move || its_runtime.block_on(http::work(&other)));
        println!(
            "| HTTP: {name} | {} |",
            watch.waves(|| runtime.block_on(wave(&target))).context(name)?
        );
    }
    Ok(())
}
