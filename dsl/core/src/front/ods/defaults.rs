//! Works out the C++ expressions that commonly stand as defaults.

use super::types::{is_rust, range};
use super::view::Def;
use super::{Lowering, cpp};
use crate::model::dialect::{DefinitionId, EnumId, Kind, Value, ValueType};

const LONGEST: usize = 1000;

/// Whether the expression is the type's default constructor, or a null.
pub(super) fn is_empty_value(text: &str, ty: &str) -> bool {
    let constructs = |head: &str| cpp::bare(head) == cpp::bare(ty);
    matches!(cpp::bare(text), "{}" | "nullptr" | "nullopt")
        || text
            .trim()
            .strip_suffix("()")
            .or_else(|| text.trim().strip_suffix("{}"))
            .is_some_and(constructs)
}

impl<'a> Lowering<'a> {
    /// What the default constructor gives, where that is a value like any other.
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
            return is_rust(rust).then(|| Value::Rust(rust.trim().to_owned()));
        } else if text.len() > LONGEST {
            return None;
        }
        let text = cpp::unwrapped(constant(class, text.trim()).unwrap_or(text));
        match ty.present() {
            ValueType::Bool => boolean(text).map(Value::Bool),
            ValueType::Integer(name) => integer(text, name).map(Value::Integer),
            ValueType::Float => cpp::float(text).map(Value::Float),
            ValueType::String => cpp::string(text).map(Value::String),
            ValueType::Enum(id) => self.enum_value(text, *id),
            ValueType::Definition(id) => self.dialect_value(text, *id),
            ValueType::Builtin(_, "BoolAttr") => {
                boolean(last_argument(text, "BoolAttr")?).map(Value::Bool)
            }
            ValueType::Builtin(_, "StringAttr") => {
                cpp::string(last_argument(text, "StringAttr")?).map(Value::String)
            }
            ValueType::Builtin(kind, class) => {
                let (found, text) = builtin(text, *kind)?;
                (found == *class).then_some(Value::Builtin(text))
            }
            ValueType::Any(kind) => builtin(text, *kind).map(|(_, text)| Value::Builtin(text)),
            // A number or a truth value is spelt alike in both languages.
            ValueType::Rust(_) if *ty.present() == *ty => {
                let is_literal = text.parse::<i128>().is_ok() || matches!(text, "true" | "false");
                is_literal.then(|| Value::Rust(text.to_owned()))
            }
            _ => None,
        }
    }

    /// The default of an enum that is mapped to what another run generated. `None` asks for zero.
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
        let is_declarative =
            !def.bit("hasCustomAssemblyFormat") && !def.text("assemblyFormat").contains("custom<");
        if cpp::last_segment(function.strip_suffix("::get")?) != def.text("cppClassName")
            || !is_declarative
        {
            return None;
        }
        let values = match (def.dag("parameters").as_slice(), arguments.as_slice()) {
            ([], [_context]) => Vec::new(),
            ([(parameter, _)], [_context, case]) => {
                let ty = self.value_type(parameter.cpp_type()?, super::scope::namespace(def));
                let Ok(ValueType::Enum(of)) = ty else {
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

fn integer(text: &str, ty: &str) -> Option<i128> {
    let range = range(ty);
    if let Some((of, limit)) =
        cpp::bare(text).strip_prefix("numeric_limits<").and_then(|rest| rest.split_once(">::"))
    {
        let of = super::types::range(super::types::integer(cpp::bare(of))?);
        return match limit {
            "max()" => Some(*of.end()),
            "min()" => Some(*of.start()),
            _ => None,
        };
    } else if text.ends_with("ShapedType::kDynamic") {
        return Some(i64::MIN.into());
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

/// The class and the text of a builtin that a call makes.
fn builtin(text: &str, kind: Kind) -> Option<(&'static str, String)> {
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
        ["i1", "i8", "i16", "i32", "i64", "index"].contains(&ty.as_str()).then_some(ty)
    };
    Some(match (kind, made_by(function)?) {
        (Kind::Type, "NoneType") => ("NoneType", "none".into()),
        (Kind::Type, "IndexType") => ("IndexType", "index".into()),
        (Kind::Type, "F32Type" | "Float32Type") => ("", "f32".into()),
        (Kind::Type, "F64Type" | "Float64Type") => ("", "f64".into()),
        (Kind::Type, "IntegerType") => ("IntegerType", format!("i{}", last.parse::<u16>().ok()?)),
        (Kind::Type, name) => ("IntegerType", width_of(name, "Type")?),
        (_, "UnitAttr") => ("UnitAttr", "unit".into()),
        (_, "IntegerAttr") => {
            let (class, ty) = builtin(arguments.first()?, Kind::Type)?;
            ("IntegerAttr", number(last, &ty).filter(|_| class.starts_with('I'))?)
        }
        (_, "IndexAttr") => ("IntegerAttr", number(last, "index")?),
        (_, name) if name.ends_with("IntegerAttr") => {
            ("IntegerAttr", number(last, &width_of(name, "IntegerAttr")?)?)
        }
        (_, name) => {
            let ty = width_of(name, "ArrayAttr")?;
            let ("", elements) = cpp::applied(last, '{', '}')? else {
                return None;
            };
            let elements: Option<Vec<_>> = elements.iter().map(|each| number(each, &ty)).collect();
            ("ArrayAttr", format!("[{}]", elements?.join(", ")))
        }
    })
}
