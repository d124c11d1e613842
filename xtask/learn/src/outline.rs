//! The tracks and their exercises, as `course/outline.toml` has them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::files;

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const MIN_SIMILARITY: f64 = 0.8;
/// They are typed where a name is, so a mistyped one is taken for a name.
const COMMANDS: [&str; 5] = ["check", "hint", "list", "reset", "solution"];

#[derive(Deserialize)]
pub(crate) struct Outline {
    #[serde(rename = "track")]
    pub(crate) tracks: Vec<Track>,
    #[serde(rename = "exercise")]
    pub(crate) exercises: Vec<Exercise>,
}

#[derive(Deserialize)]
pub(crate) struct Track {
    pub(crate) name: String,
    pub(crate) title: String,
    /// What to read once it is done.
    pub(crate) read_next: String,
}

#[derive(Deserialize, PartialEq)]
pub(crate) struct Exercise {
    pub(crate) track: String,
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) hint: String,
    /// What it has taught.
    pub(crate) takeaway: String,
    /// For a step of a larger program: that program, and the step's file in `src/`.
    step_of: Option<Step>,
}

#[derive(Deserialize, PartialEq)]
struct Step {
    program: String,
    file: String,
}

/// What a name on the command line stands for.
pub(crate) enum Named<'a> {
    Track(&'a Track),
    Exercise(&'a Exercise),
}

impl Exercise {
    /// The file to change, from the top of a folder of exercises.
    pub(crate) fn file(&self) -> PathBuf {
        let source = Path::new(&self.track).join("src");
        match &self.step_of {
            Some(step) => source.join(&step.file),
            None => source.join("bin").join(format!("{}.rs", self.name)),
        }
    }

    pub(crate) fn program(&self) -> &str {
        self.step_of.as_ref().map_or(&self.name, |step| &step.program)
    }
}

impl Outline {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        toml::from_str(&files::read(path)?).with_context(|| path.display().to_string())
    }

    pub(crate) fn exercises_of(&self, track: &str) -> Vec<&Exercise> {
        self.exercises.iter().filter(|exercise| exercise.track == track).collect()
    }

    /// `typed` may be in any letter case, have `-` for `_`, or be the path of an exercise's file.
    pub(crate) fn find(&self, typed: &str) -> Result<Named<'_>> {
        let stem = Path::new(typed).file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.to_lowercase().replace('-', "_");
        if let Some(track) = self.tracks.iter().find(|track| track.name == name) {
            return Ok(Named::Track(track));
        }
        for exercise in &self.exercises {
            if exercise.name == name || exercise.file().file_stem() == Some(name.as_ref()) {
                return Ok(Named::Exercise(exercise));
            }
        }
        let advice = match self.most_like(&name) {
            Some(similar) => format!("Is it `{similar}`?"),
            None => "`list` shows them".to_owned(),
        };
        bail!("there is no track or exercise `{typed}`. {advice}")
    }

    fn most_like(&self, name: &str) -> Option<&str> {
        let tracks = self.tracks.iter().map(|track| track.name.as_str());
        let exercises = self.exercises.iter().map(|exercise| exercise.name.as_str());
        let similarity = |other: &str| strsim::jaro_winkler(name, other);
        let names = tracks.chain(exercises).chain(COMMANDS);
        let best = names.max_by(|one, other| similarity(one).total_cmp(&similarity(other)));
        best.filter(|best| similarity(best) >= MIN_SIMILARITY)
    }
}
