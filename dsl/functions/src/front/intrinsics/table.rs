//! LLVM's table of intrinsics, as the records of `Intrinsics.td` have it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use attrgen_runtime_function::{Attribute, LlvmType, Slot};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::records::{Origin, Record, Records};
use rustc_hash::FxHashMap;

use super::properties;
use super::signature::{Codes, Patterns};
use crate::model::{Function, Item};

type Attributes = Vec<(Slot, Attribute)>;

pub(super) struct Table<'a> {
    records: &'a Records,
    by_symbol: OnceCell<FxHashMap<String, Record<'a>>>,
    codes: Codes<'a>,
    /// The properties of each intrinsic that does not turn the defaults off.
    defaults: Vec<Record<'a>>,
    /// What each list of properties comes to. Thousands of intrinsics share a few hundred lists.
    attributes: RefCell<FxHashMap<Vec<Record<'a>>, Attributes>>,
    /// Likewise for each `TypeInfo`, which is one record for all intrinsics with the same types.
    patterns: RefCell<FxHashMap<Record<'a>, Option<Rc<Patterns>>>>,
}

/// The class that all intrinsics derive from, if the file or one of its includes has LLVM's.
pub(super) fn base_class(records: &Records) -> Option<Record<'_>> {
    records.class("Intrinsic").filter(|class| class.get("IntrProperties").is_some())
}

/// `int_sadd_with_overflow` is `sadd_with_overflow`.
pub(super) fn short_name(intrinsic: Record<'_>) -> &str {
    intrinsic.name().strip_prefix("int_").unwrap_or(intrinsic.name())
}

pub(super) fn symbol(intrinsic: Record<'_>) -> String {
    match intrinsic.string("LLVMName") {
        Ok("") | Err(_) => ["llvm.", &short_name(intrinsic).replace('_', ".")].concat(),
        Ok(given) => given.to_owned(),
    }
}

impl<'a> Table<'a> {
    pub(super) fn new(records: &'a Records) -> Self {
        let is_default = |property: &Record<'_>| property.bit("IsDefault").unwrap_or(false);
        Self {
            records,
            by_symbol: OnceCell::new(),
            codes: Codes::new(records),
            defaults: records.derived_from("IntrinsicProperty").filter(is_default).collect(),
            attributes: RefCell::default(),
            patterns: RefCell::default(),
        }
    }

    /// In the order of their definitions.
    pub(super) fn all(&self) -> impl Iterator<Item = Record<'a>> + use<'a> {
        self.records.derived_from("Intrinsic")
    }

    fn by_symbol(&self) -> &FxHashMap<String, Record<'a>> {
        self.by_symbol.get_or_init(|| self.all().map(|it| (symbol(it), it)).collect())
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = &str> {
        self.by_symbol().keys().map(String::as_str)
    }

    /// The intrinsic with the longest symbol that `name` starts with, and the suffixes after it.
    pub(super) fn find<'n>(&self, name: &'n str) -> Option<(Record<'a>, &'n str)> {
        /// Far more than any intrinsic's symbol has.
        const LONGEST: usize = 256;
        let dots = name.rmatch_indices('.').map(|(at, _)| at);
        let mut ends = [name.len()].into_iter().chain(dots).filter(|&end| end <= LONGEST);
        ends.find_map(|end| Some((*self.by_symbol().get(&name[..end])?, &name[end..])))
    }

    pub(super) fn patterns(&self, intrinsic: Record<'a>) -> Option<Rc<Patterns>> {
        let (info, mut known) = (intrinsic.record("TypeInfo").ok()?, self.patterns.borrow_mut());
        known.entry(info).or_insert_with(|| self.codes.patterns(info).map(Rc::new)).clone()
    }

    /// Gives a row the attributes of its intrinsic. `type_of` is as for [`properties::range`].
    pub(super) fn add_attributes(
        &self,
        intrinsic: Record<'a>,
        function: &mut Function,
        diagnostics: &mut Diagnostics,
        type_of: &dyn Fn(Slot) -> Option<LlvmType>,
    ) {
        let span = intrinsic.span();
        function.statements.push(span);
        // A few of LLVM's own rows are speculatable and yet touch memory, which no user can change.
        diagnostics.allow(span, code::FORBIDDEN_ACCESS.name);
        let mut properties = intrinsic.records("IntrProperties").unwrap_or_default();
        let ranges = properties.iter().filter(|property| property.is_a("Range"));
        let ranges: Vec<_> = ranges.filter_map(|&it| properties::range(it, type_of)).collect();
        if !intrinsic.bit("DisableDefaultAttributes").unwrap_or(true) {
            properties.extend(&self.defaults);
        }
        let mut known = self.attributes.borrow_mut();
        let attributes =
            known.entry(properties).or_insert_with_key(|it| properties::attributes(it));
        for (slot, attribute) in attributes.iter().cloned().chain(ranges) {
            if let Some(listed) = function.slots.get_mut(slot.position()) {
                listed.items.push(Item::attribute(attribute, span));
            }
        }
    }
}
