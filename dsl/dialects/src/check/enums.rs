//! Checks that each case of an enum can be stored, printed and read back.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::dialect as code;

use super::repeats::repeats;
use crate::model::{Case, Enum, is_keyword};

pub(super) fn check(each: &Enum, diagnostics: &mut Diagnostics) {
    let name = &each.item.name;
    for case in each.cases.iter().filter(|case| !fits(each, case)) {
        let message = format!(
            "`{}` is {}, which does not fit the {} bits of `{name}`",
            case.item.name, case.value, each.width
        );
        diagnostics.error(code::INVALID_ENUM, case.item.span, message);
    }
    for (first, second) in repeats(&each.cases, |case| Some(case.item.rust.clone())) {
        let message = format!("two cases of `{name}` would both be `{}`", second.item.rust);
        diagnostics
            .error(code::INVALID_ENUM, second.item.span, message)
            .label(first.item.span, "the first");
    }
    for (first, second) in repeats(&each.cases, |case| Some(case.keyword.clone())) {
        let message = format!("two cases of `{name}` have the keyword `{}`", second.keyword);
        diagnostics
            .error(code::INVALID_ENUM, second.item.span, message)
            .here(format!("`{}` could never be parsed", second.item.name))
            .label(first.item.span, format!("`{}` has it already", first.item.name));
    }
    for (first, second) in
        repeats(&each.cases, |case| fits(each, case).then(|| each.bits(case).to_string()))
    {
        let both = format!("`{}` and `{}` of `{name}`", first.item.name, second.item.name);
        let report = if each.flags.is_some() {
            let message = format!("{both} have the same bits, {:#x}", each.bits(second));
            diagnostics
                .lint(code::OVERLAPPING_BITS, second.item.span, message)
                .within(each.item.statement)
        } else {
            let message = format!("{both} have the same value, {}", second.value);
            diagnostics.error(code::INVALID_ENUM, second.item.span, message)
        };
        report.label(first.item.span, "the first");
    }
    let Some(flags) = &each.flags else { return };
    if !matches!(flags.separator.trim_matches(' '), "|" | ",") {
        let message =
            format!("the separator of `{name}` must be `|` or `,`, with any spaces around it");
        diagnostics.error(code::INVALID_ENUM, each.item.span, message);
    }
    for case in &each.cases {
        let keyword = &case.keyword;
        let why = if keyword.contains(flags.separator.trim()) {
            "holds the separator"
        } else if !flags.quoted && !is_keyword(keyword) {
            "is no bare word, and this enum is printed without quotes"
        } else {
            continue;
        };
        diagnostics.error(
            code::INVALID_ENUM,
            case.item.span,
            format!("the keyword `{keyword}` {why}"),
        );
    }
}

fn fits(each: &Enum, case: &Case) -> bool {
    (-(1_i128 << (each.width - 1))..1_i128 << each.width).contains(&case.value.into())
}
