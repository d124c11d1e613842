//! Inputs that differ from run to run, so that no answer can be learnt by heart.

use std::ops::RangeInclusive;

use fastrand::Rng;

const CONSONANTS: [char; 12] = ['b', 'd', 'f', 'g', 'k', 'l', 'm', 'n', 'p', 'r', 't', 'v'];
const VOWELS: [char; 4] = ['a', 'e', 'i', 'o'];

pub(crate) struct Inputs {
    random: Rng,
    words_given: Vec<String>,
}

impl Inputs {
    pub(crate) fn from_seed(seed: u32) -> Self {
        Self { random: Rng::with_seed(seed.into()), words_given: Vec::new() }
    }

    pub(crate) fn fork(&mut self) -> Self {
        Self { random: self.random.fork(), words_given: Vec::new() }
    }

    pub(crate) fn number(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.random.u32(range)
    }

    pub(crate) fn shuffled<T, const N: usize>(&mut self, mut items: [T; N]) -> [T; N] {
        self.random.shuffle(&mut items);
        items
    }

    /// A made-up word, such as "ravotez", which was not given before. It ends in z, so that no
    /// English text holds it by chance.
    pub(crate) fn word(&mut self) -> String {
        loop {
            let mut word = String::new();
            for _ in 0..3 {
                word.extend(self.random.choice(CONSONANTS));
                word.extend(self.random.choice(VOWELS));
            }
            word.push('z');
            if !self.words_given.contains(&word) {
                self.words_given.push(word.clone());
                return word;
            }
        }
    }

    /// The same, with a capital.
    pub(crate) fn name(&mut self) -> String {
        let word = self.word();
        let (first, rest) = word.split_at(1);
        first.to_uppercase() + rest
    }
}
