//! The watcher: it grades an exercise whenever it is saved, and goes on to the next once it passes.
//!
//! It compares the few small files several times a second. The system's events would be no quicker,
//! and do not arrive through every shared folder or container.

use std::{
    collections::BTreeMap,
    fs,
    io::stdin,
    path::PathBuf,
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    thread,
    time::Duration,
};

use anyhow::Result;
use xtask::screen::{BOLD, DIM, PLAIN, line, wrapped};

use crate::{
    course::Course,
    files,
    outline::{Exercise, Named},
    report,
};

const POLL_INTERVAL: Duration = Duration::from_millis(150);

const WELCOME: &str = "Each exercise is one file, with its task at the top. Open it in your \
    editor. Whenever you save, a real host connects to it and says what it found.";
const COMMANDS: &str =
    "Save to be graded, or type: hint, solution, reset, skip, list, quit, or an exercise's name.";

/// Each source file in the learner's folder, and what it holds.
type Snapshot = BTreeMap<PathBuf, Vec<u8>>;

enum Event {
    Saved(Vec<PathBuf>),
    Typed(String),
}

struct Watcher<'a> {
    course: &'a Course,
    /// The whole course, or one track.
    exercises: Vec<&'a Exercise>,
    snapshot: Snapshot,
    typed: Receiver<String>,
}

/// `name` is a track to take, or an exercise to begin at.
pub(crate) fn run(course: &Course, name: Option<&str>) -> Result<()> {
    let named = name.map(|name| course.outline.find(name)).transpose()?;
    let exercises = match named {
        Some(Named::Track(track)) => course.outline.exercises_of(&track.name),
        _ => course.all_exercises(),
    };
    let mut current = match named {
        Some(Named::Exercise(exercise)) => Some(exercise),
        _ => course.next_of(&exercises),
    };

    wrapped("", PLAIN, WELCOME);
    let snapshot = take_snapshot(course);
    let mut watcher = Watcher { course, exercises, snapshot, typed: read_lines() };
    while let Some(exercise) = current {
        if course.grade(exercise)? {
            watcher.end_track_if_done(exercise);
            current = course.next_of(&watcher.exercises);
        } else {
            current = watcher.wait(exercise)?;
        }
    }
    say_what_is_left(course);
    Ok(())
}

impl<'a> Watcher<'a> {
    /// Waits for an exercise to need grading. None if the learner has quit.
    fn wait(&mut self, current: &'a Exercise) -> Result<Option<&'a Exercise>> {
        loop {
            line(format!("\n{DIM}{COMMANDS}{DIM:#}"));
            let command = match self.next_event() {
                Event::Saved(files) => return Ok(Some(self.saved_exercise(&files, current))),
                Event::Typed(text) => text.trim().to_lowercase(),
            };
            match command.as_str() {
                "" | "c" | "check" => return Ok(Some(current)),
                "h" | "hint" => report::hint(current),
                "solution" => self.course.show_solution(current)?,
                "r" | "reset" => {
                    let read_line = || self.typed.recv().ok();
                    self.course.reset(current, |question| report::confirm(question, read_line))?;
                }
                "skip" | "next" => return Ok(Some(self.after(current))),
                "l" | "list" => self.course.list(),
                "q" | "quit" | "exit" => return Ok(None),
                name => match self.course.named_or_current(Some(name)) {
                    Ok(exercise) => return Ok(Some(exercise)),
                    Err(error) => wrapped("error: ", PLAIN, &error.to_string()),
                },
            }
        }
    }

    fn next_event(&mut self) -> Event {
        loop {
            match self.typed.recv_timeout(POLL_INTERVAL) {
                Ok(text) => return Event::Typed(text),
                Err(RecvTimeoutError::Timeout) => {}
                // With no keyboard, there are still the files to watch.
                Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL_INTERVAL),
            }
            let changed = self.changed_files();
            if !changed.is_empty() {
                return Event::Saved(changed);
            }
        }
    }

    fn changed_files(&mut self) -> Vec<PathBuf> {
        let before = std::mem::replace(&mut self.snapshot, take_snapshot(self.course));
        let changed = self.snapshot.iter().filter(|(file, now)| before.get(*file) != Some(now));
        changed.map(|(file, _)| file.clone()).collect()
    }

    /// The learner may go back to an exercise, or ahead to one, just by saving it.
    fn saved_exercise(&self, files: &[PathBuf], current: &'a Exercise) -> &'a Exercise {
        let [file] = files else { return current };
        let mut all = self.course.outline.exercises.iter();
        all.find(|exercise| exercise.file() == *file).unwrap_or(current)
    }

    /// The next one that is not passed, or `current` if it is the only one.
    fn after(&self, current: &'a Exercise) -> &'a Exercise {
        let later = self.exercises.iter().skip_while(|exercise| **exercise != current).skip(1);
        let mut in_order = later.chain(&self.exercises).copied();
        in_order.find(|exercise| !self.course.progress.has_passed(exercise)).unwrap_or(current)
    }

    fn end_track_if_done(&self, passed: &Exercise) {
        let outline = &self.course.outline;
        let is_done = self.course.next_of(&outline.exercises_of(&passed.track)).is_none();
        let track = outline.tracks.iter().find(|track| track.name == passed.track);
        if is_done && let Some(track) = track {
            line(format!("\n{BOLD}The track {} is done.{BOLD:#}", track.name));
            wrapped("  ", PLAIN, &track.read_next);
        }
    }
}

fn say_what_is_left(course: &Course) {
    match course.next_of(&course.all_exercises()) {
        Some(next) => line(format!("\n`cargo xtask learn` goes on with {}.", next.name)),
        None => line(format!("\n{BOLD}You have passed the whole course.{BOLD:#}")),
    }
}

fn take_snapshot(course: &Course) -> Snapshot {
    let folder = course.folder.path();
    let mut snapshot = Snapshot::new();
    for file in files::sources_in(folder) {
        // A file is gone for a moment while some editors save it.
        if let Ok(bytes) = fs::read(folder.join(&file)) {
            snapshot.insert(file, bytes);
        }
    }
    snapshot
}

/// What the learner types, a line at a time.
fn read_lines() -> Receiver<String> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        for text in stdin().lines().map_while(Result::ok) {
            if sender.send(text).is_err() {
                return;
            }
        }
    });
    receiver
}
