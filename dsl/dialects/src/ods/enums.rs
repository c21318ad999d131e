//! Reads an integer or a bit enum.

use attrgen_rust::names;
use attrgen_tablegen::diagnostic::catalog::dialect as code;
use rustc_hash::FxHashMap;

use super::Lowering;
use super::view::Def;
use crate::model::{Case, Enum, EnumId, Flags, Item};

impl<'a> Lowering<'a> {
    pub(super) fn enum_id(&mut self, def: Def<'a>) -> EnumId {
        if let Some(&id) = self.enums.get(&def) {
            return id;
        }
        let (each, namespace) = (self.enumeration(def), def.text("cppNamespace"));
        // A class that makes an enum for its arguments may be instantiated twice.
        let mut key = format!("{namespace}::{}", each.item.name);
        for case in &each.cases {
            key += &format!(" {:?}={}", case.keyword, case.value);
        }
        let next = EnumId(self.model.enums.len());
        let id = *self.distinct_enums.entry(key).or_insert(next);
        if id == next {
            self.model.enums.push(each);
            self.enum_namespaces.push(namespace);
        }
        self.enums.insert(def, id);
        id
    }

    pub(super) fn enumeration(&mut self, def: Def<'a>) -> Enum {
        let name = def.text("className");
        let flags = def.has("separator").then(|| Flags {
            separator: def.text("separator").to_owned(),
            primary_groups: def.bit("printBitEnumPrimaryGroups"),
            quoted: def.bit("printBitEnumQuoted") || !def.has("printBitEnumQuoted"),
        });
        let width =
            def.int("bitwidth").or_else(|| def.def("valueType")?.int("bitwidth")).unwrap_or(32);
        if !(1..=64).contains(&width) {
            let message = format!("`{name}` has {width} bits, and an enum may have 1 to 64");
            self.diagnostics.error(code::INVALID_ENUM, def.span(), message);
        }
        let statement = self.places.definition(def);
        let mut cases: Vec<Case> = (def.defs("enumerants").into_iter())
            .map(|case| self.case(case, flags.is_some()))
            .collect();
        // Equal anonymous cases are one record, which may have been written in another enum first.
        let mut literals = None;
        for (case, record) in cases.iter_mut().zip(def.defs("enumerants")) {
            if record.is_anonymous() && !statement.contains(case.item.span) {
                let literals = literals.get_or_insert_with(|| self.places.by_value(statement));
                case.item.span = *literals.get(&case.item.name).unwrap_or(&case.item.span);
            }
        }
        keep_spellings_apart(&mut cases, flags.is_some());
        Enum {
            item: self.item(def, name, names::upper_camel(name)),
            width: width.clamp(1, 64) as u32,
            cases,
            flags,
        }
    }

    fn case(&self, def: Def<'a>, is_flag: bool) -> Case {
        let symbol = def.text("symbol");
        let rust = if is_flag {
            names::screaming_snake(symbol)
        } else if symbol.contains('_') && !symbol.contains(|each: char| each.is_ascii_lowercase()) {
            names::upper_camel(&symbol.to_ascii_lowercase())
        } else {
            names::upper_camel(symbol)
        };
        let docs = self.places.docs(def);
        Case {
            item: Item {
                name: symbol.to_owned(),
                rust,
                home: None,
                docs,
                span: def.span(),
                statement: def.span(),
            },
            keyword: def.text("str").to_owned(),
            value: def.int("value").unwrap_or(0),
            is_group: def.is_a("BitEnumCaseGroup") || def.is_a("BitEnumAttrCaseGroup"),
        }
    }
}

/// Cases that Rust's conventions would spell alike, such as `f16` and `F16`, keep their own names.
fn keep_spellings_apart(cases: &mut [Case], are_flags: bool) {
    let mut counts = FxHashMap::<String, usize>::default();
    cases.iter().for_each(|case| *counts.entry(case.item.rust.clone()).or_default() += 1);
    for case in cases.iter_mut().filter(|case| counts[&case.item.rust] > 1) {
        let own = case.item.name.replace(|each: char| !each.is_ascii_alphanumeric(), "_");
        // A flag shares its names with the methods of its type.
        case.item.rust = names::identifier(if are_flags { own + "_" } else { own });
    }
}
