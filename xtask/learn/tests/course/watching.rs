//! The watcher, from one save to the next.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Child, Stdio},
    sync::mpsc::{Receiver, channel},
    thread,
    time::Duration,
};

use crate::learner::{FIRST_TOOL, Learner, in_course};

/// Only a test that fails waits this long. It allows for compiling the libraries.
const TIMEOUT: Duration = Duration::from_secs(900);
const PROMPT: &str = "Save to be graded";

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(learner: &Learner, arguments: &[&str]) -> Self {
        let mut command = learner.command();
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// Checks what it prints before it next waits.
    #[track_caller]
    fn says(&self, all_words: &[&str]) {
        let mut printed = String::new();
        while !printed.contains(PROMPT) {
            let line = self.lines.recv_timeout(TIMEOUT);
            printed += &line.unwrap_or_else(|error| panic!("{error}, after: {printed}"));
        }
        for words in all_words {
            assert!(printed.contains(words), "no {words:?} in: {printed}");
        }
    }

    fn types(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// As editors do, so that the file is never seen half-written.
fn save(learner: &Learner, file: &str, text: &str) {
    learner.write("draft", text);
    fs::rename(learner.path("draft"), learner.path(file)).unwrap();
}

#[test]
fn it_grades_each_save_outlasts_a_bad_one_and_remembers_where_it_was() {
    let learner = Learner::who_compiles();
    let mut watcher = Watcher::start(&learner, &["tools"]);
    watcher.says(&["tools 1/7", "first_tool.rs", "Not yet"]);

    save(&learner, FIRST_TOOL, "fn main() {");
    watcher.says(&["does not compile"]);
    save(&learner, FIRST_TOOL, r#"fn main() { panic!("at once") }"#);
    watcher.says(&["a panic at"]);
    watcher.types("hint");
    watcher.says(&["A hint for first_tool"]);
    watcher.types("reset\nno");
    watcher.says(&["Nothing was changed"]);

    save(&learner, FIRST_TOOL, &in_course("solutions", FIRST_TOOL));
    watcher.says(&["Passed: first_tool", "tools 2/7", "Not yet: schema"]);
    watcher.types("skip");
    watcher.says(&["Not yet: failures"]);
    watcher.types("quit");
    assert!(watcher.child.wait().unwrap().success());

    learner.run(&["--list"]).says("passed first_tool").says("next failures").says("1 of");
    Watcher::start(&learner, &[]).says(&["Not yet: failures"]);
}

#[test]
fn with_no_keyboard_it_still_watches_and_follows_the_learner_to_another_exercise() {
    let learner = Learner::who_compiles();
    let mut watcher = Watcher::start(&learner, &[]);
    drop(watcher.child.stdin.take());
    watcher.says(&["Not yet: sort_pieces"]);

    save(&learner, FIRST_TOOL, "fn main() {");
    watcher.says(&["first_tool does not compile"]);
}

#[test]
fn a_track_ends_by_itself_and_an_answer_that_breaks_is_no_longer_passed() {
    let learner = Learner::who_compiles();
    for name in ["advertise", "new_method", "notification"] {
        learner.copy("solutions", &format!("fourth/src/bin/{name}.rs"));
    }
    learner.run(&["fourth"]).assert_passed().says("The track fourth is done.");

    learner.copy("exercises", "fourth/src/bin/new_method.rs");
    let run = learner.run(&["check", "fourth"]);
    run.assert_failed().says("Passed: advertise").says("Not yet: new_method");
    learner.run(&["--list"]).says("next new_method").says("2 of");
}
