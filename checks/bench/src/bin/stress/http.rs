//! One wave of each abuse over HTTP.

use std::{net::SocketAddr, time::Duration};

use anyhow::{Result, ensure};
use bench::{
    web::{Connection, mirrored, post},
    work::{self, STATELESS},
};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt},
    runtime::{Builder, Runtime},
    time::{sleep, timeout},
};

use crate::WAVES;

#[derive(Clone)]
pub(crate) struct Target {
    pub(crate) address: SocketAddr,
    pub(crate) tokens: Vec<String>,
}

impl Target {
    /// The header of the abuser whose turn it is, or with none, of the well-behaved member.
    fn signed(&self, turn: Option<usize>) -> String {
        let member = turn.map_or(0, |turn| 1 + turn % (self.tokens.len() - 1));
        format!("Authorization: Bearer {}\r\n", self.tokens[member])
    }

    fn post(&self, turn: Option<usize>, method: &str, params: Value) -> String {
        let headers =
            self.signed(turn) + &mirrored(method, params["name"].as_str().unwrap_or_default());
        post(&headers, &work::request(STATELESS, 1, method, params))
    }

    fn quote(&self, turn: Option<usize>, id: usize) -> String {
        post(
            &(self.signed(turn) + &mirrored("tools/call", "get_quote")),
            &work::quote(STATELESS, id),
        )
    }

    /// A new connection on which `text` has been sent.
    async fn send(&self, text: &str) -> Result<Connection> {
        let mut connection = Connection::open(self.address).await?;
        connection.send(text).await.map(|()| connection)
    }
}

pub(crate) fn runtime() -> Result<Runtime> {
    Ok(Builder::new_current_thread().enable_all().build()?)
}

/// What a well-behaved client does, on a new connection: a quote, and a call that needs the database.
pub(crate) async fn work(target: &Target) -> Result<()> {
    let mut connection = target.send(&target.quote(None, 7)).await?;
    work::check_quote(7, &work::open(&connection.receive().await?.1)?.1)?;
    let list = target.post(None, "tools/call", json!({ "name": "list_bookings" }));
    let (_, listed) = work::open(&connection.ask(&list).await?.1)?;
    ensure!(listed["structuredContent"]["bookings"].is_array(), "{listed}");
    Ok(())
}

/// Half of 40 connections ask for 50 MB each. The others have no token, and send bodies that nobody reads.
pub(crate) async fn never_read(target: &Target) -> Result<()> {
    let preflight = "OPTIONS /mcp HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n0\r\n\r\n";
    let mut deaf = Vec::new();
    for turn in 0..40 {
        let requests = match turn % 2 {
            0 => target.post(Some(turn), "tools/list", json!({})).repeat(5000),
            _ => preflight.repeat(300_000),
        };
        let mut connection = target.send("").await?;
        deaf.push(tokio::spawn(async move {
            // The server stops reading, or hangs up.
            let _ = timeout(Duration::from_secs(2), connection.send(&requests)).await;
            connection
        }));
    }
    sleep(Duration::from_secs(2)).await;
    for connection in deaf {
        connection.await?;
    }
    Ok(())
}

pub(crate) async fn pipeline(target: &Target) -> Result<()> {
    const BLOCK: usize = 100;
    let (mut connection, block): (_, String) =
        (target.send("").await?, (0..BLOCK).map(|id| target.quote(Some(0), id)).collect());
    for _ in 0..100_000 / WAVES / BLOCK {
        connection.send(&block).await?;
        for id in 0..BLOCK {
            work::check_quote(id, &work::open(&connection.receive().await?.1)?.1)?;
        }
    }
    Ok(())
}

/// Hanging up is how a stateless request is cancelled.
pub(crate) async fn hang_up(target: &Target) -> Result<()> {
    let find = json!({ "name": "find_rooms", "arguments": { "hours": 1 } });
    for _ in 0..10 {
        let mut callers = Vec::new();
        for turn in 0..250 {
            callers.push(target.send(&target.post(Some(turn), "tools/call", find.clone())).await?);
        }
        callers[0].receive().await?;
    }
    Ok(())
}

pub(crate) async fn abandon_sessions(target: &Target) -> Result<()> {
    let mut connection = target.send("").await?;
    for turn in 0..10_000 / WAVES {
        let (status, _) =
            connection.ask(&post(&target.signed(Some(turn)), &work::initialize())).await?;
        ensure!(status == 200, "a session was refused with {status}");
    }
    Ok(())
}

/// All of them must hear of a booking.
pub(crate) async fn open_streams(target: &Target) -> Result<()> {
    let day = jiff::tz::TimeZone::UTC
        .to_datetime(jiff::Timestamp::now())
        .date()
        .tomorrow()?
        .tomorrow()?;
    let listen = json!({ "notifications": { "resourceSubscriptions": [format!("reservo://schedule/{day}")] } });
    let mut streams = Vec::new();
    for turn in 0..1000 {
        let mut stream =
            target.send(&target.post(Some(turn), "subscriptions/listen", listen.clone())).await?;
        ensure!(stream.receive().await?.0 == 200, "stream {turn} was refused");
        streams.push(stream);
    }
    let call = async |tool: &str, arguments: Value| {
        let request =
            target.post(Some(0), "tools/call", json!({ "name": tool, "arguments": arguments }));
        anyhow::Ok(
            work::open(&target.send(&request).await?.receive().await?.1)?.1["structuredContent"]
                .take(),
        )
    };
    let booked =
        call("book_room", json!({ "room": "Focus", "start": format!("{day}T19:00"), "hours": 1 }))
            .await?;
    for stream in &mut streams {
        let mut line = String::new();
        while !line.contains("notifications/resources/updated") {
            ensure!(stream.0.read_line(&mut line).await? > 0, "a stream ended");
        }
    }
    call(
        "cancel_booking",
        json!({ "booking_id": booked["bookings"][0]["booking_id"], "accept_fee": true }),
    )
    .await?;
    // Each is closed in an orderly way, so that its place is free before the next wave.
    for mut stream in streams {
        stream.0.shutdown().await?;
        tokio::io::copy(&mut stream.0, &mut tokio::io::sink()).await?;
    }
    Ok(())
}

/// 1,000 bodies come a byte at a time, and 20 stop just short of 16 MB.
pub(crate) async fn trickle(target: &Target) -> Result<()> {
    let mut slow = Vec::new();
    for turn in 0..1020 {
        let request = post(
            &target.signed(Some(turn)),
            &" ".repeat(if turn < 20 { 16_000_000 } else { 1000 }),
        );
        let mut connection = target.send("").await?;
        // Past the budget for large bodies, the server hangs up.
        let _ = connection.send(&request[..request.len() - 1000]).await;
        slow.push(connection);
    }
    for _ in 0..10 {
        for connection in &mut slow {
            let _ = connection.send(" ").await;
        }
        sleep(Duration::from_millis(100)).await;
    }
    let mut refused = 0;
    for large in &mut slow[..20] {
        refused += usize::from(timeout(Duration::from_millis(1), large.receive()).await.is_ok());
    }
    ensure!(refused >= 12, "only {refused} of 20 large bodies were refused, with room for 8");
    Ok(())
}

/// With no token, and headers that never end.
pub(crate) async fn crowd(target: &Target) -> Result<()> {
    let mut crowd = Vec::new();
    for turn in 0..9000 {
        crowd.push(target.send("POST /mcp HTTP/1.1\r\nHost: 127.").await?);
        // No faster than the server accepts them: past the system's queue, anyone's attempt waits a second.
        if turn % 100 == 0 {
            target.send("GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n").await?.receive().await?;
        }
    }
    Ok(())
}

pub(crate) async fn frames(target: &Target) -> Result<()> {
    for frame in crate::frames::all() {
        let request =
            post(&(target.signed(Some(0)) + &mirrored(frame.method, &frame.name)), &frame.text);
        let answer = String::from_utf8(target.send(&request).await?.receive().await?.1)?;
        ensure!(answer.contains(frame.answer), "no {:?} in {answer:.500}", frame.answer);
    }
    let long = post(&format!("X-Long: {}\r\n", "h".repeat(64 << 10)), "");
    ensure!(target.send(&long).await?.receive().await?.0 == 431, "long headers were taken");
    Ok(())
}
