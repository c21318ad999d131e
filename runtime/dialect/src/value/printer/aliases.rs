//! Writes values with an alias for what they share, so that the text is as small as they are.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::Printer;
use super::nested::{Mode, Nested, Place};
use crate::value::definition::{Form, sigil};
use crate::{Attribute, Part, Type};

/// A value with a longer text gets an alias even if it has no name.
const LONGEST_UNNAMED: usize = 80;

/// Writes the attributes and types of one file. Each `distinct` attribute has one number in all of
/// its texts.
pub struct AliasPrinter(Printer);

#[derive(Default)]
pub(super) struct Names {
    /// The values that have been named or met, by their digests.
    values: BTreeMap<usize, Vec<Known>>,
    taken: BTreeSet<String>,
    /// How many names have been made up.
    count: usize,
    definitions: Vec<u8>,
}

struct Known {
    part: Part,
    name: Option<String>,
    /// Whether it has been defined, or found too short for an alias.
    is_settled: bool,
}

impl Names {
    fn find(&mut self, nested: Nested<'_>) -> &mut Known {
        let alike = self.values.entry(nested.digest()).or_default();
        let index = alike.iter().position(|known| nested.is(&known.part)).unwrap_or_else(|| {
            alike.push(Known { part: nested.to_part(), name: None, is_settled: false });
            alike.len() - 1
        });
        &mut alike[index]
    }

    /// Gives a name such as `#di_file_0`.
    fn make_up(&mut self, nested: Nested<'_>) -> String {
        let stem = nested.value.info().mnemonic().replace('.', "_");
        loop {
            let name = alloc::format!("{}{stem}_{}", char::from(sigil(nested.is_type)), self.count);
            self.count += 1;
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }

    fn define(&mut self, name: &str, text: &[u8]) {
        self.definitions.extend([name.as_bytes(), b" = ", text, b"\n"].concat());
    }
}

impl AliasPrinter {
    /// Defines these aliases, such as those of [`Context::aliases`](crate::Context::aliases).
    pub fn new<'a>(aliases: impl IntoIterator<Item = (&'a str, &'a Part)>) -> Self {
        let aliases: BTreeMap<_, _> = aliases.into_iter().collect();
        let mut names = Names::default();
        for (&name, &part) in &aliases {
            names.taken.insert(name.into());
            names.find(part.into()).name.get_or_insert_with(|| name.into());
        }
        let mut printer = Self(Printer::with_mode(Mode::Aliases(names)));
        for (name, part) in aliases {
            // Of several names for one value, the later ones stand for the first.
            let first = printer.print(part.into());
            if first != name {
                printer.0.names().define(name, first.as_bytes());
            }
        }
        printer
    }

    /// The text of an attribute, which may be an alias or use some.
    pub fn print_attribute(&mut self, attribute: &Attribute) -> String {
        self.print(attribute.into())
    }

    /// The text of a type, which may be an alias or use some.
    pub fn print_type(&mut self, ty: &Type) -> String {
        self.print(ty.into())
    }

    /// The definitions of all aliases, one on each line, each after those that it uses.
    pub fn finish(mut self) -> String {
        self.0.out = core::mem::take(&mut self.0.names().definitions);
        self.0.finish()
    }

    fn print(&mut self, nested: Nested<'_>) -> String {
        self.0.print_in_full(nested);
        self.0.alias_end = None;
        Printer { out: self.0.out.split_off(0), ..Printer::new() }.finish()
    }
}

impl Default for AliasPrinter {
    fn default() -> Self {
        Self::new([])
    }
}

impl fmt::Debug for AliasPrinter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AliasPrinter").finish_non_exhaustive()
    }
}

impl Printer {
    fn names(&mut self) -> &mut Names {
        match self.mode.as_deref_mut() {
            Some(Mode::Aliases(names)) => names,
            _ => unreachable!("only an `AliasPrinter` has names"),
        }
    }

    pub(super) fn print_alias(&mut self, nested: Nested<'_>, place: Place) -> bool {
        // An alias starts with another token, which an ambiguous format may read in another way.
        let starts_with_sigil = place == Place::Full && nested.value.info().form != Form::Builtin;
        if self.spelling.is_some() && place != Place::Inner && !starts_with_sigil {
            return false;
        }
        if !self.names().find(nested).is_settled {
            self.settle(nested);
        }
        let Some(name) = self.names().find(nested).name.clone() else {
            return false;
        };
        self.write(&name);
        self.alias_end = Some(self.out.len());
        true
    }

    /// Defines an alias for the value, if it has a name or deserves one.
    fn settle(&mut self, nested: Nested<'_>) {
        let start = self.out.len();
        self.write_out(nested);
        let text = self.out.split_off(start);
        self.alias_end = None;
        let names = self.names();
        let mut name = names.find(nested).name.take();
        let is_long = text.len() > LONGEST_UNNAMED || nested.is_large();
        if name.is_none() && is_long {
            name = Some(names.make_up(nested));
        }
        if let Some(name) = &name {
            names.define(name, &text);
        }
        let known = names.find(nested);
        (known.name, known.is_settled) = (name, true);
    }
}
