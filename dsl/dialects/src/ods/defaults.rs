//! Works out the C++ expressions that commonly stand as defaults.

use super::upstream::{BUILDER_INTEGERS, CONSTANTS, EMPTY_VALUES, INTEGERS, PLAIN_TYPES, meaning};
use super::view::Def;
use super::{Lowering, cpp};
use crate::model::{Builtin, DefinitionId, EnumId, IntegerType, Kind, Value, ValueType};

/// A longer expression is left to a hook. The limit bounds the time spent on nested calls.
const LONGEST: usize = 1000;

/// Whether the expression is the type's default constructor, or a null.
pub(super) fn is_empty_value(text: &str, ty: &str) -> bool {
    let constructs = |head: &str| cpp::bare(head) == cpp::bare(ty);
    EMPTY_VALUES.contains(&cpp::bare(text))
        || text
            .trim()
            .strip_suffix("()")
            .or_else(|| text.trim().strip_suffix("{}"))
            .is_some_and(constructs)
}

impl<'a> Lowering<'a> {
    /// The value of C++'s default constructor, or `None` if that is a null and no real value.
    pub(super) fn zero(&self, ty: &ValueType) -> Option<Value> {
        match ty {
            ValueType::Bool => Some(Value::Bool(false)),
            ValueType::Integer(_) => Some(Value::Integer(0)),
            ValueType::Float => Some(Value::Float(0.0)),
            ValueType::String => Some(Value::String(String::new())),
            ValueType::Enum(id) => {
                let each = &self.model[*id];
                let has_zero =
                    each.flags.is_some() || each.cases.iter().any(|case| case.value == 0);
                has_zero.then_some(Value::Enum(*id, 0))
            }
            _ => None,
        }
    }

    /// The value of an expression. `class` is the C++ that may declare constants for it.
    pub(super) fn evaluate(&mut self, text: &str, ty: &ValueType, class: &str) -> Option<Value> {
        if let Some(rust) = text.strip_prefix("rust:") {
            return Some(Value::Rust(rust.trim().to_owned()));
        } else if text.len() > LONGEST {
            return None;
        }
        let text = cpp::unwrapped(constant(class, text.trim()).unwrap_or(text));
        match ty.present() {
            ValueType::Bool => boolean(text).map(Value::Bool),
            ValueType::Integer(ty) => integer(text, *ty).map(Value::Integer),
            ValueType::Float => cpp::float(text).map(Value::Float),
            ValueType::String => cpp::string(text).map(Value::String),
            ValueType::Enum(id) => self.enum_value(text, *id),
            ValueType::Definition(id) => self.dialect_value(text, *id),
            ValueType::Builtin(Builtin::BoolAttr) => {
                boolean(last_argument(text, "BoolAttr")?).map(Value::Bool)
            }
            ValueType::Builtin(Builtin::StringAttr) => {
                cpp::string(last_argument(text, "StringAttr")?).map(Value::String)
            }
            ValueType::Builtin(class) => {
                let (found, text) = builtin(text, class.kind())?;
                (found == Some(*class)).then_some(Value::Builtin(text))
            }
            ValueType::Any(kind) => Some(match builtin(text, *kind)? {
                (Some(Builtin::NoneType), _) => Value::NoneType,
                (_, text) => Value::Builtin(text),
            }),
            // A number or a truth value is spelt alike in both languages.
            ValueType::Rust(_) if *ty.present() == *ty => {
                let is_literal = text.parse::<i128>().is_ok() || matches!(text, "true" | "false");
                is_literal.then(|| Value::Rust(text.to_owned()))
            }
            _ => None,
        }
    }

    /// The default of an enum that `--map-type` maps to the Rust type at `path`. Without a `text`,
    /// it is the case whose value is zero.
    pub(super) fn mapped_case(
        &mut self,
        of: Def<'a>,
        path: &str,
        text: Option<&str>,
    ) -> Option<Value> {
        let cases = self.enumeration(of).cases;
        let wanted = text.map(|text| cpp::last_segment(cpp::unwrapped(text)));
        let case = cases
            .iter()
            .find(|case| wanted.map_or(case.value == 0, |name| name == case.item.name))?;
        let is_single = text.is_none_or(|text| !text.contains('|'));
        is_single.then(|| Value::Rust(format!("{path}::{}", case.item.rust)))
    }

    fn enum_value(&self, text: &str, id: EnumId) -> Option<Value> {
        let each = &self.model[id];
        let names = cpp::split(text, '|');
        let mut bits = 0;
        for name in &names {
            bits |= each
                .bits(each.cases.iter().find(|case| case.item.name == cpp::last_segment(name))?);
        }
        (names.len() == 1 || each.flags.is_some()).then_some(Value::Enum(id, bits))
    }

    /// A definition without parameters, or the attribute of an enum.
    fn dialect_value(&mut self, text: &str, id: DefinitionId) -> Option<Value> {
        let def: Def = self.queue[id.0];
        let (function, arguments) = cpp::call(text)?;
        let is_whole =
            self.home_of(def).is_none() || def.is_a("EnumAttr") || def.dag("parameters").is_empty();
        let is_declarative = is_whole
            && !def.bit("hasCustomAssemblyFormat")
            && !def.text("assemblyFormat").contains("custom<");
        if cpp::last_segment(function.strip_suffix("::get")?) != def.text("cppClassName")
            || !is_declarative
        {
            return None;
        }
        let values = match (def.dag("parameters").as_slice(), arguments.as_slice()) {
            ([], [_context]) => Vec::new(),
            ([(parameter, _)], [_context, case]) => {
                let ty = self.method_type(parameter.cpp_type()?, def.namespace());
                let Some(ValueType::Enum(of)) = ty else {
                    return None;
                };
                vec![self.enum_value(case, of)?]
            }
            _ => return None,
        };
        Some(Value::Definition(id, values))
    }
}

/// The initialiser of a `constexpr` named `name`.
fn constant<'t>(class: &'t str, name: &str) -> Option<&'t str> {
    class.split(';').filter(|declaration| declaration.contains("constexpr")).find_map(
        |declaration| {
            let (head, value) = declaration.rsplit_once('=')?;
            (head.split_whitespace().next_back() == Some(name)).then_some(value)
        },
    )
}

fn boolean(text: &str) -> Option<bool> {
    match text {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

fn integer(text: &str, ty: IntegerType) -> Option<i128> {
    let range = ty.range();
    if let Some((of, limit)) =
        cpp::bare(text).strip_prefix("numeric_limits<").and_then(|rest| rest.split_once(">::"))
    {
        let of = meaning(INTEGERS, cpp::bare(of))?.range();
        return match limit {
            "max()" => Some(*of.end()),
            "min()" => Some(*of.start()),
            _ => None,
        };
    } else if let Some(&(value, _)) = CONSTANTS.iter().find(|(_, name)| text.ends_with(name)) {
        return Some(value.into());
    }
    // C++ wraps a negative number into an unsigned type.
    let value = cpp::integer(text)?;
    Some(if value < 0 && *range.start() == 0 { value + range.end() + 1 } else { value })
}

/// The `x` of `Class::get(context, x)` or `$_builder.getClass(x)`.
fn last_argument<'t>(text: &'t str, class: &str) -> Option<&'t str> {
    let (function, arguments) = cpp::call(text)?;
    (made_by(function)? == class).then(|| arguments.last().copied())?
}

/// `IntegerAttr::get` gives `IntegerAttr`, and `$_builder.getI32Type` gives `I32Type`.
fn made_by(function: &str) -> Option<&str> {
    function.strip_prefix("$_builder.get").or_else(|| function.strip_suffix("::get").map(cpp::bare))
}

/// The class and the MLIR text of the builtin that a call makes. A float type has no class.
fn builtin(text: &str, kind: Kind) -> Option<(Option<Builtin>, String)> {
    let (function, arguments) = cpp::call(text)?;
    let last = arguments.last().copied().unwrap_or_default();
    let number = |text: &str, ty: &str| {
        let width: u32 = ty
            .strip_prefix('i')
            .filter(|_| ty != "index")
            .map_or(Some(64), |width| width.parse().ok())?;
        let value = cpp::integer(text)
            .filter(|value| width > 1 && value.unsigned_abs().checked_shr(width - 1) == Some(0))?;
        Some(format!("{value} : {ty}"))
    };
    let width_of = |name: &str, suffix: &str| {
        let ty = name.strip_suffix(suffix)?.to_ascii_lowercase();
        BUILDER_INTEGERS.contains(&ty.as_str()).then_some(ty)
    };
    let name = made_by(function)?;
    if let (Kind::Type, Some(&(class, spelling))) = (kind, meaning(PLAIN_TYPES, name)) {
        return Some((class, spelling.to_owned()));
    }
    let (class, text) = match (kind, name) {
        (Kind::Type, "IntegerType") => {
            (Builtin::IntegerType, format!("i{}", last.parse::<u16>().ok()?))
        }
        (Kind::Type, _) => (Builtin::IntegerType, width_of(name, "Type")?),
        (_, "UnitAttr") => (Builtin::UnitAttr, "unit".into()),
        (_, "IntegerAttr") => match builtin(arguments.first()?, Kind::Type)? {
            (Some(Builtin::IntegerType | Builtin::IndexType), ty) => {
                (Builtin::IntegerAttr, number(last, &ty)?)
            }
            _ => return None,
        },
        (_, "IndexAttr") => (Builtin::IntegerAttr, number(last, "index")?),
        _ if name.ends_with("IntegerAttr") => {
            (Builtin::IntegerAttr, number(last, &width_of(name, "IntegerAttr")?)?)
        }
        _ => {
            let ty = width_of(name, "ArrayAttr")?;
            let ("", elements) = cpp::applied(last, '{', '}')? else {
                return None;
            };
            let elements: Option<Vec<_>> = elements.iter().map(|each| number(each, &ty)).collect();
            (Builtin::ArrayAttr, format!("[{}]", elements?.join(", ")))
        }
    };
    Some((Some(class), text))
}
