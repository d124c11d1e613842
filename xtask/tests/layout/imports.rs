//! The graph of which source file of a crate imports which, and the faults to be found in it.
//!
//! A file imports another if it names an item that the other defines. Declaring a module or passing
//! an item on with `pub use` is no import.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    path::Path,
};

use crate::{modules::parse_crate, resolve::definition_of};

/// A file's path from the crate's `src`, with `/` on every system.
type File = String;

pub struct Imports {
    /// For each file, the files that it imports, and the names that it takes from each.
    by_file: BTreeMap<File, BTreeMap<File, BTreeSet<String>>>,
}

impl Imports {
    pub fn of_crate(root_file: &Path) -> Self {
        let modules = parse_crate(root_file);
        let file_of =
            |module: &Vec<String>| modules[module].file.to_string_lossy().replace('\\', "/");
        let mut by_file: BTreeMap<File, BTreeMap<File, BTreeSet<String>>> = BTreeMap::new();
        for (path, module) in &modules {
            let importer = file_of(path);
            let imported = by_file.entry(importer.clone()).or_default();
            for mention in &module.mentions {
                let Some(definition) = definition_of(&modules, path, mention) else { continue };
                let source = file_of(&definition.module);
                if source != importer {
                    imported.entry(source).or_default().insert(definition.name);
                }
            }
        }
        Self { by_file }
    }

    /// The shortest circle through each file that is on one. Each begins at its first file by name.
    pub fn circles(&self) -> BTreeSet<Vec<&str>> {
        let mut circles = BTreeSet::new();
        for file in self.by_file.keys() {
            let Some(mut circle) = self.shortest_circle_through(file) else { continue };
            let first = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap();
            circle.rotate_left(first);
            circles.insert(circle);
        }
        circles
    }

    /// A breadth-first search.
    fn shortest_circle_through<'a>(&'a self, start: &'a str) -> Option<Vec<&'a str>> {
        let mut trails = VecDeque::from([vec![start]]);
        let mut visited = BTreeSet::new();
        while let Some(trail) = trails.pop_front() {
            for next in self.by_file[*trail.last().unwrap()].keys() {
                if next == start {
                    return Some(trail);
                }
                if visited.insert(next) {
                    let mut longer = trail.clone();
                    longer.push(next);
                    trails.push_back(longer);
                }
            }
        }
        None
    }

    /// A line for each step of a circle.
    pub fn explain(&self, circle: &[&str]) -> String {
        let mut text = String::new();
        for (index, importer) in circle.iter().enumerate() {
            let source = circle[(index + 1) % circle.len()];
            text += &format!("  {}\n", self.describe(importer, source));
        }
        text
    }

    fn describe(&self, importer: &str, source: &str) -> String {
        let names = Vec::from_iter(self.by_file[importer][source].iter().cloned());
        format!("{importer} imports {} from {source}", names.join(", "))
    }

    /// Where the crate goes against `layers`, which lists its top-level modules from the highest
    /// layer down.
    pub fn against_layers(&self, layers: &[&[&str]]) -> Vec<String> {
        let depth_of = |module: &str| layers.iter().position(|layer| layer.contains(&module));
        let mut faults = BTreeSet::new();
        let modules: BTreeSet<&str> = self.by_file.keys().map(|file| top_module(file)).collect();
        for listed in layers.iter().copied().flatten() {
            if !modules.contains(listed) {
                faults.insert(format!("`{listed}` is listed, but there is no such module"));
            }
        }
        for module in modules {
            if module != "lib" && depth_of(module).is_none() {
                faults.insert(format!("`{module}` is in no layer"));
            }
        }
        for (importer, sources) in &self.by_file {
            let from = top_module(importer);
            for source in sources.keys() {
                let to = top_module(source);
                // `lib.rs` has no depth, which sorts above every layer.
                if depth_of(to) < depth_of(from) {
                    faults.insert(format!("{}, which is higher", self.describe(importer, source)));
                }
            }
        }
        Vec::from_iter(faults)
    }
}

/// `http` for both `http.rs` and `http/post.rs`.
fn top_module(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}
