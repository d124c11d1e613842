#![doc = include_str!("../README.md")]

mod directories;
mod entry;
mod folder;
#[cfg(feature = "host")]
pub mod host;
mod registry;
mod uri;
mod wire;

pub use registry::Skills;
pub use wire::{
    DirectoryParams, EXTENSION, Files, GetSkill, GetSkillResult, ListSkills, ListSkillsResult,
    ReadDirectory, Skill, SkillFile,
};
