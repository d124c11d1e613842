//! Each exercise fails as given and passes once solved, and the grader is not easily fooled.

use std::collections::BTreeSet;

use serde::Deserialize;
use walkdir::WalkDir;
use xtask::cargo::root;

use crate::learner::{Learner, in_course};

#[derive(Deserialize)]
struct Outline {
    exercise: Vec<Exercise>,
}

#[derive(Deserialize)]
struct Exercise {
    track: String,
    name: String,
    step_of: Option<Step>,
    /// Words of the verdict on it as it is given.
    fails: String,
}

#[derive(Deserialize)]
struct Step {
    file: String,
}

impl Exercise {
    fn file(&self) -> String {
        match &self.step_of {
            Some(step) => format!("{}/src/{}", self.track, step.file),
            None => format!("{}/src/bin/{}.rs", self.track, self.name),
        }
    }
}

fn exercises() -> Vec<Exercise> {
    toml::from_str::<Outline>(&in_course("", "outline.toml")).unwrap().exercise
}

fn files_in(folder: &str) -> BTreeSet<String> {
    let folder = root().join("course").join(folder);
    let paths = WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path());
    let files = paths.filter(|path| path.is_file());
    let name = |path: &std::path::Path| path.to_str().unwrap().replace('\\', "/");
    files.map(|path| name(path.strip_prefix(&folder).unwrap())).collect()
}

#[test]
fn each_exercise_fails_as_given_for_its_stated_reason_and_its_solution_passes() {
    let learner = Learner::who_compiles();
    let exercises = exercises();
    for exercise in &exercises {
        learner.run(&["check", &exercise.name]).assert_failed().says(&exercise.fails);

        learner.copy("solutions", &exercise.file());
        let solved = learner.run(&["check", &exercise.name]);
        solved.assert_passed();
        assert!(!solved.text.contains("warning"), "{}", solved.text);
    }
    learner.run(&["--list"]).says(&format!("{0} of {0} passed.", exercises.len()));
}

#[test]
fn in_each_track_an_answer_that_hard_codes_the_example_is_rejected() {
    let learner = Learner::who_compiles();
    // The steps of the last track need the first.
    learner.copy("solutions", "reservo/src/main.rs");

    // The track, the exercise, and what its answer says whatever it is asked.
    let answers = [
        ("deciders", "pr_description", "It closes T-7."),
        ("tools", "first_tool", r#"Came "3""#),
        ("resources", "template", r#"Came "7 14 21"#),
        ("prompts", "arguments", r#"Came "Translate into French: good morning""#),
        ("host", "three_seats", "days in Lima."),
        ("fourth", "new_method", r#"Came {"text":"**hi**"}"#),
        ("reservo", "get_quote", ":6000}"),
    ];
    let exercises = exercises();
    for (track, name, constant) in answers {
        let exercise = exercises.iter().find(|each| each.track == track && each.name == name);
        learner.copy("hard-coded", &exercise.unwrap().file());
        learner.run(&["check", name]).assert_failed().says("Expected").says(constant);
    }
    let tracks: BTreeSet<&str> = exercises.iter().map(|each| each.track.as_str()).collect();
    assert_eq!(tracks, answers.iter().map(|(track, ..)| *track).collect());
}

#[test]
fn an_answer_that_is_nearly_right_is_told_what_it_lacks() {
    let learner = Learner::who_compiles();

    let asking = r#"    cx.confirm("sure""#;
    let acting_first = format!("    notes.lock()?.clear();\n{asking}");
    learner.solve_with("tools/src/bin/confirm.rs", asking, &acting_first);
    learner.run(&["check", "confirm"]).assert_failed().says("before a question runs anyway");

    // The stateless era has one code for both, so only the older one can tell.
    learner.solve_with(
        "resources/src/bin/not_found.rs",
        "Error::not_found(\"",
        "Error::invalid_argument(\"",
    );
    learner.run(&["check", "not_found"]).assert_failed().says("revision 2025-11-25").says("-32002");

    let one_room = r#"resources.updated(&format!("house://temperature/{room}"));"#;
    let every_room = format!("for room in readings.lock().unwrap().keys() {{ {one_room} }}");
    learner.solve_with("resources/src/bin/subscription.rs", one_room, &every_room);
    learner.run(&["check", "subscription"]).assert_failed().says("of no other room");

    learner.solve_with("host/src/bin/approval.rs", "hint == Some(true)", "hint != Some(false)");
    learner.run(&["check", "approval"]).assert_failed().says("A tool that says nothing may do");

    let crammed = r#"assistant(format!("For {EXAMPLE_TASK}, {EXAMPLE_NAME}"))"#;
    learner.solve_with("prompts/src/bin/roles.rs", "assistant(EXAMPLE_NAME)", crammed);
    learner.run(&["check", "roles"]).assert_failed().says("nothing of the other two");

    learner.run(&["check", "policies"]).assert_failed().says("builds on the first, `compose`");
    learner.copy("solutions", "reservo/src/main.rs");
    learner.solve_with("reservo/src/policies.rs", r"% back\n", "% back. ");
    learner.run(&["check", "policies"]).assert_failed().says("a line of its own");
}

#[test]
fn the_outline_has_every_exercise_and_each_has_a_solution() {
    let listed: BTreeSet<String> = exercises().iter().map(Exercise::file).collect();
    assert!(listed.len() >= 24);
    assert_eq!(files_in("solutions"), listed);

    let has_a_task = |file: &String| in_course("exercises", file).contains("// TODO");
    let with_tasks: BTreeSet<String> =
        files_in("exercises").into_iter().filter(has_a_task).collect();
    assert_eq!(with_tasks, listed);
}

#[test]
fn the_track_of_a_primitive_depends_on_no_other_crate_of_ours() {
    for primitive in ["tools", "resources", "prompts"] {
        let manifest = in_course("exercises", &format!("{primitive}/Cargo.toml"));
        let ours: Vec<&str> = manifest.lines().filter(|line| line.starts_with("mcp-")).collect();
        assert_eq!(ours, [format!("mcp-{primitive}.workspace = true")]);
    }
}
