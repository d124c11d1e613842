//! What the model would have seen so far, and who put it there.

use xtask::screen::Painted;

use crate::show;

#[derive(Default)]
pub(crate) struct Conversation(Vec<Item>);

struct Item {
    /// Prints `what` under the name and in the colour of whoever decided.
    announce: fn(&str),
    what: String,
    text: String,
}

impl Conversation {
    pub(crate) fn add<D: Painted>(&mut self, what: String, text: String) {
        self.0.push(Item { announce: show::decided::<D>, what, text });
    }

    pub(crate) fn print_last(&self) {
        self.0.last().into_iter().for_each(Item::print);
    }

    pub(crate) fn print(&self) {
        self.0.iter().for_each(Item::print);
    }
}

impl Item {
    fn print(&self) {
        (self.announce)(&self.what);
        show::indented(&self.text);
    }
}
