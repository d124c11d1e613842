//! What a quote costs on each server, and the targets against rmcp.

use std::{net::SocketAddr, time::Instant};

use anyhow::Result;
use bench::{
    pipe::Pipe,
    process::{Process, peak_mb},
    web,
    work::{self, HANDSHAKE, STATELESS},
};
use tokio::runtime::Builder;

use crate::{
    chart::Bars,
    measure::{ROUNDS, Sample, heading, median, micros, over_pipe},
    rivals::{Programs, Rival},
};

struct Load {
    name: &'static str,
    revision: &'static str,
    over_http: bool,
    in_flight: usize,
    /// In each round. The Python server gets a fiftieth.
    calls: usize,
    /// Each call then has a `_meta` of its own, which must be decoded.
    asks_for_progress: bool,
    /// How many times less CPU than rmcp a call should take.
    target: Option<f64>,
}

const BUSY: Load = Load {
    name: "stdio, 64 in flight, 2026-07-28",
    revision: STATELESS,
    over_http: false,
    in_flight: 64,
    calls: 6400,
    asks_for_progress: false,
    target: Some(6.0),
};
const LOADS: [Load; 5] = [
    BUSY,
    Load { name: "stdio, 64 in flight, 2025-06-18", revision: HANDSHAKE, ..BUSY },
    Load { name: "stdio, one at a time", in_flight: 1, calls: 1500, target: Some(1.8), ..BUSY },
    Load {
        name: "HTTP, 8 connections, 2026-07-28",
        over_http: true,
        in_flight: 8,
        calls: 2400,
        target: Some(2.2),
        ..BUSY
    },
    Load {
        name: "As the first, with a progress token",
        asks_for_progress: true,
        target: None,
        ..BUSY
    },
];
/// A shared machine flips between a fast state and a slow one. Many short turns give each server the same mix of
/// both, and so CPU time is their mean: a median would land in either.
const TURNS: usize = 45;
const MOST_START_RATIO: f64 = 2.0;
const MOST_MEMORY_RATIO: f64 = 1.5;

pub(crate) struct Outcome {
    pub(crate) bars: Vec<Bars>,
    pub(crate) missed: Vec<String>,
}

enum Running {
    Stdio(Pipe),
    Http(Process, SocketAddr),
}

pub(crate) fn run(programs: &Programs<'_>) -> Result<Outcome> {
    let (mut bars, mut peaks) = (Vec::new(), Vec::new());
    heading(&[
        "Work",
        "Server",
        "CPU per call",
        "Calls a second",
        "Median",
        "99th percentile",
        "Peak memory",
    ]);
    for load in &LOADS {
        let (cpu, peak) = load.compare(programs)?;
        bars.push(Bars { name: load.name, cpu });
        peaks.push(peak);
    }

    let mut missed = Vec::new();
    let mut row = |name: &str,
                   figures: [f64; 4],
                   unit: &str,
                   ratio: String,
                   target: Option<(String, bool)>| {
        let figures = figures.map(|it| format!("{it:.1} {unit}")).join(" | ");
        missed.extend(matches!(target, Some((_, false))).then(|| format!("{name}: {ratio}")));
        let verdict = target
            .map(|(target, is_met)| format!("{target}: {}", if is_met { "met" } else { "MISSED" }));
        println!("| {name} | {figures} | {ratio} | {} |", verdict.as_deref().unwrap_or("none"));
    };
    let starts = starts(programs)?;
    heading(
        &[&["Work"][..], &Rival::ALL.map(Rival::name), &["reservo against rmcp", "Target"]]
            .concat(),
    );
    for (load, Bars { cpu, .. }) in LOADS.iter().zip(&bars) {
        let ratio = cpu[1] / cpu[0];
        row(
            load.name,
            *cpu,
            "µs",
            format!("{ratio:.2}× less"),
            load.target.map(|it| (format!("{it}× less"), ratio >= it)),
        );
    }
    for (name, figures, unit, most) in [
        ("Start to first quote", starts, "ms", MOST_START_RATIO),
        ("Peak memory, stdio", peaks[0], "MB", MOST_MEMORY_RATIO),
    ] {
        let ratio = figures[0] / figures[1];
        row(
            name,
            figures,
            unit,
            format!("{ratio:.2}×"),
            Some((format!("at most {most}×"), ratio <= most)),
        );
    }
    Ok(Outcome { bars, missed })
}

impl Load {
    /// Each server's CPU per call, and its peak memory.
    fn compare(&self, programs: &Programs<'_>) -> Result<([f64; 4], [f64; 4])> {
        let headers = web::mirrored("tools/call", "get_quote");
        let quotes = (0..self.calls).map(|id| match work::quote(self.revision, id) {
            plain if self.asks_for_progress => {
                plain.replace(r#""_meta":{"#, &format!(r#""_meta":{{"progressToken":{id},"#))
            }
            plain => plain,
        });
        let requests: Vec<_> =
            quotes.map(|it| if self.over_http { web::post(&headers, &it) } else { it }).collect();
        let mut servers = Vec::new();
        for rival in Rival::ALL {
            servers.push((rival, self.start(programs, rival)?, Vec::new()));
        }
        // The first round only warms them up.
        for round in 0..=TURNS {
            for (rival, server, samples) in &mut servers {
                let share = if *rival == Rival::Python { self.calls / 50 } else { self.calls };
                samples
                    .extend(Some(self.measure(server, &requests[..share])?).filter(|_| round > 0));
            }
        }

        let (mut cpus, mut peaks) = ([0.0; 4], [0.0; 4]);
        for (rival, server, samples) in &servers {
            let (Running::Stdio(Pipe { server, .. }) | Running::Http(server, _)) = server;
            let usual = |figure: fn(&Sample) -> f64| median(samples.iter().map(figure));
            let cpu = samples.iter().map(|it| it.cpu).sum::<f64>() / samples.len() as f64;
            let peak = peak_mb(server.id())?;
            (cpus[*rival as usize], peaks[*rival as usize]) = (cpu, peak);
            let (rate, middle, slow) =
                (usual(|it| it.per_second), usual(|it| it.median), usual(|it| it.p99));
            println!(
                "| {} | {} | {cpu:.2} µs | {rate:.0} | {middle:.0} µs | {slow:.0} µs | {peak:.1} MB |",
                self.name,
                rival.name()
            );
        }
        Ok((cpus, peaks))
    }

    fn start(&self, programs: &Programs<'_>, rival: Rival) -> Result<Running> {
        let mut command = programs.command(rival, self.over_http)?;
        if self.over_http {
            return Process::listen(&mut command)
                .map(|(server, address)| Running::Http(server, address));
        }
        Pipe::start(&mut command, self.revision).map(Running::Stdio)
    }

    fn measure(&self, server: &mut Running, requests: &[String]) -> Result<Sample> {
        match server {
            Running::Stdio(pipe) => over_pipe(pipe, requests, self.in_flight, work::check_quote),
            Running::Http(server, address) => {
                let (runtime, before) =
                    (Builder::new_current_thread().enable_all().build()?, server.cpu()?);
                let batch = runtime.block_on(web::exchange(*address, requests, self.in_flight))?;
                Sample::of(&batch, server.cpu()? - before, work::check_quote)
            }
        }
    }
}

/// Milliseconds from starting each server to its first quote.
fn starts(programs: &Programs<'_>) -> Result<[f64; 4]> {
    let mut times = Rival::ALL.map(|_| Vec::new());
    for id in 0..10 * ROUNDS {
        for rival in Rival::ALL.into_iter().filter(|it| *it != Rival::Python || id % 10 == 0) {
            let (mut command, request) =
                (programs.command(rival, false)?, work::quote(STATELESS, id));
            let started = Instant::now();
            let mut pipe = Pipe::start(&mut command, STATELESS)?;
            let response = pipe.ask(&request)?;
            times[rival as usize].push(micros(started.elapsed()) / 1000.0);
            work::check_quote(id, &work::open(&response)?.1)?;
        }
    }
    Ok(times.map(median))
}
