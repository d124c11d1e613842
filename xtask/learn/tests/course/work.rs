//! The commands around grading, none of which may cost a learner their work.

use std::{fs, process::Command};

use xtask::piped;

use crate::learner::{FIRST_TOOL, Learner, in_course};

const MY_WORK: &str = "// My work.\n";

/// As if the course had given `text` for `file`, before an update.
fn pretend_it_was_given_as(learner: &Learner, file: &str, text: &str) {
    learner.write(&format!(".course/given/{file}"), text);
    learner.write(file, text);
}

#[test]
fn an_update_replaces_a_file_that_is_untouched() {
    let learner = Learner::who_only_reads();
    pretend_it_was_given_as(&learner, FIRST_TOOL, "// An older version.\n");
    assert!(!learner.run(&["--list"]).text.contains("note:"));
    assert_eq!(learner.read(FIRST_TOOL), in_course("exercises", FIRST_TOOL));
}

#[test]
fn an_update_keeps_a_file_that_holds_work_and_says_so_once() {
    let learner = Learner::who_only_reads();
    pretend_it_was_given_as(&learner, FIRST_TOOL, "// An older version.\n");
    learner.write(FIRST_TOOL, MY_WORK);

    learner.run(&["--list"]).says("first_tool.rs has changed").says("is kept as it is");
    assert!(!learner.run(&["--list"]).text.contains("note:"));
    assert_eq!(learner.read(FIRST_TOOL), MY_WORK);
}

#[test]
fn work_is_kept_when_the_record_of_what_was_given_is_lost() {
    let learner = Learner::who_only_reads();
    fs::write(learner.path(FIRST_TOOL), b"// Caf\xe9, in Latin-1.").unwrap();
    fs::remove_dir_all(learner.path(".course/given")).unwrap();
    assert!(learner.run(&["--list"]).succeeded);
    assert_eq!(fs::read(learner.path(FIRST_TOOL)).unwrap(), b"// Caf\xe9, in Latin-1.");
}

#[test]
fn a_deleted_exercise_comes_back() {
    let learner = Learner::who_only_reads();
    fs::remove_file(learner.path(FIRST_TOOL)).unwrap();
    learner.run(&["--list"]);
    assert_eq!(learner.read(FIRST_TOOL), in_course("exercises", FIRST_TOOL));
}

#[test]
fn reset_loses_work_only_after_a_yes() {
    let learner = Learner::who_only_reads();
    learner.write(FIRST_TOOL, MY_WORK);
    learner.run(&["reset", "first_tool"]).assert_failed().says("`reset --yes`");
    for no in ["\n", "n\n", "yes please, wait, no\n"] {
        learner.run_and_type(&["reset", "first_tool"], no).assert_failed().says("will be lost");
    }
    assert_eq!(learner.read(FIRST_TOOL), MY_WORK);

    assert!(learner.run_and_type(&["reset", "first_tool"], "Y\n").succeeded);
    assert_eq!(learner.read(FIRST_TOOL), in_course("exercises", FIRST_TOOL));

    learner.write(FIRST_TOOL, MY_WORK);
    assert!(learner.run(&["reset", "first_tool", "--yes"]).succeeded);
    assert_eq!(learner.read(FIRST_TOOL), in_course("exercises", FIRST_TOOL));
}

#[test]
fn a_solution_is_shown_and_not_written() {
    let learner = Learner::who_only_reads();
    learner.write(FIRST_TOOL, MY_WORK);
    learner.run(&["solution", "first_tool"]).says("let count_letter = from_fn");
    assert_eq!(learner.read(FIRST_TOOL), MY_WORK);
}

#[test]
fn an_exercise_is_found_however_its_name_is_typed() {
    let learner = Learner::who_only_reads();
    for name in ["first_tool", "First-Tool", "course/work/tools/src/bin/first_tool.rs"] {
        learner.run(&["hint", name]).says("A hint for first_tool");
    }
    learner.run(&["hint", "course/work/reservo/src/quote.rs"]).says("A hint for get_quote");
    learner.run(&["hint"]).says("A hint for sort_pieces");

    learner.run(&["hint", "frist_tool"]).assert_failed().says("Is it `first_tool`?");
    learner.run(&["check", "zzz"]).assert_failed().says("`list` shows them");
    learner.run(&["hnit"]).assert_failed().says("Is it `hint`?");
    learner.run(&["reset", "tools"]).assert_failed().says("is a track").says("first_tool, schema");
}

#[test]
fn a_folder_that_holds_other_files_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("thesis.txt"), "").unwrap();
    let mut learn = Command::new(env!("CARGO_BIN_EXE_learn"));
    let finished = piped::run(learn.args(["--list", "--folder"]).arg(folder.path()), "").unwrap();
    assert!(!finished.succeeded && finished.stderr.contains("holds other files"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
