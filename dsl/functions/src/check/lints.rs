//! What LLVM accepts though no one can mean it.

use attrgen_runtime_function::{
    Access, Attribute, Attributes, Declaration, Kind, LlvmType, Location, Slot, Type, Value,
};
use attrgen_tablegen::diagnostic::catalog::{Lint, function as lint};

use super::case::{Case, Verdict};

/// Two kinds on one slot, and why that cannot be meant.
const PAIRS: &[(Kind, Kind, &Lint, &str)] = &[
    (Kind::NoReturn, Kind::WillReturn, lint::NEVER_RETURNS, "it promises to return, and never to"),
    (Kind::NoReturn, Kind::ReturnsTwice, lint::NEVER_RETURNS, "it returns twice, and never"),
    (
        Kind::NoReturn,
        Kind::Speculatable,
        lint::NEVER_RETURNS,
        "a call that never returns cannot be moved",
    ),
    (Kind::Hot, Kind::Cold, lint::OPPOSITE_HINTS, "it is called both often and seldom"),
    (
        Kind::NoInline,
        Kind::InlineHint,
        lint::OPPOSITE_HINTS,
        "inlining is both forbidden and asked for",
    ),
    (Kind::NoExt, Kind::SignExt, lint::OPPOSITE_HINTS, "the value is both extended and left alone"),
    (Kind::NoExt, Kind::ZeroExt, lint::OPPOSITE_HINTS, "the value is both extended and left alone"),
    (
        Kind::Initializes,
        Kind::ReadOnly,
        lint::FORBIDDEN_ACCESS,
        "it initialises what it may not write",
    ),
    (
        Kind::Initializes,
        Kind::ReadNone,
        lint::FORBIDDEN_ACCESS,
        "it initialises what it may not write",
    ),
    (Kind::StructRet, Kind::ReadOnly, lint::FORBIDDEN_ACCESS, "the result cannot be stored"),
    (Kind::StructRet, Kind::ReadNone, lint::FORBIDDEN_ACCESS, "the result cannot be stored"),
    (
        Kind::StructRet,
        Kind::DeadOnReturn,
        lint::FORBIDDEN_ACCESS,
        "the result is gone when the caller gets it",
    ),
];

/// The kinds that say that the function writes through a parameter.
const WRITTEN: [Kind; 3] = [Kind::WriteOnly, Kind::Initializes, Kind::StructRet];

/// The C library's functions that may return a second time.
const RETURN_TWICE: &[&str] = &[
    "__intrinsic_setjmp",
    "__intrinsic_setjmpex",
    "__sigsetjmp",
    "_setjmp",
    "_setjmp3",
    "_setjmpex",
    "getcontext",
    "savectx",
    "setjmp",
    "sigsetjmp",
    "vfork",
];

/// An attribute on its slot.
type At<'d> = (Slot, &'d Attribute);

pub(super) fn check(case: &mut Case<'_>, declaration: &Declaration) {
    let mut linter = Linter { case, declaration, function: declaration.attributes(Slot::Function) };
    for (slot, attributes) in declaration.slots() {
        linter.extension(slot, attributes);
        if attributes.is_empty() {
            continue;
        }
        for &(one, other, lint, why) in PAIRS {
            if attributes.has(one) {
                linter.pair(lint, (slot, one), (slot, other), why);
            }
        }
        if slot != Slot::Function {
            linter.access(slot, attributes);
            linter.returned(slot);
            linter.impossible(slot, attributes);
        }
    }
    linter.effects();
    linter.no_effect();
    linter.second_return();
    linter.allocator();
}

struct Linter<'c, 'a, 'd> {
    case: &'c mut Case<'a>,
    declaration: &'d Declaration,
    function: &'d Attributes,
}

impl<'d> Linter<'_, '_, 'd> {
    fn at(&self, (slot, kind): (Slot, Kind)) -> Option<At<'d>> {
        Some((slot, self.declaration.attributes(slot).get(kind)?))
    }

    /// Reports two attributes, if both are there.
    fn pair(&mut self, lint: &'static Lint, one: (Slot, Kind), other: (Slot, Kind), why: &str) {
        if let (Some(one), Some(other)) = (self.at(one), self.at(other)) {
            let message = format!("`{}` contradicts `{}`", one.1, other.1);
            self.case.finding(Verdict::Lint(lint), one.0, message, &[one, other]).help =
                Some(why.into());
        }
    }

    /// Reports an attribute, if it is there.
    fn alone(&mut self, lint: &'static Lint, one: (Slot, Kind), what: &str) {
        if let Some(one) = self.at(one) {
            self.case.finding(Verdict::Lint(lint), one.0, format!("`{}` {what}", one.1), &[one]);
        }
    }

    fn extension(&mut self, slot: Slot, attributes: &Attributes) {
        let signature = &self.case.function.signature;
        match signature.ty(slot) {
            Some(Type::Llvm(LlvmType::Integer(bits @ ..=32)))
                if signature.is_openmp
                    && ![Kind::SignExt, Kind::ZeroExt, Kind::NoExt]
                        .iter()
                        .any(|&kind| attributes.has(kind)) =>
            {
                let message =
                    format!("this `i{bits}` is not extended, as some targets need it to be");
                self.case
                    .finding(Verdict::Lint(lint::MISSING_EXTENSION), slot, message, &[])
                    .help =
                    Some("give it `SExt` or `ZExt` in the function's `__OMP_RTL_ATTRS` row".into());
            }
            Some(ty) if attributes.has(Kind::NoExt) && ty.is_signed().is_some() => {
                let what = format!("stands on `{ty}`, which some targets extend");
                self.alone(lint::OPPOSITE_HINTS, (slot, Kind::NoExt), &what);
            }
            _ => {}
        }
    }

    fn access(&mut self, slot: Slot, attributes: &Attributes) {
        const MEMORY: (Slot, Kind) = (Slot::Function, Kind::Memory);
        let arguments = self.function.memory().at(Location::Arguments);
        // Some tables mark each pointer `readonly`, read or not. So only `memory(none)` counts.
        if self.function.memory().anywhere() == Access::None {
            let why = "LLVM takes the function to read nothing, and drops the stores before a call; \
                       write `memory(argmem: read)`, or `readnone` on the pointer";
            let kind = if attributes.has(Kind::ByVal) { Kind::ByVal } else { Kind::ReadOnly };
            self.pair(lint::UNREAD_POINTER, (slot, kind), MEMORY, why);
        }
        // A `byval` parameter is the function's own copy.
        if attributes.has(Kind::ByVal) {
            return;
        }
        if let Some(&kind) = WRITTEN.iter().find(|&&kind| attributes.has(kind)) {
            if !arguments.writes() {
                self.pair(
                    lint::FORBIDDEN_ACCESS,
                    (slot, kind),
                    MEMORY,
                    "the function may not write through its arguments",
                );
            } else if !self.function.has(Kind::Memory) {
                let why = "a speculatable function has no effect but its result";
                self.pair(
                    lint::FORBIDDEN_ACCESS,
                    (slot, kind),
                    (Slot::Function, Kind::Speculatable),
                    why,
                );
            }
        } else if arguments == Access::Write {
            self.pair(
                lint::FORBIDDEN_ACCESS,
                (slot, Kind::ReadOnly),
                MEMORY,
                "the function may not read through its arguments",
            );
        }
    }

    fn returned(&mut self, slot: Slot) {
        let returned = (slot, Kind::Returned);
        if self.at(returned).is_none() {
            return;
        }
        self.pair(
            lint::NEVER_RETURNS,
            returned,
            (Slot::Function, Kind::NoReturn),
            "it returns its argument, and never returns",
        );
        self.pair(
            lint::RETURNED_POINTER,
            returned,
            (Slot::Result, Kind::NoAlias),
            "the result is both a new pointer and the argument",
        );
        let value = |at: (Slot, Kind)| self.at(at).map(|(_, attribute)| attribute.value());
        let (captures, ranges) = (
            value((slot, Kind::Captures)),
            [slot, Slot::Result].map(|slot| value((slot, Kind::Range))),
        );
        if matches!(captures, Some(Value::Captures(captures)) if !captures.may_return()) {
            let why = "returning a pointer captures it; write `captures(ret: address, provenance)`";
            self.pair(lint::RETURNED_POINTER, returned, (slot, Kind::Captures), why);
        }
        if let [Some(Value::Range(a)), Some(Value::Range(b))] = ranges
            && !a.contains(b.start)
            && !b.contains(a.start)
        {
            let why = "the argument is returned, so it lies in both ranges";
            self.pair(
                lint::IMPOSSIBLE_VALUE,
                (slot, Kind::Range),
                (Slot::Result, Kind::Range),
                why,
            );
        }
    }

    fn impossible(&mut self, slot: Slot, attributes: &Attributes) {
        const ALL_FLOATS: u16 = 0x3FF;
        for attribute in attributes {
            let is_empty = match attribute.value() {
                Value::Range(range) => range.start == range.end,
                Value::FloatClasses(mask) => *mask == ALL_FLOATS,
                _ => false,
            };
            if is_empty {
                let why = "no value is left but poison, and `noundef` rules that out";
                self.pair(
                    lint::IMPOSSIBLE_VALUE,
                    (slot, attribute.kind()),
                    (slot, Kind::NoUndef),
                    why,
                );
            }
        }
    }

    fn effects(&mut self) {
        let on = |kind: Kind| (Slot::Function, kind);
        let writes = self.function.memory().anywhere().writes();
        if writes {
            let why = "a speculatable function has no effect but its result";
            self.pair(lint::FORBIDDEN_ACCESS, on(Kind::Speculatable), on(Kind::Memory), why);
        } else if self.function.has(Kind::NoUnwind) {
            let why = "it must make progress, but cannot return, unwind or write";
            self.pair(lint::NEVER_RETURNS, on(Kind::NoReturn), on(Kind::MustProgress), why);
        }
    }

    fn no_effect(&mut self) {
        let (function, declaration) = (self.function, self.declaration);
        // With `mustprogress`, a function that only reads has to return.
        let returns = function.has(Kind::WillReturn) || function.has(Kind::MustProgress);
        // A contradiction has a lint of its own, and LLVM treats its intrinsics by their names.
        let is_exempt = function.has(Kind::NoReturn)
            || function.has(Kind::AllocKind)
            || declaration.slots().any(|(_, each)| WRITTEN.iter().any(|&kind| each.has(kind)))
            || declaration.symbol().starts_with("llvm.");
        if *declaration.result() == LlvmType::Void
            && returns
            && function.has(Kind::NoUnwind)
            && !is_exempt
            && !function.memory().anywhere().writes()
            && let Some(memory) = self.at((Slot::Function, Kind::Memory))
        {
            let message = format!("with `{}` and no result, a call does nothing", memory.1);
            let help = "LLVM deletes each call; say what it changes, as with \
                        `memory(inaccessiblemem: readwrite)`";
            self.case.finding(Verdict::Lint(lint::NO_EFFECT), memory.0, message, &[memory]).help =
                Some(help.into());
        }
    }

    fn second_return(&mut self) {
        let symbol = self.declaration.symbol();
        if RETURN_TWICE.contains(&symbol) && !self.function.has(Kind::ReturnsTwice) {
            let message = format!("`{symbol}` may return twice, but lacks `returns_twice`");
            let verdict = Verdict::Lint(lint::MISSING_RETURNS_TWICE);
            self.case.finding(verdict, Slot::Function, message, &[]).help =
                Some("without it, LLVM reuses stack slots that the second return needs".into());
        }
    }

    fn allocator(&mut self) {
        const KIND: (Slot, Kind) = (Slot::Function, Kind::AllocKind);
        const MEMORY: (Slot, Kind) = (Slot::Function, Kind::Memory);
        let declaration = self.declaration;
        let with = |kind: Kind| {
            declaration
                .slots()
                .filter(move |(_, each)| each.has(kind))
                .map(move |(slot, _)| (slot, kind))
        };
        let returns_pointer = matches!(declaration.result(), LlvmType::Pointer(_));
        let pointers: Vec<(Slot, Kind)> = with(Kind::AllocPtr).collect();
        if !returns_pointer {
            for at in with(Kind::AllocSize).chain(with(Kind::AllocAlign)) {
                self.alone(lint::ALLOCATOR, at, "describes a returned pointer, and there is none");
            }
        }
        if let [first, second, ..] = pointers[..] {
            self.pair(lint::ALLOCATOR, second, first, "an allocator works on one pointer");
        }
        let Some(Value::AllocKind(kind)) = self.function.get(Kind::AllocKind).map(Attribute::value)
        else {
            return;
        };
        if !self.function.memory().anywhere().writes() {
            self.pair(
                lint::ALLOCATOR,
                KIND,
                MEMORY,
                "allocating and freeing count as writes, or two calls would fold into one",
            );
        }
        if !kind.has("free") {
            self.pair(
                lint::NEVER_RETURNS,
                KIND,
                (Slot::Function, Kind::NoReturn),
                "it returns a block, and never returns",
            );
            if !returns_pointer {
                self.alone(lint::ALLOCATOR, KIND, "needs a function that returns a pointer");
            }
        }
        if kind.has("alloc") {
            with(Kind::Returned).for_each(|at| {
                self.pair(lint::ALLOCATOR, at, KIND, "the new block would be the argument")
            });
            pointers.iter().for_each(|&at| {
                self.pair(
                    lint::ALLOCATOR,
                    at,
                    KIND,
                    "`allocptr` is for functions that free or reallocate",
                )
            });
            return;
        }
        self.pair(lint::ALLOCATOR, KIND, (Slot::Function, Kind::NoFree), "it frees, and does not");
        if pointers.is_empty() {
            self.alone(
                lint::ALLOCATOR,
                KIND,
                "frees the parameter marked `allocptr`, and there is none",
            );
        }
        for (slot, _) in pointers {
            for other in [Kind::NoFree, Kind::ReadOnly, Kind::ReadNone] {
                self.pair(
                    lint::ALLOCATOR,
                    (slot, other),
                    KIND,
                    "this pointer is freed, which counts as a write",
                );
            }
        }
    }
}
