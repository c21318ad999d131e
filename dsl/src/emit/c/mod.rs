//! A header for C and C++, so that a runtime written in either is held against the same table.

mod attributes;
mod conditions;
mod conventions;
mod targets;
mod types;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use attrgen_core::check::Checked;
use attrgen_functions::model::function::Function;
use attrgen_runtime::function::__compiler::{CONSTANT, THREAD_LOCAL};
use attrgen_runtime::function::{Attributes, Signature, Slot, Type};
use attrgen_rust::names;

use self::conventions::Convention;
use self::targets::{Families, Seen};
use self::types::Tags;
use self::words::{comment, identifier, string, unique};
use crate::conditions::by_target;

const PROLOGUE: &str = r#"#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef ATTRGEN_ATTRIBUTES
#if defined(__GNUC__) || defined(__clang__)
#define ATTRGEN_ATTRIBUTES(...) __attribute__((__VA_ARGS__))
#else
#define ATTRGEN_ATTRIBUTES(...)
#endif
#ifdef __has_attribute
#define ATTRGEN_HAS(attribute) __has_attribute(attribute)
#else
#define ATTRGEN_HAS(attribute) 0
#endif
#define ATTRGEN_QUOTE(text) #text
#define ATTRGEN_PREFIX(prefix) ATTRGEN_QUOTE(prefix)
#define ATTRGEN_SYMBOL(name) __asm__(ATTRGEN_PREFIX(__USER_LABEL_PREFIX__) name)
#endif

/* The table's pointers have no pointee, which a function of the C library may have. */
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#elif defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wbuiltin-declaration-mismatch"
#endif

#ifdef __cplusplus
extern "C" {
#endif
"#;

/// C++'s own `thread_local` would reach the variable through a wrapper.
const THREAD_STORAGE: &str = "#ifndef ATTRGEN_THREAD_LOCAL
#if defined(__GNUC__) || defined(__clang__)
#define ATTRGEN_THREAD_LOCAL __thread
#else
#define ATTRGEN_THREAD_LOCAL __declspec(thread)
#endif
#endif

";

const EPILOGUE: &str = "#ifdef __cplusplus
}
#endif

#if defined(__clang__)
#pragma clang diagnostic pop
#elif defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

#endif
";

pub(crate) fn header(checked: &Checked, profiles: u64) -> String {
    let functions = checked.functions();
    let runtimes = functions.tables().runtimes.iter().map(|runtime| &*runtime.name.value);
    let guard = names::screaming_snake(
        &["attrgen", checked.source()].into_iter().chain(runtimes).collect::<Vec<_>>().join("_"),
    );
    let (tables, rows) =
        (functions.tables(), || functions.variables().chain(functions.functions()));
    let mut header = Header {
        tags: Tags::new(functions.tables()),
        families: Families::new(),
        taken: rows().map(|(each, _)| each.symbol.value.clone()).collect(),
        renamed: BTreeMap::new(),
        has_thread_local: false,
        tests_family: false,
    };
    let mut body = header.tags.definitions(functions.tables(), &mut header.taken);
    let mut tests = 0;
    for (row, resolved) in rows() {
        for (condition, text) in
            by_target(tables, resolved, profiles, |slots| header.row(row, slots))
        {
            tests |= condition.as_ref().map_or(0, |condition| condition.mentioned());
            body += &match condition {
                Some(it) => format!("#if {}\n{text}#endif\n\n", conditions::spelt(tables, &it)),
                None => text + "\n",
            };
        }
    }
    let mut detection = conditions::detection(tables, tests);
    detection.extend(header.tests_family.then(|| targets::detection() + "\n"));
    detection.extend(header.has_thread_local.then_some(THREAD_STORAGE));
    let banner = super::banner(checked);
    format!(
        "/* {banner} */\n\n#ifndef {guard}\n#define {guard}\n\n{PROLOGUE}\n{detection}{body}{EPILOGUE}"
    )
}

struct Header<'a> {
    tags: Tags<'a>,
    families: Families,
    /// The names of functions, variables and typedefs.
    taken: BTreeSet<String>,
    /// The name in C of each symbol that is no identifier.
    renamed: BTreeMap<String, String>,
    has_thread_local: bool,
    /// Whether a prototype is only for some families of targets.
    tests_family: bool,
}

impl Header<'_> {
    fn row(&mut self, row: &Function, slots: &[Attributes]) -> String {
        let declared = match row.is_variable {
            true => self.variable(row, &slots[Slot::Function.position()]),
            false => self.function(row, slots),
        };
        let left_out = |what| format!("{} is left out: C cannot say {what}.", row.symbol.value);
        comment(&row.docs) + &declared.unwrap_or_else(|what| comment(&left_out(what)))
    }

    /// The `extern` declaration, or what in it has no spelling in C.
    fn variable(&mut self, variable: &Function, header: &Attributes) -> Result<String, String> {
        let (own, list) = (&variable.signature.result, attributes::of_variable(header)?);
        let ty = types::counterpart(own, &Attributes::default()).map_err(|_| format!("`{own}`"))?;
        let (name, label) = self.name(variable);
        let is_thread_local = header.string(THREAD_LOCAL).is_some();
        self.has_thread_local |= is_thread_local;
        let constant = if header.string(CONSTANT).is_some() { "const " } else { "" };
        let text = format!(
            "{}extern {}{}{label};\n",
            prefix(&list),
            if is_thread_local { "ATTRGEN_THREAD_LOCAL " } else { "" },
            self.tags.declaration(&ty, &format!("{constant}{name}")),
        );
        let tests: Vec<&str> = types::requirements(own).collect();
        Ok(if tests.is_empty() {
            text
        } else {
            format!("#if {}\n{text}#endif\n", tests.join(" && "))
        })
    }

    /// A row's name in C, and the label that gives that its symbol if the two differ.
    fn name(&mut self, row: &Function) -> (String, String) {
        let symbol = &row.symbol.value;
        if identifier(symbol) == *symbol {
            return (symbol.clone(), String::new());
        }
        let fresh = || unique(identifier(&row.name.value), &mut self.taken);
        let label = match symbol.strip_prefix('\u{1}') {
            Some(verbatim) => format!(" __asm__({})", string(verbatim)),
            None => format!(" ATTRGEN_SYMBOL({})", string(symbol)),
        };
        (self.renamed.entry(symbol.clone()).or_insert_with(fresh).clone(), label)
    }

    /// The prototype under its conditions, or what in it has no spelling in C.
    fn function(&mut self, function: &Function, slots: &[Attributes]) -> Result<String, String> {
        let (symbol, signature) = (&function.symbol.value, &function.signature);
        if symbol.starts_with("llvm.") && symbol.contains("usize") {
            return Err("a symbol that depends on the target".into());
        }
        let counterpart =
            |(slot, ty): (Slot, &Type)| types::counterpart(ty, &slots[slot.position()]);
        let mut parameters = signature.types().map(counterpart).collect::<Result<Vec<_>, _>>()?;
        let result = parameters.remove(0);
        let in_c = Signature::new(parameters, result, signature.is_variadic);
        if in_c.is_variadic && in_c.parameters.is_empty() {
            return Err("`...` without a parameter before it".into());
        }
        let convention = Convention::of(signature, slots)?;
        let is_as_written = in_c.types().eq(signature.types());
        let seen = self.families.select(|family, target| {
            convention.as_ref().is_none_or(|each| each.counts_on(family))
                && (is_as_written || targets::agree(signature, slots, &in_c, target))
        });
        let required: BTreeSet<&str> =
            signature.types().flat_map(|(_, ty)| types::requirements(ty)).collect();
        let mut tests: Vec<String> = required.into_iter().map(str::to_owned).collect();
        tests.extend(convention.iter().map(|each| format!("ATTRGEN_HAS(__{}__)", each.attribute)));
        match seen {
            Seen::Everywhere => {}
            Seen::Where(test) => {
                self.tests_family = true;
                tests.push(test);
            }
            Seen::Nowhere => {
                return Err("its types so that they are passed as LLVM passes them".into());
            }
        }
        let prototype = self.prototype(function, &in_c, slots, convention.as_ref());
        if tests.is_empty() {
            return Ok(prototype);
        }
        let lacking = match convention {
            Some(_) => "lacks its convention, or would pass its values in another way",
            None => "lacks one of its types, or would pass it in another way than LLVM",
        };
        let why = comment(&format!("{} is hidden where C {lacking}.", function.symbol.value));
        Ok(format!("{why}#if {}\n{prototype}#endif\n", tests.join(" && ")))
    }

    fn prototype(
        &mut self,
        function: &Function,
        in_c: &Signature,
        slots: &[Attributes],
        convention: Option<&Convention>,
    ) -> String {
        let mut parameters = Vec::new();
        let mut in_use = BTreeSet::new();
        for (ty, name) in in_c.parameters.iter().zip(&function.parameter_names) {
            let name = name.as_deref().map(identifier).filter(|name| in_use.insert(name.clone()));
            parameters.push(self.tags.declaration(ty, &name.unwrap_or_default()));
        }
        if in_c.is_variadic || parameters.is_empty() {
            parameters.push(if in_c.is_variadic { "..." } else { "void" }.into());
        }
        let (name, label) = self.name(function);
        let convention = convention.map(|each| format!("__{}__", each.attribute));
        let list: Vec<String> =
            convention.into_iter().chain(attributes::list(in_c, slots)).collect();
        let prefix = prefix(&list);
        format!(
            "{prefix}{}({}){label};\n",
            self.tags.declaration(&in_c.result, &name),
            parameters.join(", ")
        )
    }
}

/// The line of attributes above a declaration.
fn prefix(list: &[String]) -> String {
    if list.is_empty() {
        String::new()
    } else {
        format!("ATTRGEN_ATTRIBUTES({})\n", list.join(", "))
    }
}
