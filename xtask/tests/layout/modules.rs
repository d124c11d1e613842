//! Parses a crate into its modules: what each defines, what it brings into scope with `use`, and
//! which paths its code mentions.
//!
//! Code under `#[cfg(test)]` is left out. All other code counts, whatever its features.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::{Attribute, Ident, Item, ItemMod, ItemUse, UseTree, Visibility, visit::Visit};

/// A path such as `crate::store::Ledger`. That of a module begins with `crate`.
pub type Segments = Vec<String>;

/// A crate's modules, by their paths.
pub type Modules = BTreeMap<Segments, Module>;

#[derive(Default)]
pub struct Module {
    /// The file that its code is in, from the folder of the crate's root file.
    pub file: PathBuf,
    /// The names of its items, other than modules.
    pub items: Vec<String>,
    /// What its `use` declarations bring into scope, re-exports included.
    pub aliases: Vec<Alias>,
    /// The modules of its `use module::*` declarations.
    pub globs: Vec<Segments>,
    /// The paths in its code and in its private `use` declarations.
    pub mentions: Vec<Segments>,
}

pub struct Alias {
    pub name: String,
    pub path: Segments,
}

pub fn parse_crate(root_file: &Path) -> Modules {
    let mut parser = Parser {
        source_folder: root_file.parent().unwrap(),
        modules: Modules::new(),
        current: vec!["crate".to_owned()],
    };
    parser.parse_file(root_file.file_name().unwrap().into());
    parser.modules
}

struct Parser<'a> {
    source_folder: &'a Path,
    modules: Modules,
    /// The path of the module that is being read.
    current: Segments,
}

impl Parser<'_> {
    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.current.clone()).or_default()
    }

    fn parse_file(&mut self, file: PathBuf) {
        let path = self.source_folder.join(&file);
        let source = fs::read_to_string(&path)
            .unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
        let syntax = syn::parse_file(&source)
            .unwrap_or_else(|error| panic!("cannot parse {}: {error}", path.display()));
        self.module().file = file;
        self.parse_items(&syntax.items);
    }

    fn parse_items(&mut self, items: &[Item]) {
        for item in items {
            if let Some(name) = name_of(item) {
                self.module().items.push(name.to_string());
            }
            self.visit_item(item);
        }
    }

    /// `a/b.rs` or `a/b/mod.rs`, for the module `crate::a::b`.
    fn file_of_current_module(&self) -> PathBuf {
        let folder: PathBuf = self.current[1..].iter().collect();
        let in_folder = folder.join("mod.rs");
        if self.source_folder.join(&in_folder).exists() {
            return in_folder;
        }
        folder.with_extension("rs")
    }

    fn add_use_tree(&mut self, tree: &UseTree, mut path: Segments, is_re_export: bool) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add_use_tree(&step.tree, path, is_re_export);
            }
            UseTree::Group(group) => {
                for branch in &group.items {
                    self.add_use_tree(branch, path.clone(), is_re_export);
                }
            }
            UseTree::Glob(_) => self.module().globs.push(path),
            UseTree::Name(leaf) => {
                let path = with_leaf(path, &leaf.ident);
                let name = path.last().unwrap().clone();
                self.add_alias(Alias { name, path }, is_re_export);
            }
            UseTree::Rename(leaf) => {
                let path = with_leaf(path, &leaf.ident);
                self.add_alias(Alias { name: leaf.rename.to_string(), path }, is_re_export);
            }
        }
    }

    /// A re-export counts only if the module's own code goes on to mention its name.
    fn add_alias(&mut self, alias: Alias, is_re_export: bool) {
        if !is_re_export {
            self.module().mentions.push(alias.path.clone());
        }
        self.module().aliases.push(alias);
    }

    /// syn cannot parse the arguments of a macro, so this looks for names joined by `::`.
    fn add_paths_in_tokens(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.add_paths_in_tokens(group.stream()),
                TokenTree::Ident(name) => self.add_name_after(&tokens[..index], name),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
    }

    fn add_name_after(&mut self, before: &[TokenTree], name: &Ident) {
        let mentions = &mut self.module().mentions;
        match before {
            [.., TokenTree::Ident(_), TokenTree::Punct(first), TokenTree::Punct(second)]
                if first.as_char() == ':'
                    && first.spacing() == Spacing::Joint
                    && second.as_char() == ':' =>
            {
                mentions.last_mut().unwrap().push(name.to_string());
            }
            // A field or a method is no path. After `..`, a name is neither of those.
            [.., TokenTree::Ident(_) | TokenTree::Group(_), TokenTree::Punct(dot)]
                if dot.as_char() == '.' => {}
            _ => mentions.push(vec![name.to_string()]),
        }
    }
}

impl Visit<'_> for Parser<'_> {
    fn visit_item(&mut self, item: &Item) {
        if !attributes_of(item).iter().any(is_cfg_test) {
            syn::visit::visit_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, declaration: &ItemMod) {
        let parent_file = self.module().file.clone();
        self.current.push(declaration.ident.to_string());
        if let Some((_, items)) = &declaration.content {
            // Under another `cfg` the module may also have a file of its own, which then counts.
            if self.module().file.as_os_str().is_empty() {
                self.module().file = parent_file;
            }
            self.parse_items(items);
        } else {
            self.parse_file(self.file_of_current_module());
        }
        self.current.pop();
    }

    fn visit_item_use(&mut self, declaration: &ItemUse) {
        let is_re_export = !matches!(declaration.vis, Visibility::Inherited);
        self.add_use_tree(&declaration.tree, Segments::new(), is_re_export);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|segment| segment.ident.to_string());
        self.module().mentions.push(segments.collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.add_paths_in_tokens(tokens.clone());
    }
}

/// `use a::{self}` names `a` itself.
fn with_leaf(mut path: Segments, leaf: &Ident) -> Segments {
    if leaf != "self" {
        path.push(leaf.to_string());
    }
    path
}

fn name_of(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

fn attributes_of(item: &Item) -> &[Attribute] {
    match item {
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}

fn is_cfg_test(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg")
        && attribute.parse_args::<Ident>().is_ok_and(|condition| condition == "test")
}
