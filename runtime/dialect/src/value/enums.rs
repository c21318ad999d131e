//! Integer and bit enums: their keywords as data, and how they are read and written.

use alloc::string::String;
use core::fmt;

use super::parser::is_bare_identifier;
use crate::error::error;
use crate::{Error, Parser, Printer};

/// An integer enum, or a set of flags. attrgen generates the implementation.
pub trait Enum: Copy + 'static {
    /// Its cases.
    #[doc(hidden)]
    const INFO: &'static EnumInfo;

    /// The integer value.
    fn to_bits(self) -> u64;

    /// The case with this value, or the flags with these bits.
    fn from_bits(bits: u64) -> Option<Self>;

    /// The case with this keyword, or the flags in a list such as `nsw, nuw`.
    fn from_keyword(text: &str) -> Option<Self> {
        Self::from_bits(Self::INFO.value_of(text)?)
    }
}

/// One keyword of an [`Enum`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnumCase {
    keyword: &'static str,
    value: u64,
    is_group: bool,
}

impl EnumCase {
    /// A case, or one flag.
    pub const fn new(keyword: &'static str, value: u64) -> Self {
        Self { keyword, value, is_group: false }
    }

    /// A name for several flags.
    pub const fn group(keyword: &'static str, value: u64) -> Self {
        Self { keyword, value, is_group: true }
    }
}

/// The cases of an [`Enum`].
#[derive(Clone, Copy, Debug)]
pub struct EnumInfo {
    name: &'static str,
    cases: &'static [EnumCase],
    /// For a bit enum, the text between two flags: `"|"` or `", "`.
    separator: Option<&'static str>,
    prints_groups_first: bool,
}

impl EnumInfo {
    /// An enum whose cases cannot be combined.
    pub const fn integer(name: &'static str, cases: &'static [EnumCase]) -> Self {
        Self { name, cases, separator: None, prints_groups_first: false }
    }

    /// `prints_groups_first` is ODS's `printBitEnumPrimaryGroups`.
    pub const fn flags(
        name: &'static str,
        cases: &'static [EnumCase],
        separator: &'static str,
        prints_groups_first: bool,
    ) -> Self {
        Self { name, cases, separator: Some(separator), prints_groups_first }
    }

    /// Writes the keywords of a value, unquoted. This is what a generated `Display` calls.
    pub fn write(&self, mut bits: u64, out: &mut dyn fmt::Write) -> fmt::Result {
        let Some(separator) = self.separator.filter(|_| bits != 0) else {
            let case = self.cases.iter().find(|case| case.value == bits);
            return out.write_str(case.map_or("", |case| case.keyword));
        };
        let mut before = "";
        let mut unnamed = bits;
        let mut write = |case: &EnumCase| {
            unnamed &= !case.value;
            out.write_str(core::mem::replace(&mut before, separator))?;
            out.write_str(case.keyword)
        };
        let is_in = |case: &EnumCase, bits: u64| case.value != 0 && case.value & !bits == 0;
        if self.prints_groups_first {
            for case in self.cases.iter().rev() {
                if case.is_group && is_in(case, bits) {
                    write(case)?;
                    bits &= !case.value;
                }
            }
        }
        self.cases.iter().filter(|case| is_in(case, bits)).try_for_each(write)?;
        // A case may have several bits, and a value only some of them.
        if unnamed == 0 { Ok(()) } else { write!(out, "{before}{unnamed:#x}") }
    }

    fn value_of(&self, text: &str) -> Option<u64> {
        let find = |word: &str| Some(self.cases.iter().find(|case| case.keyword == word)?.value);
        if let Some(value) = find(text) {
            return Some(value);
        }
        let separator = self.separator?.trim_ascii().chars().next()?;
        let unnamed = |word: &str| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
        let mut bits = 0;
        for word in text.split(separator).filter(|_| !text.is_empty()).map(str::trim_ascii) {
            bits |= find(word).or_else(|| unnamed(word)).filter(|value| *value != 0)?;
        }
        // MLIR refuses numbers and the empty string, so they stand only where nothing else can.
        let has_only_keywords = !text.is_empty() && !text.contains("0x");
        (has_only_keywords || !self.has_keywords_for(bits)).then_some(bits)
    }

    /// Whether the value can be written as bare keywords.
    fn has_keywords_for(&self, bits: u64) -> bool {
        let is_bare = |case: &&EnumCase| is_bare_identifier(case.keyword.as_bytes());
        if self.separator.is_none() || bits == 0 {
            return self
                .cases
                .iter()
                .find(|case| case.value == bits)
                .is_some_and(|it| is_bare(&it));
        }
        let mut own = self.cases.iter().filter(|case| case.value != 0 && case.value & !bits == 0);
        own.try_fold(0, |all, case| is_bare(&case).then_some(all | case.value)) == Some(bits)
    }

    fn parse_one(&self, parser: &mut Parser<'_>, takes_strings: bool) -> Result<u64, Error> {
        let start = parser.position();
        let value = match parser.parse_optional_keyword() {
            Some(word) => self.value_of(word),
            None if parser.is_string_next() => {
                let value = parser.parse_string()?.as_str().and_then(|text| self.value_of(text));
                value.filter(|&bits| takes_strings || !self.has_keywords_for(bits))
            }
            None => None,
        };
        value.ok_or_else(|| {
            parser.reset(start);
            parser.expected(&self.describe())
        })
    }

    fn parse_list(&self, parser: &mut Parser<'_>, takes_strings: bool) -> Result<u64, Error> {
        let mut bits = self.parse_one(parser, takes_strings)?;
        if let Some(separator) = self.separator {
            // A key after a comma is that of the next parameter.
            let is_flag_next = |after: &Parser<'_>| {
                after.is_enum_next()
                    && after.peek_key().is_none_or(|key| self.value_of(key).is_some())
            };
            while parser.eat_before(separator.trim_ascii(), is_flag_next) {
                bits |= self.parse_one(parser, takes_strings)?;
            }
        }
        Ok(bits)
    }

    #[cold]
    fn describe(&self) -> String {
        const SHOWN: usize = 24;
        let mut text = alloc::format!("a case of `{}` (", self.name);
        for (index, case) in self.cases.iter().take(SHOWN).enumerate() {
            text.push_str(if index == 0 { "" } else { ", " });
            text.push_str(case.keyword);
        }
        text + if self.cases.len() > SHOWN { ", ...)" } else { ")" }
    }

    #[cold]
    fn no_such_value(&self, bits: u64) -> Error {
        error!("{bits} is no value of `{}`", self.name)
    }
}

impl Parser<'_> {
    /// Whether a keyword or a string is next. MLIR then takes an optional enum to be present.
    #[doc(hidden)]
    pub fn is_enum_next(&self) -> bool {
        self.peek_keyword().is_some() || self.is_string_next()
    }

    /// Reads one keyword or one string: `nsw`, `"nsw, nuw"`.
    pub fn parse_enum<E: Enum>(&mut self) -> Result<E, Error> {
        let bits = E::INFO.parse_one(self, true)?;
        E::from_bits(bits).ok_or_else(|| E::INFO.no_such_value(bits))
    }

    /// Reads flags with their separator between them: `nsw, nuw`. For an integer enum, it reads one
    /// case.
    #[doc(hidden)]
    pub fn parse_enum_list<E: Enum>(&mut self) -> Result<E, Error> {
        let bits = E::INFO.parse_list(self, true)?;
        E::from_bits(bits).ok_or_else(|| E::INFO.no_such_value(bits))
    }

    /// As [`parse_enum_list`](Self::parse_enum_list), but refuses a string where keywords would do.
    #[doc(hidden)]
    pub fn parse_enum_keywords<E: Enum>(&mut self) -> Result<E, Error> {
        let bits = E::INFO.parse_list(self, false)?;
        E::from_bits(bits).ok_or_else(|| E::INFO.no_such_value(bits))
    }
}

impl Printer {
    /// Writes one keyword, or else a string: `nsw`, `"nsw, nuw"`.
    pub fn print_enum<E: Enum>(&mut self, value: E) {
        self.print_enum_bits(E::INFO, value.to_bits());
    }

    /// Writes the keywords with no quotes, if they can be read like that: `nsw, nuw`.
    #[doc(hidden)]
    pub fn print_enum_list<E: Enum>(&mut self, value: E) {
        if E::INFO.has_keywords_for(value.to_bits()) {
            // Writing to a printer cannot fail.
            let _ = E::INFO.write(value.to_bits(), self);
        } else {
            self.print_enum(value);
        }
    }

    fn print_enum_bits(&mut self, info: &EnumInfo, bits: u64) {
        let start = self.out.len();
        let _ = info.write(bits, self);
        if !is_bare_identifier(&self.out[start..]) {
            let text = self.out.split_off(start);
            self.print_string(&text);
        }
    }
}
