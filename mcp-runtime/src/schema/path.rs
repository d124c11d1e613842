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

impl Path<'_> {
    fn spelled(&self) -> String {
        match self {
            Self::Root => String::new(),
            Self::Member(Self::Root, name) => (*name).to_owned(),
            Self::Member(parent, name) => format!("{}.{name}", parent.spelled()),
            Self::Item(parent, index) => format!("{}[{index}]", parent.spelled()),
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => f.write_str("`arguments`"),
            path => Quoted(&path.spelled()).fmt(f),
        }
    }
}
