//! Turns the C++ default of an operation's attribute into MLIR's text, where it is a literal or a
//! case.

use super::view::Def;
use super::{Lowering, cpp};
use crate::model::{Builtin, Condition, Kind, ValueType, is_keyword};

/// The case that `Color::Red` names.
fn case<'a>(enumeration: Def<'a>, cpp: &str) -> Option<Def<'a>> {
    // In `A::X | A::Y`, the last name is only a part of the value.
    let is_name = cpp.chars().all(|it| it.is_ascii_alphanumeric() || "_:".contains(it));
    let mut cases = enumeration.defs("enumerants").into_iter();
    cases.find(|case| is_name && case.text("symbol") == cpp::last_segment(cpp))
}

/// The text of an `EnumAttr` that has one of the two usual formats.
fn enum_text(attribute: Def<'_>, cpp: &str) -> Option<String> {
    let keyword =
        Some(case(attribute.def("enum")?, cpp)?.text("str")).filter(|it| is_keyword(it))?;
    let (dialect, mnemonic) = (attribute.dialect()?.text("name"), attribute.text("mnemonic"));
    match attribute.text("assemblyFormat").split_whitespace().collect::<String>().as_str() {
        "$value" => Some(format!("#{dialect}<{mnemonic} {keyword}>")),
        "`<`$value`>`" => Some(format!("#{dialect}.{mnemonic}<{keyword}>")),
        _ => None,
    }
}

fn string_text(cpp: &str) -> Option<String> {
    let escaped = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:02X}"),
    };
    Some(format!("\"{}\"", cpp::string(cpp)?.bytes().map(escaped).collect::<String>()))
}

impl<'a> Lowering<'a> {
    /// The value that MLIR gives an attribute that is not written. An optional one gets none.
    pub(super) fn default_text(&self, constraint: Def<'a>) -> Option<String> {
        let cpp = constraint.text("defaultValue").trim();
        if cpp.is_empty() || constraint.bit("isOptional") || !constraint.is_a("Attr") {
            return None;
        }
        let mut layers = std::iter::successors(Some(constraint), |it| it.def("baseAttr"));
        if let Some(attribute) = layers.clone().find(|it| it.is_a("EnumAttr")) {
            return enum_text(attribute, cpp);
        } else if let Some(enumeration) = layers.find(|it| it.has("enumerants")) {
            let (value, width) =
                (case(enumeration, cpp)?.int("value")?, enumeration.int("bitwidth")?);
            return Some(format!("{value} : i{width}"));
        }
        match cpp::bare(constraint.text("storageType")) {
            "BoolAttr" => ["true", "false"].contains(&cpp).then(|| cpp.to_owned()),
            "StringAttr" => string_text(cpp),
            "IntegerAttr" | "FloatAttr" => self.number_text(constraint.def("valueType")?, cpp),
            _ => None,
        }
    }

    fn number_text(&self, ty: Def<'a>, cpp: &str) -> Option<String> {
        Some(match self.constraint(ty, Kind::Type).sufficient {
            Condition::Integer { signedness: Some(signedness), width: Some(width) } => {
                format!("{} : {}{width}", cpp::integer(cpp)?, signedness.prefix())
            }
            Condition::IsA(ValueType::Builtin(Builtin::IndexType)) => {
                format!("{} : index", cpp::integer(cpp)?)
            }
            // MLIR takes a number for a float only if it has a point.
            Condition::Spelt(name) => match format!("{:e}", cpp::float(cpp)?) {
                digits if digits.contains('.') => format!("{digits} : {name}"),
                digits => format!("{} : {name}", digits.replace('e', ".0e")),
            },
            _ => return None,
        })
    }
}
