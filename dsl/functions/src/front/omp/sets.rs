//! Evaluates the C++ expressions that make the table's attribute sets.

use attrgen_runtime_function::{Access, Attribute, Kind, Location, Memory};
use attrgen_tablegen::diagnostic::catalog::{function as code, language};
use attrgen_tablegen::source::{Span, Spanned};

use super::Reader;
use super::rows::{Argument, Term};
use crate::model::Item;
use crate::model::conditions::Condition;

/// The names in `Attribute::AttrKind` that are not the IR's spelling in other capitals.
const KINDS: &[(&str, Kind)] = &[
    ("Alignment", Kind::Align),
    ("AllocatedPointer", Kind::AllocPtr),
    ("InaccessibleMemOrArgMemOnly", Kind::InaccessibleOrArgMemOnly),
    ("OptimizeForDebugging", Kind::OptDebug),
    ("OptimizeForSize", Kind::OptSize),
    ("OptimizeNone", Kind::OptNone),
    ("SExt", Kind::SignExt),
    ("StackAlignment", Kind::AlignStack),
    ("StackProtect", Kind::Ssp),
    ("StackProtectReq", Kind::SspReq),
    ("StackProtectStrong", Kind::SspStrong),
    ("ZExt", Kind::ZeroExt),
];

/// The value of a set's expression.
#[derive(Clone, Default)]
pub(super) struct SetValue {
    pub(super) items: Vec<Item>,
    /// `SExt` or `ZExt`. LLVM's builder takes it for the integer's sign, not for an attribute.
    pub(super) extension: Option<Spanned<Attribute>>,
}

impl Reader<'_> {
    pub(super) fn set(&mut self, terms: &[Term<'_>], whole: Span) -> SetValue {
        let position = |mark: &str| terms.iter().position(|term| term.word == mark);
        if let (Some(question), Some(colon)) = (position("?"), position(":"))
            && question < colon
            && !terms[colon..].iter().any(|term| term.word == "?")
        {
            let then = self.set(&terms[question + 1..colon], whole);
            let otherwise = self.set(&terms[colon + 1..], whole);
            return self.choice(&terms[..question], then, otherwise, whole);
        }
        match terms {
            [Term { word: "AttributeSet", arguments, .. }] => self.attributes(arguments),
            [Term { word: "", arguments, .. }] if arguments.len() == 1 => {
                self.set(&arguments[0], whole)
            }
            [Term { word: "", arguments, .. }] if arguments.is_empty() => SetValue::default(),
            [name] if name.arguments.is_empty() => self.named_set(name),
            _ => {
                let span = terms.first().map_or(whole, |term| term.span);
                self.diagnostics.error(
                    language::SYNTAX,
                    span,
                    "expected `AttributeSet(…)` or a set's name",
                );
                SetValue::default()
            }
        }
    }

    fn named_set(&mut self, name: &Term<'_>) -> SetValue {
        let Some((id, extension)) = self.sets.get(name.word) else {
            let message = format!("there is no set `{}`", name.word);
            let known = self.sets.keys().map(String::as_str);
            self.diagnostics
                .error(code::UNKNOWN_NAME, name.span, message)
                .suggest(name.word, known);
            return SetValue::default();
        };
        let span = name.span;
        SetValue {
            items: id.iter().map(|&value| Item::Set(Spanned { value, span })).collect(),
            extension: extension.clone().map(|value| Spanned { value, span }),
        }
    }

    fn choice(
        &mut self,
        test: &[Term<'_>],
        mut then: SetValue,
        mut otherwise: SetValue,
        whole: Span,
    ) -> SetValue {
        let extension = then.extension.or(otherwise.extension);
        if test.iter().any(|term| term.word == "getIntPtrType")
            && then.items.is_empty()
            && otherwise.items.is_empty()
        {
            // `SizeTyExt`: `usize` is extended only where it is narrow anyway.
            return SetValue { items: Vec::new(), extension };
        }
        if !matches!(test, [Term { word: "OptimisticAttributes", .. }]) {
            let span = test.first().map_or(whole, |term| term.span);
            self.diagnostics.error(
                language::SYNTAX,
                span,
                "expected `OptimisticAttributes` before `?`",
            );
        }
        // What both branches have needs no condition.
        let mut items = Vec::new();
        otherwise.items.retain(|item| {
            let is_same = |other: &Item| matches!((item, other), (Item::Leaf(a), Item::Leaf(b)) if a.value == b.value);
            let twin = then.items.iter().position(is_same);
            items.extend(twin.map(|at| then.items.remove(at)));
            twin.is_none()
        });
        if !then.items.is_empty() || !otherwise.items.is_empty() {
            items.push(Item::If(Condition::Bit(self.optimistic), then.items, otherwise.items));
        }
        SetValue { items, extension }
    }

    fn attributes(&mut self, arguments: &[Argument<'_>]) -> SetValue {
        let mut set = SetValue::default();
        for argument in arguments {
            let span = argument[0].span;
            match attribute(argument) {
                Ok(value)
                    if set.extension.is_none()
                        && matches!(value.kind(), Kind::SignExt | Kind::ZeroExt) =>
                {
                    set.extension = Some(Spanned { value, span });
                }
                Ok(value) => set.items.push(Item::attribute(value, span)),
                Err(message) => _ = self.diagnostics.error(code::INVALID_VALUE, span, message),
            }
        }
        set
    }
}

fn attribute(terms: &[Term<'_>]) -> Result<Attribute, String> {
    const EXPECTED: &str = "expected `EnumAttr`, `EnumAttrInt`, `AllocSizeAttr`, `AllocKindAttr`, `AllocFamilyAttr`, `MemoryAttr` or `NoCaptureAttr`, with its arguments";
    let [call] = terms else {
        return Err(EXPECTED.into());
    };
    let words: Vec<&str> = call.arguments.iter().map(|argument| argument[0].word).collect();
    let text = match (call.word, &words[..]) {
        ("NoCaptureAttr", []) => "captures(none)".to_owned(),
        ("EnumAttr", [name]) => kind(name)?.name().to_owned(),
        ("EnumAttrInt", [name, value]) => format!("{}({value})", kind(name)?.name()),
        ("AllocSizeAttr", [size, "None" | "std::nullopt"]) => format!("allocsize({size})"),
        ("AllocSizeAttr", [size, count]) => format!("allocsize({size}, {count})"),
        ("AllocKindAttr", [_]) => {
            let parts = call.arguments[0].iter().filter(|term| term.word != "|");
            let parts: Vec<_> =
                parts.map(|term| term.word.trim_start_matches("AllocFnKind::")).collect();
            format!("allockind(\"{}\")", parts.join(",").to_ascii_lowercase())
        }
        ("AllocFamilyAttr", [name]) if name.starts_with('"') && call.arguments[0].len() == 1 => {
            format!("\"alloc-family\"={name}")
        }
        ("MemoryAttr", [_]) => {
            let unknown = "expected `MemoryEffects::…(…)`, joined by `|` or `&`";
            return memory(&call.arguments[0]).map(Attribute::from).ok_or_else(|| unknown.into());
        }
        _ => return Err(EXPECTED.into()),
    };
    text.parse().map_err(|error: attrgen_runtime_function::Error| error.to_string())
}

fn kind(name: &str) -> Result<Kind, String> {
    let is_spelt_alike = |kind: &&Kind| kind.name().replace('_', "").eq_ignore_ascii_case(name);
    let renamed = KINDS.iter().find(|row| row.0 == name).map(|row| &row.1);
    let kind = renamed.or_else(|| Kind::ALL.iter().find(is_spelt_alike));
    kind.copied().ok_or_else(|| format!("there is no attribute `{name}`"))
}

fn memory(terms: &[Term<'_>]) -> Option<Memory> {
    let mut union = Memory::everywhere(Access::None);
    for alternative in terms.split(|term| term.word == "|") {
        let mut intersection = Memory::everywhere(Access::ReadWrite);
        for factor in alternative.split(|term| term.word == "&") {
            let [call] = factor else { return None };
            intersection = intersection.intersection(effects(call)?);
        }
        union = union.union(intersection);
    }
    Some(union)
}

fn effects(call: &Term<'_>) -> Option<Memory> {
    if let ("", [inner]) = (call.word, &call.arguments[..]) {
        return memory(inner);
    }
    let access = match call.arguments.first().map(|argument| argument[0].word) {
        None | Some("ModRefInfo::ModRef") => Access::ReadWrite,
        Some("ModRefInfo::Ref") => Access::Read,
        Some("ModRefInfo::Mod") => Access::Write,
        Some("ModRefInfo::NoModRef") => Access::None,
        Some(_) => return None,
    };
    let none = Memory::everywhere(Access::None);
    Some(match call.word.strip_prefix("MemoryEffects::")? {
        "none" => none,
        "unknown" => Memory::everywhere(Access::ReadWrite),
        "readOnly" => Memory::everywhere(Access::Read),
        "writeOnly" => Memory::everywhere(Access::Write),
        "argMemOnly" => none.with(Location::Arguments, access),
        "inaccessibleMemOnly" => none.with(Location::Inaccessible, access),
        "errnoMemOnly" => none.with(Location::Errno, access),
        "inaccessibleOrArgMemOnly" => {
            none.with(Location::Arguments, access).with(Location::Inaccessible, access)
        }
        _ => return None,
    })
}
