//! Follows a path through `use` declarations and re-exports, to the module that defines its item.
//!
//! This is a small part of the compiler's name resolution. It knows no types, so it does not see
//! where a method that is called with a dot was written.

use crate::modules::{Modules, Segments};

/// An item of the crate.
pub struct Definition {
    pub module: Segments,
    pub name: String,
}

enum Target {
    Module(Segments),
    Item(Definition),
}

/// The item that `path` names inside `module`. None for a module, a variable or another crate's
/// item.
pub fn definition_of(modules: &Modules, module: &Segments, path: &[String]) -> Option<Definition> {
    let mut resolver = Resolver { modules, lookups: Vec::new() };
    match resolver.resolve(module, path, Prefer::Item)? {
        Target::Item(definition) => Some(definition),
        Target::Module(_) => None,
    }
}

/// A module and a function may have the same name.
#[derive(Clone, Copy, PartialEq)]
enum Prefer {
    Module,
    Item,
}

struct Resolver<'a> {
    modules: &'a Modules,
    /// The names that are being looked up. `use anyhow::anyhow` would otherwise lead to itself.
    lookups: Vec<Segments>,
}

impl Resolver<'_> {
    fn resolve(&mut self, start: &Segments, path: &[String], last: Prefer) -> Option<Target> {
        let mut module = start.clone();
        for (index, name) in path.iter().enumerate() {
            let prefer = if index + 1 == path.len() { last } else { Prefer::Module };
            match self.look_up(&module, name, prefer) {
                Some(Target::Module(next)) => module = next,
                // What follows an item is a variant or an associated item of it.
                Some(Target::Item(definition)) => return Some(Target::Item(definition)),
                None if index == 0 || self.has_alias(&module, name) => return None,
                // The path compiles, so a macro has defined the item there.
                None => return Some(Target::Item(Definition { module, name: name.clone() })),
            }
        }
        Some(Target::Module(module))
    }

    fn has_alias(&self, module: &Segments, name: &str) -> bool {
        self.modules[module].aliases.iter().any(|alias| alias.name == name)
    }

    fn look_up(&mut self, module: &Segments, name: &String, prefer: Prefer) -> Option<Target> {
        match name.as_str() {
            "crate" => return Some(Target::Module(module[..1].to_vec())),
            "self" => return Some(Target::Module(module.clone())),
            "super" => return Some(Target::Module(module[..module.len() - 1].to_vec())),
            _ => {}
        }
        let mut full_path = module.clone();
        full_path.push(name.clone());
        let is_child = self.modules.contains_key(&full_path);
        if is_child && prefer == Prefer::Module {
            return Some(Target::Module(full_path));
        }
        if self.modules[module].items.contains(name) {
            return Some(Target::Item(Definition { module: module.clone(), name: name.clone() }));
        }
        if self.lookups.contains(&full_path) {
            return None;
        }
        self.lookups.push(full_path.clone());
        let imported = self.look_up_in_uses(module, name, prefer);
        self.lookups.pop();
        if imported.is_none() && is_child {
            return Some(Target::Module(full_path));
        }
        imported
    }

    fn look_up_in_uses(
        &mut self,
        module: &Segments,
        name: &String,
        prefer: Prefer,
    ) -> Option<Target> {
        let scope = &self.modules[module];
        if let Some(alias) = scope.aliases.iter().find(|alias| alias.name == *name) {
            return self.resolve(module, &alias.path, prefer);
        }
        for glob in &scope.globs {
            if let Some(Target::Module(source)) = self.resolve(module, glob, Prefer::Module)
                && let Some(target) = self.look_up(&source, name, prefer)
            {
                return Some(target);
            }
        }
        None
    }
}
