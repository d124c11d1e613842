//! A server as a child process, and what the system says it has used. Measuring needs Linux.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result};

/// It is killed when this is dropped.
#[derive(Debug)]
pub struct Process(pub(crate) Child);

impl Process {
    /// Starts `command`, with pipes for its input and output.
    pub fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        child.map(Self).with_context(|| format!("cannot start {:?}", command.get_program()))
    }

    /// Starts an HTTP server, whose first line of output is its URL.
    pub fn listen(command: &mut Command) -> Result<(Self, SocketAddr)> {
        let (mut server, mut url) = (Self::start(command)?, String::new());
        BufReader::new(server.0.stdout.as_mut().context("no stdout")?).read_line(&mut url)?;
        let address =
            url.split('/').nth(2).with_context(|| format!("{command:?} printed no URL"))?;
        Ok((server, address.parse()?))
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// The time that all its threads have spent on a CPU, in the kernel too.
    pub fn cpu(&self) -> Result<Duration> {
        #[cfg(target_os = "linux")]
        return Ok(nix::time::clock_getcpuclockid(nix::unistd::Pid::from_raw(
            self.id().try_into()?,
        ))?
        .now()?
        .into());
        #[cfg(not(target_os = "linux"))]
        anyhow::bail!("measuring needs Linux")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have exited by itself.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The most memory that the process `id` has had resident, in MB.
pub fn peak_mb(id: u32) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).context("the server is gone")?;
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(peak.context("the server has exited")?.parse::<f64>()? * 1024.0 / 1e6)
}
