//! One wave of each abuse over stdio. The other member is a second process on the same database.

use std::{
    io::Write,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow, ensure};
use bench::{
    pipe::{Pipe, read_line},
    work::{self, STATELESS},
};
use serde_json::json;

use crate::WAVES;

/// What a well-behaved client does: a quote, and a call that needs the database.
pub(crate) fn work(pipe: &mut Pipe) -> Result<()> {
    work::check_quote(7, &work::open(&pipe.ask(&work::quote(STATELESS, 7))?)?.1)?;
    let (_, listed) = work::open(&pipe.ask(&work::call(8, "list_bookings", json!({})))?)?;
    ensure!(listed["structuredContent"]["bookings"].is_array(), "{listed}");
    Ok(())
}

/// Runs `write` on a thread of its own, beside `read`.
fn both_ways(
    pipe: &mut Pipe,
    write: impl FnOnce(&mut dyn Write) -> Result<()> + Send,
    read: impl FnOnce(&mut dyn FnMut() -> Result<Vec<u8>>) -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let writer = scope.spawn(|| write(&mut pipe.input));
        let outcome = read(&mut || read_line(&mut pipe.output));
        outcome.and(writer.join().map_err(|_| anyhow!("the writer panicked"))?)
    })
}

/// Asks for 1 GB and reads nothing until the server has stopped reading too. Then nothing may be missing.
pub(crate) fn never_read(pipe: &mut Pipe) -> Result<()> {
    const MOST: usize = 100_000;
    let request = work::request(STATELESS, 1, "tools/list", json!({})) + "\n";
    let (sent, enough) = (AtomicUsize::new(0), AtomicBool::new(false));
    let write = |input: &mut dyn Write| {
        while !enough.load(SeqCst) && sent.fetch_add(1, SeqCst) < MOST {
            input.write_all(request.as_bytes())?;
        }
        Ok(writeln!(input, "{}", work::quote(STATELESS, 2))?)
    };
    both_ways(pipe, write, |next| {
        // Only time tells that a write is blocked.
        let mut seen = usize::MAX;
        while std::mem::replace(&mut seen, sent.load(SeqCst)) != seen {
            thread::sleep(Duration::from_millis(500));
        }
        enough.store(true, SeqCst);
        let mut lists = 0;
        while next()?.len() > 5000 {
            lists += 1;
        }
        ensure!(lists < MOST, "the server never stopped reading");
        ensure!(lists == sent.load(SeqCst), "{lists} of {sent:?} were answered");
        Ok(())
    })
}

pub(crate) fn pipeline(pipe: &mut Pipe) -> Result<()> {
    const BLOCK: usize = 1000;
    const REPEATS: usize = 1_000_000 / WAVES / BLOCK;
    let (mut block, mut answers) = (String::new(), Vec::new());
    for id in 0..BLOCK {
        let request = work::quote(STATELESS, id);
        let answer = pipe.ask(&request)?;
        work::check_quote(id, &work::open(&answer)?.1)?;
        block += &(request + "\n");
        answers.push(answer);
    }
    let write = |input: &mut dyn Write| {
        Ok((0..REPEATS).try_for_each(|_| input.write_all(block.as_bytes()))?)
    };
    both_ways(pipe, write, |next| {
        let mut wrong = 0;
        for answer in answers.iter().cycle().take(REPEATS * BLOCK) {
            wrong += usize::from(next()? != *answer);
        }
        ensure!(wrong == 0, "{wrong} answers were wrong");
        Ok(())
    })
}

/// Calls that wait for the database and streams that wait for ever, each cancelled at once or a little later.
pub(crate) fn cancel(pipe: &mut Pipe) -> Result<()> {
    let listen = json!({ "notifications": { "toolsListChanged": true } });
    let cancel = |id| json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": id } });
    let mut block = String::new();
    for id in (100..1100).step_by(2) {
        let (call, stream) = (
            work::call(id, "find_rooms", json!({ "hours": 1 })),
            work::request(STATELESS, id + 1, "subscriptions/listen", listen.clone()),
        );
        block += &format!("{call}\n{stream}\n{}\n{}\n", cancel(id), cancel(id - 1));
    }
    block += &format!("{}\n", cancel(1099));
    let write = |input: &mut dyn Write| {
        (0..50).try_for_each(|_| input.write_all(block.as_bytes()))?;
        Ok(writeln!(input, "{}", work::call("last", "list_bookings", json!({})))?)
    };
    both_ways(pipe, write, |next| {
        let mut refused = 0;
        loop {
            let line = String::from_utf8(next()?)?;
            refused += usize::from(line.contains(r#""error""#));
            if line.contains(r#""id":"last""#) {
                ensure!(
                    refused == 0,
                    "{refused} were refused, so cancelled requests kept their places"
                );
                return Ok(());
            }
        }
    })
}

pub(crate) fn frames(pipe: &mut Pipe) -> Result<()> {
    for frame in crate::frames::all() {
        let answer = String::from_utf8(pipe.ask(&frame.text)?)?;
        ensure!(
            answer.contains(frame.answer) && answer.len() < 20_000,
            "no {:?} in {answer:.500}",
            frame.answer
        );
    }
    Ok(())
}
