//! A place in the arguments, as a complaint names it: `guests[2].name`.

use std::fmt;

use crate::Quoted;

/// Where in the value the walk is.
#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    Root,
    Member(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn spell(path: &Path<'_>) -> String {
            match path {
                Path::Root => String::new(),
                Path::Member(Path::Root, name) => (*name).to_owned(),
                Path::Member(parent, name) => format!("{}.{name}", spell(parent)),
                Path::Item(parent, index) => format!("{}[{index}]", spell(parent)),
            }
        }
        match self {
            Self::Root => f.write_str("`arguments`"),
            path => Quoted(&spell(path)).fmt(f),
        }
    }
}
