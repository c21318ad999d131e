//! A header for C and C++, so that a runtime written in either is held against the same table.

mod attributes;
mod conditions;
mod conventions;
mod rows;
mod targets;
mod types;
mod words;

use attrgen_core::check::Checked;
use attrgen_functions::check::Resolved;
use attrgen_rust::names;
use rustc_hash::FxHashMap;

use self::rows::Header;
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

/* Where a row has no true declaration, this takes its name, so that a definition cannot. */
#ifndef ATTRGEN_NO_DEFINITION
#define ATTRGEN_NO_DEFINITION(name) typedef struct attrgen_has_no_declaration_for_this name;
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
    let (tables, mut header) = (functions.tables(), Header::new(functions));
    let (mut body, mut tests) = (header.definitions(tables), 0);
    let is_present =
        |resolved: &Resolved| !by_target(tables, resolved, profiles, |_| ()).is_empty();
    // For each symbol, how many rows have it, and whether the profiles leave one of those.
    let mut symbols: FxHashMap<&str, (usize, bool)> = FxHashMap::default();
    for (member, resolved) in functions.members() {
        let (count, is_left) = symbols.entry(&member.row().symbol.value).or_default();
        (*count, *is_left) = (*count + 1, *is_left || is_present(resolved));
    }
    for (member, resolved) in functions.members() {
        // A runtime may have a body for a row that the profiles hide, and that must fit it too.
        let profiles = match (symbols[&*member.symbol.value], resolved.cases.first()) {
            ((1, false), Some((holding, _))) => holding & !tables.tests.mask(),
            ((_, false), _) => {
                body += &header.depends_on_profile(member);
                continue;
            }
            _ => profiles,
        };
        for (condition, text) in
            by_target(tables, resolved, profiles, |slots| header.row(member, slots))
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
