//! The skills of a server, and how they mount on it.

use std::{
    collections::{BTreeMap, btree_map},
    future::ready,
    path::PathBuf,
};

use mcp_resources::{NoArguments, ResourceInfo, Resources, Tree, file_contents, from_fn};
use mcp_runtime::{BuildError, Catalog, Mount, Primitive, Route};
use serde_json::json;

use crate::{
    EXTENSION, GetSkill, GetSkillResult, ListSkills, ReadDirectory,
    directories::Directories,
    entry::{self, Entry},
};

/// The skills of a server.
#[derive(Debug)]
pub struct Skills {
    catalog: Catalog<Entry>,
    directories: Directories,
}

impl Skills {
    /// The skills in the folder `path`: each folder in it that has a `SKILL.md`. Their files join `resources`.
    pub fn from_folder(
        path: impl Into<PathBuf>,
        resources: &Resources,
    ) -> Result<Self, BuildError> {
        let tree = Tree::new(path);
        let unreadable = |path: &str, error| {
            BuildError::new(format!("{}: {error}", tree.root().join(path).display()))
        };
        let found = tree.scan().map_err(|error| unreadable("", error))?;
        let mut files = BTreeMap::new();
        for manifest in
            found.iter().filter(|file| file.path().rsplit('/').next() == Some("SKILL.md"))
        {
            let prefix = manifest.path().trim_end_matches("SKILL.md");
            let inside = found[found.partition_point(|file| file.path() < prefix)..].iter();
            let inside = inside.take_while(|file| file.path().starts_with(prefix));
            entry::check_size(
                prefix.trim_end_matches('/'),
                inside.clone().map(|file| file.size()),
            )?;
            for file in inside {
                // A nested skill's files are met again under the skill around it.
                if let btree_map::Entry::Vacant(unread) = files.entry(file.path()) {
                    let bytes = tree.read(file, entry::MOST_BYTES);
                    unread.insert(bytes.map_err(|error| unreadable(file.path(), error))?);
                }
            }
        }
        Self::from_files(files, resources)
    }

    /// The same from paths, such as `refunds/SKILL.md`, and their contents. A file of no skill is left out.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
        resources: &Resources,
    ) -> Result<Self, BuildError> {
        let mut files: BTreeMap<String, Vec<u8>> =
            files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        if let Some(path) = files.keys().find(|path| {
            *path == "SKILL.md" || path.split('/').any(|part| ["", ".", ".."].contains(&part))
        }) {
            return Err(BuildError::new(format!(
                "`{path}` is not a path inside a skill's folder, such as `refunds/SKILL.md`"
            )));
        }

        let (mut entries, mut listed) = (Vec::new(), BTreeMap::new());
        for (folder, manifest) in
            files.iter().filter_map(|(path, bytes)| Some((path.strip_suffix("/SKILL.md")?, bytes)))
        {
            // A nested skill's files are also those of the skill around it.
            let prefix = format!("{folder}/");
            let inside =
                files.range(prefix.clone()..).take_while(|(path, _)| path.starts_with(&prefix));
            let entry = Entry::new(
                folder,
                manifest,
                inside.clone().map(|(path, bytes)| entry::describe(path, bytes)).collect(),
            )?;
            for (path, _) in inside {
                let name = path.rsplit('/').next().unwrap_or_default();
                listed
                    .entry(path.clone())
                    .or_insert_with(|| ResourceInfo::new(entry::uri(path), name));
            }
            let field = |name: &str| entry.0.frontmatter[name].as_str().unwrap_or_default();
            listed.insert(
                prefix + "SKILL.md",
                ResourceInfo::new(&entry.0.uri, field("name")).description(field("description")),
            );
            entries.push(entry);
        }

        // The extension has no notification of its own.
        let mut skills = Self { catalog: Catalog::new(None), directories: Directories::default() };
        entries.into_iter().for_each(|entry| skills.catalog.insert(entry));
        for (path, mut info) in listed {
            let contents = file_contents(&info.uri, &path, files.remove(&path).unwrap_or_default());
            info.mime_type.clone_from(&contents.mime_type);
            skills.directories.add(&path, info.clone());
            resources.insert_found(from_fn(info, move |_: NoArguments, _| {
                ready(Ok(contents.clone()))
            }))?;
        }
        Ok(skills)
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
            ready(entry.map(|entry| GetSkillResult { skill: entry.0.clone() }))
        }));
        mount.route(Route::new(ReadDirectory, move |params, _| ready(directories.read(params))));
    }
}
