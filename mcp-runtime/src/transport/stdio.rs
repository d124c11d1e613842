//! The process's own stdin and stdout as a connection.

use std::io;

use tokio::io::{AsyncRead, AsyncWrite};

use crate::{Identity, Server, log};

type Input = Box<dyn AsyncRead + Send + Unpin>;
type Output = Box<dyn AsyncWrite + Send + Unpin>;

impl Server {
    /// Serves the host that started this process, until it closes stdin and every request is answered.
    ///
    /// On Unix the protocol takes stdout for itself, and a stray `println!` lands on stderr. Unless the
    /// program has set up `tracing` itself, its events go to stderr too: warnings and errors, or what
    /// `RUST_LOG` asks for.
    pub async fn serve_stdio(&self) -> io::Result<()> {
        self.serve_stdio_as(Identity::default()).await
    }

    /// Like [`serve_stdio`](Self::serve_stdio), for a caller who is `identity`.
    pub async fn serve_stdio_as(&self, identity: Identity) -> io::Result<()> {
        log::log_to_stderr();
        let (input, output, _restore) = platform::take()?;
        let served = self.serve(identity, input, output).await;
        log::flush();
        served
    }
}

/// tokio's `stdin()` and `stdout()` pass every read and write through a thread pool. Pipes and sockets,
/// which is what hosts hand over, can be polled directly; files and terminals cannot.
#[cfg(unix)]
mod platform {
    use std::{
        fs::File,
        io::{self, Write},
        os::fd::{AsFd, OwnedFd},
    };

    use rustix::fs::{FileType, OFlags, fcntl_getfl, fcntl_setfl, fstat};
    use tokio::net::{UnixStream, unix::pipe};

    use super::{Input, Output};

    /// Puts back the streams' blocking mode, which other processes may share.
    pub(super) struct Restore([(OwnedFd, OFlags); 2]);

    impl Drop for Restore {
        fn drop(&mut self) {
            for (fd, flags) in &self.0 {
                let _ = fcntl_setfl(fd, *flags);
            }
        }
    }

    pub(super) fn take() -> io::Result<(Input, Output, Restore)> {
        let stdin = io::stdin().as_fd().try_clone_to_owned()?;
        let stdout = io::stdout().as_fd().try_clone_to_owned()?;
        let saved = |fd: &OwnedFd| io::Result::Ok((fd.try_clone()?, fcntl_getfl(fd)?));
        let restore = Restore([saved(&stdin)?, saved(&stdout)?]);

        // From here on nothing else in this process, nor a child of it, can read or write the protocol.
        rustix::stdio::dup2_stdout(io::stderr())?;
        io::stdout().flush()?;
        if let Ok(nothing) = File::open("/dev/null") {
            rustix::stdio::dup2_stdin(nothing)?;
        }

        let input: Input = match kind(&stdin)? {
            FileType::Fifo => Box::new(pipe::Receiver::from_owned_fd(stdin)?),
            FileType::Socket => Box::new(socket(stdin)?),
            _ => Box::new(through_a_thread(stdin)?),
        };
        let output: Output = match kind(&stdout)? {
            FileType::Fifo => Box::new(pipe::Sender::from_owned_fd(stdout)?),
            FileType::Socket => Box::new(socket(stdout)?),
            _ => Box::new(tokio::fs::File::from_std(stdout.into())),
        };
        Ok((input, output, restore))
    }

    /// A stream that stderr shares, as after `2>&1`, must go on blocking, so it counts as a file.
    fn kind(fd: &OwnedFd) -> io::Result<FileType> {
        let (stream, stderr) = (fstat(fd)?, fstat(io::stderr())?);
        let shared = (stream.st_dev, stream.st_ino) == (stderr.st_dev, stderr.st_ino);
        Ok(if shared { FileType::RegularFile } else { FileType::from_raw_mode(stream.st_mode) })
    }

    fn socket(fd: OwnedFd) -> io::Result<UnixStream> {
        let socket = std::os::unix::net::UnixStream::from(fd);
        socket.set_nonblocking(true)?;
        UnixStream::from_std(socket)
    }

    /// A thread of its own, since one of tokio's that waits on a terminal would keep the program from ending.
    fn through_a_thread(fd: OwnedFd) -> io::Result<pipe::Receiver> {
        let (reader, mut writer) = io::pipe()?;
        std::thread::Builder::new().spawn(move || io::copy(&mut File::from(fd), &mut writer))?;
        pipe::Receiver::from_owned_fd(reader.into())
    }
}

#[cfg(not(unix))]
mod platform {
    use super::{Input, Output};

    pub(super) fn take() -> std::io::Result<(Input, Output, ())> {
        Ok((Box::new(tokio::io::stdin()), Box::new(tokio::io::stdout()), ()))
    }
}
