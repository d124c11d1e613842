//! The skills of a server, and how they mount on it.

use std::{collections::BTreeMap, future::ready, path::PathBuf};

use mcp_resources::{NoArguments, ResourceInfo, Resources, Tree, file_contents, from_fn};
use mcp_runtime::{BuildError, Catalog, Mount, Primitive, Route};
use serde_json::json;

use crate::{
    EXTENSION, GetSkill, GetSkillResult, ListSkills, ReadDirectory,
    directories::Directories,
    entry::{Entry, describe_file},
    folder,
    uri::{file_name, uri_of},
};

/// The skills of a server.
#[derive(Debug)]
pub struct Skills {
    catalog: Catalog<Entry>,
    directories: Directories,
}

impl Skills {
    /// The skills in the folder `path`: each folder in it that has a `SKILL.md`. Their files join
    /// `resources`.
    pub fn from_folder(
        path: impl Into<PathBuf>,
        resources: &Resources,
    ) -> Result<Self, BuildError> {
        let files = folder::read_skills(&Tree::new(path))?;
        Self::from_files(files, resources)
    }

    /// The same from paths, such as `refunds/SKILL.md`, and their contents. A file of no skill is
    /// left out.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
        resources: &Resources,
    ) -> Result<Self, BuildError> {
        let mut files: BTreeMap<String, Vec<u8>> =
            files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        for path in files.keys() {
            check_path(path)?;
        }

        // The extension has no notification for a change of its list.
        let mut skills = Self { catalog: Catalog::new(None), directories: Directories::default() };
        let infos = skills.add_entries(&files)?;
        for (path, info) in infos {
            let bytes = files.remove(&path).unwrap_or_default();
            skills.add_resource(&path, info, bytes, resources)?;
        }
        Ok(skills)
    }

    /// Adds a skill for each `SKILL.md`, and returns how their files are listed as resources, by
    /// path.
    fn add_entries(
        &self,
        files: &BTreeMap<String, Vec<u8>>,
    ) -> Result<BTreeMap<String, ResourceInfo>, BuildError> {
        let mut infos = BTreeMap::new();
        for (manifest_path, manifest) in files {
            let Some(folder) = manifest_path.strip_suffix("/SKILL.md") else { continue };
            // A nested skill's files are also those of the skill around it.
            let prefix = format!("{folder}/");
            let inside =
                files.range(prefix.clone()..).take_while(|(path, _)| path.starts_with(&prefix));
            let mut skill_files = Vec::new();
            for (path, bytes) in inside {
                skill_files.push(describe_file(path, bytes));
                let info = ResourceInfo::new(uri_of(path), file_name(path));
                infos.entry(path.clone()).or_insert(info);
            }
            let entry = Entry::new(folder, manifest, skill_files)?;
            infos.insert(manifest_path.clone(), entry.manifest_info());
            self.catalog.insert(entry);
        }
        Ok(infos)
    }

    /// Serves one file of a skill as a resource, and lists it in its directory.
    fn add_resource(
        &mut self,
        path: &str,
        mut info: ResourceInfo,
        bytes: Vec<u8>,
        resources: &Resources,
    ) -> Result<(), BuildError> {
        let contents = file_contents(&info.uri, path, bytes);
        info.mime_type.clone_from(&contents.mime_type);
        self.directories.add(path, info.clone());
        let read = move |_: NoArguments, _| ready(Ok(contents.clone()));
        resources.insert_found(from_fn(info, read))?;
        Ok(())
    }
}

impl Primitive for Skills {
    fn mount(self, mount: &mut Mount) {
        let Self { catalog, directories } = self;
        mount.extension(EXTENSION, json!({ "directoryRead": true }));
        mount.require_capability("resources", "skills are read as resources");
        catalog.mount(ListSkills, mount);
        mount.route(Route::new(GetSkill, move |params, cx| {
            let entry = catalog.find(&params.uri, cx.caller().identity());
            ready(entry.map(|entry| GetSkillResult { skill: entry.skill.clone() }))
        }));
        mount.route(Route::new(ReadDirectory, move |params, _| ready(directories.read(params))));
    }
}

fn check_path(path: &str) -> Result<(), BuildError> {
    let has_odd_part = path.split('/').any(|part| ["", ".", ".."].contains(&part));
    if path == "SKILL.md" || has_odd_part {
        return Err(BuildError::new(format!(
            "`{path}` is not a path inside a skill's folder, such as `refunds/SKILL.md`"
        )));
    }
    Ok(())
}
