//! The course as one learner has it, and what each command does with it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use xtask::{
    cargo,
    screen::{BOLD, PLAIN, line, wrapped},
};

use crate::{
    compiler::{self, Build},
    files,
    folder::Folder,
    grader,
    outline::{Exercise, Named, Outline},
    progress::Progress,
    report, tracks,
};

pub(crate) struct Course {
    pub(crate) outline: Outline,
    pub(crate) folder: Folder,
    pub(crate) progress: Progress,
    seed: Option<u32>,
}

impl Course {
    /// Makes the learner's folder, or brings it up to date.
    pub(crate) fn open(folder: Option<&Path>, seed: Option<u32>) -> Result<Self> {
        let outline = Outline::read(&cargo::root().join("course/outline.toml"))?;
        let folder = Folder::at(folder)?;
        for file in folder.update()? {
            report::kept(&folder.display(&file), &file);
        }
        let progress = Progress::in_folder(folder.records());
        Ok(Self { outline, folder, progress, seed })
    }

    /// The first of `exercises` that is not passed, from the one that was last graded on.
    pub(crate) fn next_of<'a>(&self, exercises: &[&'a Exercise]) -> Option<&'a Exercise> {
        let latest = self.progress.latest().unwrap_or_default();
        let start = exercises.iter().position(|exercise| exercise.name == latest).unwrap_or(0);
        let (before, from_start) = exercises.split_at(start);
        let mut in_order = from_start.iter().chain(before).copied();
        in_order.find(|exercise| !self.progress.has_passed(exercise))
    }

    pub(crate) fn all_exercises(&self) -> Vec<&Exercise> {
        self.outline.exercises.iter().collect()
    }

    pub(crate) fn named_or_current(&self, name: Option<&str>) -> Result<&Exercise> {
        let Some(name) = name else {
            let current = self.next_of(&self.all_exercises());
            return current.context("every exercise is passed, so name the one that you mean");
        };
        match self.outline.find(name)? {
            Named::Exercise(exercise) => Ok(exercise),
            Named::Track(track) => {
                let exercises = self.outline.exercises_of(&track.name);
                let names: Vec<&str> = exercises.iter().map(|each| each.name.as_str()).collect();
                bail!("`{name}` is a track. Name one of its exercises: {}", names.join(", "))
            }
        }
    }

    pub(crate) fn list(&self) {
        let all = self.all_exercises();
        let current = self.next_of(&all);
        for track in &self.outline.tracks {
            line(format!("{BOLD}{}{BOLD:#}: {}", track.name, track.title));
            for exercise in self.outline.exercises_of(&track.name) {
                let has_passed = self.progress.has_passed(exercise);
                report::list_entry(exercise, has_passed, current == Some(exercise));
            }
        }
        let passed = all.iter().filter(|exercise| self.progress.has_passed(exercise)).count();
        line(format!("\n{passed} of {} passed.", all.len()));
    }

    /// Grades up to the first failure, and returns whether there was none.
    pub(crate) fn check(&self, name: Option<&str>) -> Result<bool> {
        let exercises = match name.map(|name| self.outline.find(name)).transpose()? {
            None => self.all_exercises(),
            Some(Named::Track(track)) => self.outline.exercises_of(&track.name),
            Some(Named::Exercise(exercise)) => vec![exercise],
        };
        for exercise in &exercises {
            if !self.grade(exercise)? {
                return Ok(false);
            }
        }
        if exercises.len() > 1 {
            line(format!("\n{BOLD}All {} pass.{BOLD:#}", exercises.len()));
        }
        Ok(true)
    }

    /// Compiles and grades `exercise`, shows the verdict, and remembers it.
    pub(crate) fn grade(&self, exercise: &Exercise) -> Result<bool> {
        self.progress.set_latest(exercise)?;
        self.introduce(exercise);
        let build = compiler::build(self.folder.path(), exercise.program(), report::slow_build)?;

        let has_passed = match build {
            Build::Failed { errors } => {
                report::does_not_compile(exercise, &errors);
                false
            }
            Build::Compiled { program, warnings } => {
                report::diagnostics(&warnings);
                let seed = self.seed.unwrap_or_else(|| fastrand::u32(..100_000));
                let checks = async |trial: &mut _| tracks::check(&exercise.name, trial).await;
                let verdict = grader::grade(&program, seed, checks)?;
                report::verdict(exercise, &verdict, seed);
                verdict.failure.is_none()
            }
        };
        self.progress.set_passed(exercise, has_passed)?;
        Ok(has_passed)
    }

    fn introduce(&self, exercise: &Exercise) {
        let track = self.outline.exercises_of(&exercise.track);
        let number = track.iter().take_while(|other| **other != exercise).count() + 1;
        let place = format!("{} {number}/{}", exercise.track, track.len());
        line(format!("\n{BOLD}{place}: {}{BOLD:#}", exercise.title));
        line(self.folder.display(&exercise.file()));
    }

    pub(crate) fn show_solution(&self, exercise: &Exercise) -> Result<()> {
        let solution = cargo::root().join("course/solutions").join(exercise.file());
        line(files::read(&solution)?.trim_end());
        Ok(())
    }

    /// Puts `exercise` back as it is given, and returns whether it did. If that would lose work,
    /// `agrees` is asked first.
    pub(crate) fn reset(
        &self,
        exercise: &Exercise,
        agrees: impl FnOnce(&str) -> bool,
    ) -> Result<bool> {
        let file = exercise.file();
        let shown = self.folder.display(&file);
        let question = format!("Your changes to {shown} will be lost. Start it over?");
        if self.folder.has_changes(&file)? && !agrees(&question) {
            wrapped("", PLAIN, "Nothing was changed.");
            return Ok(false);
        }
        self.folder.reset(&file)?;
        self.progress.set_passed(exercise, false)?;
        line(format!("{shown} is as it was given."));
        Ok(true)
    }
}
