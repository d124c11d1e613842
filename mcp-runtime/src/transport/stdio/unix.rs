//! Taking stdin and stdout over on Unix.
//!
//! tokio's `stdin()` and `stdout()` pass every read and write through a thread pool. Pipes and sockets,
//! which is what hosts hand over, can be polled directly; files and terminals cannot.

use std::{
    fs::File,
    io::{self, Write},
    os::fd::{AsFd, OwnedFd},
};

use rustix::fs::{FileType, OFlags, fcntl_getfl, fcntl_setfl, fstat};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{UnixStream, unix::pipe},
};

type Input = Box<dyn AsyncRead + Send + Unpin>;
type Output = Box<dyn AsyncWrite + Send + Unpin>;

pub(super) struct Stdio {
    pub(super) input: Input,
    pub(super) output: Output,
    pub(super) _restore_on_drop: [SavedFlags; 2],
}

/// A stream's blocking mode, which other processes may share. Dropping this puts it back.
pub(super) struct SavedFlags {
    fd: OwnedFd,
    flags: OFlags,
}

impl SavedFlags {
    fn of(fd: &OwnedFd) -> io::Result<Self> {
        Ok(Self { fd: fd.try_clone()?, flags: fcntl_getfl(fd)? })
    }
}

impl Drop for SavedFlags {
    fn drop(&mut self) {
        let _ = fcntl_setfl(&self.fd, self.flags);
    }
}

pub(super) fn take_stdio() -> io::Result<Stdio> {
    let stdin = io::stdin().as_fd().try_clone_to_owned()?;
    let stdout = io::stdout().as_fd().try_clone_to_owned()?;
    let saved_flags = [SavedFlags::of(&stdin)?, SavedFlags::of(&stdout)?];

    // From here on nothing else in this process, nor a child of it, can read or write the protocol.
    rustix::stdio::dup2_stdout(io::stderr())?;
    io::stdout().flush()?;
    if let Ok(nothing) = File::open("/dev/null") {
        rustix::stdio::dup2_stdin(nothing)?;
    }

    let input: Input = match file_type(&stdin)? {
        FileType::Fifo => Box::new(pipe::Receiver::from_owned_fd(stdin)?),
        FileType::Socket => Box::new(socket(stdin)?),
        _ => Box::new(read_on_a_thread(stdin)?),
    };
    let output: Output = match file_type(&stdout)? {
        FileType::Fifo => Box::new(pipe::Sender::from_owned_fd(stdout)?),
        FileType::Socket => Box::new(socket(stdout)?),
        _ => Box::new(tokio::fs::File::from_std(stdout.into())),
    };
    Ok(Stdio { input, output, _restore_on_drop: saved_flags })
}

/// A stream that stderr shares, as after `2>&1`, must go on blocking, so it counts as a file.
fn file_type(fd: &OwnedFd) -> io::Result<FileType> {
    let stream = fstat(fd)?;
    let stderr = fstat(io::stderr())?;
    if stream.st_dev == stderr.st_dev && stream.st_ino == stderr.st_ino {
        return Ok(FileType::RegularFile);
    }
    Ok(FileType::from_raw_mode(stream.st_mode))
}

fn socket(fd: OwnedFd) -> io::Result<UnixStream> {
    let socket = std::os::unix::net::UnixStream::from(fd);
    socket.set_nonblocking(true)?;
    UnixStream::from_std(socket)
}

/// A thread of its own, since one of tokio's that waits on a terminal would keep the program from ending.
fn read_on_a_thread(fd: OwnedFd) -> io::Result<pipe::Receiver> {
    let (reader, mut writer) = io::pipe()?;
    std::thread::Builder::new().spawn(move || io::copy(&mut File::from(fd), &mut writer))?;
    pipe::Receiver::from_owned_fd(reader.into())
}
