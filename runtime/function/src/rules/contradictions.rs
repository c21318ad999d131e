//! What LLVM accepts though no one can mean it.

use alloc::format;
use alloc::vec::Vec;

use crate::ir::{
    Access, Attribute, Attributes, Declaration, Fault, Kind, Lint, LlvmType, Location, Rule, Slot,
    Value,
};

/// Two kinds on one slot, and why that cannot be meant.
const PAIRS: &[(Kind, Kind, Lint, &str)] = &[
    (Kind::NoReturn, Kind::WillReturn, Lint::NeverReturns, "it promises to return, and never to"),
    (Kind::NoReturn, Kind::ReturnsTwice, Lint::NeverReturns, "it returns twice, and never"),
    (
        Kind::NoReturn,
        Kind::Speculatable,
        Lint::NeverReturns,
        "a call that never returns cannot be moved",
    ),
    (Kind::Hot, Kind::Cold, Lint::OppositeHints, "it is called both often and seldom"),
    (
        Kind::NoInline,
        Kind::InlineHint,
        Lint::OppositeHints,
        "inlining is both forbidden and asked for",
    ),
    (Kind::NoExt, Kind::SignExt, Lint::OppositeHints, "the value is both extended and left alone"),
    (Kind::NoExt, Kind::ZeroExt, Lint::OppositeHints, "the value is both extended and left alone"),
    (
        Kind::Initializes,
        Kind::ReadOnly,
        Lint::ForbiddenAccess,
        "it initialises what it may not write",
    ),
    (
        Kind::Initializes,
        Kind::ReadNone,
        Lint::ForbiddenAccess,
        "it initialises what it may not write",
    ),
    (Kind::StructRet, Kind::ReadOnly, Lint::ForbiddenAccess, "the result cannot be stored"),
    (Kind::StructRet, Kind::ReadNone, Lint::ForbiddenAccess, "the result cannot be stored"),
    (
        Kind::StructRet,
        Kind::DeadOnReturn,
        Lint::ForbiddenAccess,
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

/// The faults of a declaration that is not lowered yet, or that a module has. Each is a [`Lint`].
pub fn contradictions(declaration: &Declaration) -> Vec<Fault> {
    let mut linter = Linter {
        declaration,
        function: declaration.attributes(Slot::Function),
        faults: Vec::new(),
    };
    for (slot, attributes) in declaration.slots() {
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
    linter.faults
}

struct Linter<'d> {
    faults: Vec<Fault>,
    declaration: &'d Declaration,
    function: &'d Attributes,
}

impl<'d> Linter<'d> {
    fn at(&self, (slot, kind): (Slot, Kind)) -> Option<At<'d>> {
        Some((slot, self.declaration.attributes(slot).get(kind)?))
    }

    /// Reports two attributes, if both are there.
    fn pair(&mut self, lint: Lint, one: (Slot, Kind), other: (Slot, Kind), why: &'static str) {
        if let (Some(one), Some(other)) = (self.at(one), self.at(other)) {
            let message = format!("`{}` contradicts `{}`", one.1, other.1);
            self.faults.push(Fault {
                message,
                help: Some(why),
                ..Fault::between(Rule::Lint(lint), one, other)
            });
        }
    }

    /// Reports an attribute, if it is there.
    fn alone(&mut self, lint: Lint, one: (Slot, Kind), what: &str) {
        if let Some((slot, attribute)) = self.at(one) {
            self.faults.push(Fault::new(
                Rule::Lint(lint),
                slot,
                attribute,
                format!("`{attribute}` {what}"),
            ));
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
            self.pair(Lint::UnreadPointer, (slot, kind), MEMORY, why);
        }
        // A `byval` parameter is the function's own copy.
        if attributes.has(Kind::ByVal) {
            return;
        }
        if let Some(&kind) = WRITTEN.iter().find(|&&kind| attributes.has(kind)) {
            if !arguments.writes() {
                self.pair(
                    Lint::ForbiddenAccess,
                    (slot, kind),
                    MEMORY,
                    "the function may not write through its arguments",
                );
            } else if !self.function.has(Kind::Memory) {
                let why = "a speculatable function has no effect but its result";
                self.pair(
                    Lint::ForbiddenAccess,
                    (slot, kind),
                    (Slot::Function, Kind::Speculatable),
                    why,
                );
            }
        } else if arguments == Access::Write {
            self.pair(
                Lint::ForbiddenAccess,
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
            Lint::NeverReturns,
            returned,
            (Slot::Function, Kind::NoReturn),
            "it returns its argument, and never returns",
        );
        self.pair(
            Lint::ReturnedPointer,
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
            self.pair(Lint::ReturnedPointer, returned, (slot, Kind::Captures), why);
        }
        if let [Some(Value::Range(a)), Some(Value::Range(b))] = ranges
            && !a.contains(b.start)
            && !b.contains(a.start)
        {
            let why = "the argument is returned, so it lies in both ranges";
            self.pair(Lint::ImpossibleValue, (slot, Kind::Range), (Slot::Result, Kind::Range), why);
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
                    Lint::ImpossibleValue,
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
            self.pair(Lint::ForbiddenAccess, on(Kind::Speculatable), on(Kind::Memory), why);
        } else if self.function.has(Kind::NoUnwind) {
            let why = "it must make progress, but cannot return, unwind or write";
            self.pair(Lint::NeverReturns, on(Kind::NoReturn), on(Kind::MustProgress), why);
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
            || declaration.is_intrinsic();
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
            let fault = Fault::new(Rule::Lint(Lint::NoEffect), memory.0, memory.1, message);
            self.faults.push(Fault { help: Some(help), ..fault });
        }
    }

    fn second_return(&mut self) {
        let symbol = self.declaration.symbol();
        if RETURN_TWICE.contains(&symbol) && !self.function.has(Kind::ReturnsTwice) {
            let message = format!("`{symbol}` may return twice, but lacks `returns_twice`");
            let help = Some("without it, LLVM reuses stack slots that the second return needs");
            let fault = Fault::at(Rule::Lint(Lint::MissingReturnsTwice), Slot::Function, message);
            self.faults.push(Fault { help, ..fault });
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
                self.alone(Lint::Allocator, at, "describes a returned pointer, and there is none");
            }
        }
        if let [first, second, ..] = pointers[..] {
            self.pair(Lint::Allocator, second, first, "an allocator works on one pointer");
        }
        let Some(Value::AllocKind(kind)) = self.function.get(Kind::AllocKind).map(Attribute::value)
        else {
            return;
        };
        if !self.function.memory().anywhere().writes() {
            self.pair(
                Lint::Allocator,
                KIND,
                MEMORY,
                "allocating and freeing count as writes, or two calls would fold into one",
            );
        }
        if !kind.has("free") {
            self.pair(
                Lint::NeverReturns,
                KIND,
                (Slot::Function, Kind::NoReturn),
                "it returns a block, and never returns",
            );
            if !returns_pointer {
                self.alone(Lint::Allocator, KIND, "needs a function that returns a pointer");
            }
        }
        if kind.has("alloc") {
            with(Kind::Returned).for_each(|at| {
                self.pair(Lint::Allocator, at, KIND, "the new block would be the argument")
            });
            pointers.iter().for_each(|&at| {
                self.pair(
                    Lint::Allocator,
                    at,
                    KIND,
                    "`allocptr` is for functions that free or reallocate",
                )
            });
            return;
        }
        self.pair(Lint::Allocator, KIND, (Slot::Function, Kind::NoFree), "it frees, and does not");
        if pointers.is_empty() {
            self.alone(
                Lint::Allocator,
                KIND,
                "frees the parameter marked `allocptr`, and there is none",
            );
        }
        for (slot, _) in pointers {
            for other in [Kind::NoFree, Kind::ReadOnly, Kind::ReadNone] {
                self.pair(
                    Lint::Allocator,
                    (slot, other),
                    KIND,
                    "this pointer is freed, which counts as a write",
                );
            }
        }
    }
}
