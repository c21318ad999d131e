//! Holds one row against LLVM's table, and completes its symbol and its attributes.

use attrgen_runtime_function::__compiler::DEFAULT_LLVM;
use attrgen_runtime_function::{LlvmType, Slot, Target};
use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::function as code;
use attrgen_tablegen::records::Origin;
use attrgen_tablegen::source::Span;

use super::overloads::{Overloads, Refusal};
use super::signature::Patterns;
use super::table::Table;
use crate::model::Function;

/// A row must fit on each of these that has its types. They differ in the widths of `usize` and of
/// C's types.
const TRIPLES: [&str; 5] = [
    "x86_64-unknown-linux-gnu",
    "i686-unknown-linux-gnu",
    "wasm32-unknown-unknown",
    "x86_64-pc-windows-msvc",
    "msp430-none-elf",
];

/// What a suffix has in place of an integer as wide as a pointer, until the target is known.
const POINTER_SIZED: &str = "usize";

/// Where a row differs from its intrinsic, and the words that follow the intrinsic's name.
type Mismatch = (Span, String);

pub(super) struct Rows<'a> {
    table: &'a Table<'a>,
    targets: [Target; TRIPLES.len()],
}

impl<'a> Rows<'a> {
    pub(super) fn new(table: &'a Table<'a>) -> Self {
        let target = |triple| Target::new(triple, DEFAULT_LLVM).expect("a known triple");
        Self { table, targets: TRIPLES.map(target) }
    }

    pub(super) fn complete(&self, function: &mut Function, diagnostics: &mut Diagnostics) {
        let (written, span) = (function.symbol.value.clone(), function.symbol.span);
        let Some((intrinsic, given)) = self.table.find(&written) else {
            let message = format!("LLVM has no intrinsic `{written}`");
            diagnostics
                .error(code::INTRINSIC, span, message)
                .suggest(&written, self.table.symbols());
            function.is_broken = true;
            return;
        };
        let base = &written[..written.len() - given.len()];
        let outcome = match self.table.patterns(intrinsic) {
            Some(patterns) => self.suffixes(function, &patterns, given),
            None => {
                Err((span, "has types that attrgen cannot read in this version of LLVM".to_owned()))
            }
        };
        match outcome {
            Ok(suffixes) => function.symbol.value = format!("{base}{suffixes}"),
            Err((span, words)) => {
                diagnostics
                    .error(code::INTRINSIC, span, format!("`{base}` {words}"))
                    .label(intrinsic.span(), "LLVM defines it here");
                function.is_broken = true;
                return;
            }
        }
        let signature = function.signature.clone();
        self.table.add_attributes(intrinsic, function, diagnostics, &|slot| {
            let (_, ty) = signature.types().find(|each| each.0 == slot)?;
            let mut types = self.targets.iter().filter_map(|target| ty.llvm_type(target).ok());
            types.next().filter(|first| types.all(|other| other == *first))
        });
    }

    /// The suffixes for every target. `given` are those that the row has written.
    fn suffixes(
        &self,
        function: &Function,
        patterns: &Patterns,
        given: &str,
    ) -> Result<String, Mismatch> {
        let span = function.symbol.span;
        let mut found: Vec<(&Target, String)> = Vec::new();
        for target in &self.targets {
            // Where a type is lacking, as `u128` is on i686, the checker says so for that target.
            let Some(types) = types_on(target, function) else { continue };
            let suffixes = suffixes_of(&types, function, patterns).map_err(|(span, words)| {
                let is_first = found.is_empty();
                (span, if is_first { words } else { format!("{words} on {}", target.triple()) })
            })?;
            found.push((target, suffixes));
        }
        let with_bits = |bits| found.iter().find(|each| each.0.pointer_bits() == bits);
        let (Some((_, wide)), Some((_, narrow))) = (with_bits(64), with_bits(32)) else {
            return Err((span, "cannot be declared with these types".to_owned()));
        };
        let suffixes = generalised(wide, narrow);
        let on = |target: &Target| {
            suffixes.replace(POINTER_SIZED, &format!("i{}", target.pointer_bits()))
        };
        if found.iter().any(|(target, found)| on(target) != *found) {
            let words = "is overloaded on a type that differs between targets in another way than `usize` does";
            return Err((span, words.to_owned()));
        }
        if !given.is_empty() && given != suffixes {
            let wanted = if suffixes.is_empty() {
                "no suffix".to_owned()
            } else {
                format!("the suffix `{suffixes}`")
            };
            return Err((span, format!("has {wanted} with these types, not `{given}`")));
        }
        Ok(suffixes)
    }
}

fn types_on(target: &Target, function: &Function) -> Option<Vec<(Slot, LlvmType)>> {
    function.signature.types().map(|(slot, ty)| Some((slot, ty.llvm_type(target).ok()?))).collect()
}

fn suffixes_of(
    types: &[(Slot, LlvmType)],
    function: &Function,
    patterns: &Patterns,
) -> Result<String, Mismatch> {
    let (signature, span) = (&function.signature, function.symbol.span);
    let (wanted, count) = (patterns.parameters.len(), signature.parameters.len());
    if (wanted, patterns.is_variadic) != (count, signature.is_variadic) {
        let rest = |is_variadic| if is_variadic { " and `...`" } else { "" };
        let (plural, wanted_rest) =
            (if wanted == 1 { "" } else { "s" }, rest(patterns.is_variadic));
        let words = format!(
            "takes {wanted} parameter{plural}{wanted_rest}, not {count}{}",
            rest(signature.is_variadic)
        );
        return Err((span, words));
    }
    let place = |slot: Slot| function.slots[slot.position()].span;
    let pairs = || [&patterns.result].into_iter().chain(&patterns.parameters).zip(types);
    let mut overloads = Overloads::default();
    pairs().for_each(|(pattern, (_, ty))| overloads.note(pattern, ty));
    for (pattern, &(slot, ref ty)) in pairs() {
        let wanted = match overloads.expected(pattern, ty) {
            Ok(expected) if expected == *ty => continue,
            Ok(expected) => format!("`{expected}`"),
            Err(Refusal::Wants(words)) => words,
            Err(Refusal::Underivable(chosen)) => {
                return Err((place(slot), format!("has no type here that goes with `{chosen}`")));
            }
        };
        let verb = if slot == Slot::Result { "returns" } else { "takes" };
        return Err((place(slot), format!("{verb} {wanted} here, not `{ty}`")));
    }
    overloads.suffixes().ok_or((span, "cannot be overloaded on these types".to_owned()))
}

/// Puts [`POINTER_SIZED`] where a 64-bit target's suffixes have `i64`, and a 32-bit one's `i32`.
fn generalised(wide: &str, narrow: &str) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for (at, found) in wide.match_indices("i64") {
        if narrow.get(at..at + found.len()) == Some("i32") {
            text.extend([&wide[done..at], POINTER_SIZED]);
            done = at + found.len();
        }
    }
    text + &wide[done..]
}

/// Two rows whose symbols differ only until the target is known would be declared twice there.
pub(super) fn refuse_twins(functions: &[Function], diagnostics: &mut Diagnostics) {
    let is_sized = |function: &&Function| {
        function.symbol.value.starts_with("llvm.") && function.symbol.value.contains(POINTER_SIZED)
    };
    for sized in functions.iter().filter(is_sized) {
        let symbols =
            ["i16", "i32", "i64"].map(|width| sized.symbol.value.replace(POINTER_SIZED, width));
        // With a condition on each, it is for their author to keep the two apart.
        let is_twin = |other: &&Function| {
            symbols.contains(&other.symbol.value) && (sized.when.is_none() || other.when.is_none())
        };
        if let Some(twin) = functions.iter().find(is_twin) {
            let message = format!("on some targets, two rows are both `{}`", twin.symbol.value);
            diagnostics
                .error(code::DUPLICATE, sized.symbol.span, message)
                .label(twin.symbol.span, "the other")
                .help("write one row for each fixed width, and choose between them with `when`");
        }
    }
}
