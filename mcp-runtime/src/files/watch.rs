//! Seeing a file or a folder change.
//!
//! Editors save by writing a new file and renaming it over the old one, which ends a watch on the file itself.
//! So the folder around it is watched too, and the watches are set again after every change.

use std::{
    io,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use notify::{Config, Event, RecommendedWatcher, RecursiveMode, Watcher as _};

/// A save is several events. They are over when there has been none for this long.
const QUIET: Duration = Duration::from_millis(40);
/// A folder that never goes quiet is looked at all the same.
const MOST_DELAY: Duration = Duration::from_secs(1);
/// How often to look where the system cannot watch, as when its watches are used up.
const POLL: Duration = Duration::from_secs(2);

/// Calls a function whenever a file or a folder may have changed, until this is dropped.
#[derive(Debug)]
#[must_use = "watching stops when this is dropped"]
pub struct Watcher(Sender<Signal>);

enum Signal {
    Event(notify::Result<Event>),
    Stop,
}

impl Watcher {
    /// Watches `path`, which need not exist yet, and all that is in it.
    ///
    /// `look` runs on a thread of its own: once as soon as the watch is set, and then after each change.
    pub fn new(path: &Path, look: impl FnMut() + Send + 'static) -> io::Result<Self> {
        let (path, (sender, signals)) = (std::path::absolute(path)?, mpsc::channel());
        let events = sender.clone();
        std::thread::Builder::new()
            .name("watcher".to_owned())
            .spawn(move || run(&path, &events, &signals, look))?;
        Ok(Self(sender))
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Stop);
    }
}

fn run(path: &Path, events: &Sender<Signal>, signals: &Receiver<Signal>, mut look: impl FnMut()) {
    loop {
        // If it is a link, both the link and what it leads to can change.
        let targets: Vec<PathBuf> =
            [path.to_owned()].into_iter().chain(path.canonicalize()).collect();
        let watching = watch(&targets, events.clone());
        look();

        let mut changed: Option<Instant> = None;
        while changed.is_none_or(|since| since.elapsed() < MOST_DELAY) {
            let patience = if changed.is_some() {
                QUIET
            } else if watching.is_ok() {
                Duration::MAX
            } else {
                POLL
            };
            match signals.recv_timeout(patience) {
                Ok(Signal::Stop) => return,
                Ok(Signal::Event(Ok(event)))
                    if !event.need_rescan() && !concerns(&event, &targets) => {}
                Ok(Signal::Event(_)) => changed = changed.or(Some(Instant::now())),
                Err(_) => break,
            }
        }
    }
}

fn watch(targets: &[PathBuf], events: Sender<Signal>) -> notify::Result<RecommendedWatcher> {
    // Reading a file is an event too, and would set off the next look.
    let forward = move |event: notify::Result<Event>| {
        if !event.as_ref().is_ok_and(|event| event.kind.is_access()) {
            let _ = events.send(Signal::Event(event));
        }
    };
    let mut watcher =
        RecommendedWatcher::new(forward, Config::default().with_follow_symlinks(false))?;
    // A link on the way there can be swapped, as `current` is when a new version is deployed.
    let links =
        targets.iter().flat_map(|target| target.ancestors().skip(1)).filter(|it| it.is_symlink());
    for parent in targets.iter().map(PathBuf::as_path).chain(links).filter_map(Path::parent) {
        watcher.watch(parent, RecursiveMode::NonRecursive)?;
    }
    if let Some(folder) = targets.last().filter(|target| target.is_dir()) {
        watcher.watch(folder, RecursiveMode::Recursive)?;
    }
    Ok(watcher)
}

fn concerns(event: &Event, targets: &[PathBuf]) -> bool {
    let is_inside = |path: &PathBuf| {
        targets.iter().any(|target| path.starts_with(target) || target.starts_with(path))
    };
    event.paths.iter().any(is_inside)
}
