//! The model's context: what it would have seen so far, and who put each item there.

use xtask::screen::Painted;

use crate::show;

#[derive(Default)]
pub(crate) struct Conversation {
    items: Vec<Item>,
}

struct Item {
    /// Prints `heading` after the name of whoever decided, in their colour.
    announce: fn(&str),
    heading: String,
    text: String,
}

impl Conversation {
    pub(crate) fn add<D: Painted>(&mut self, heading: String, text: String) {
        self.items.push(Item { announce: show::decided::<D>, heading, text });
    }

    pub(crate) fn print_last(&self) {
        if let Some(item) = self.items.last() {
            item.print();
        }
    }

    pub(crate) fn print(&self) {
        for item in &self.items {
            item.print();
        }
    }
}

impl Item {
    fn print(&self) {
        (self.announce)(&self.heading);
        show::indented(&self.text);
    }
}
