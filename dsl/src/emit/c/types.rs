//! C's spelling of each type, and the definitions of structs and unions.

use std::collections::BTreeSet;

use attrgen_functions::model::Tables;
use attrgen_functions::model::types::{Aggregate, keyword};
use attrgen_runtime::function::{Attributes, Kind, LlvmType, Signature, Type};
use rustc_hash::FxHashMap;

use super::words::{comment, identifier, unique};

const ALIGNED: &str = "#ifndef ATTRGEN_ALIGNED
#if defined(__GNUC__) || defined(__clang__)
#define ATTRGEN_ALIGNED(bytes) __attribute__((__aligned__(bytes)))
#else
#define ATTRGEN_ALIGNED(bytes) __declspec(align(bytes))
#endif
#endif

";

/// GCC warns of an aligned struct in a packed one. The header's end turns the warning on again.
const PACKED_ON_PURPOSE: &str = "#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 8
#pragma GCC diagnostic ignored \"-Wpacked-not-aligned\"
#endif
";

/// The type of C that stands for a slot's. The error is what C cannot say.
pub(super) fn counterpart(ty: &Type, attributes: &Attributes) -> Result<Type, String> {
    let is_said =
        |kind: Kind| matches!(kind, Kind::SignExt | Kind::ZeroExt | Kind::NoExt | Kind::InReg);
    if let Some(attribute) =
        attributes.iter().find(|each| each.kind().is_abi() && !is_said(each.kind()))
    {
        return Err(format!("`{attribute}`"));
    }
    let sign = if attributes.has(Kind::ZeroExt) { "u" } else { "i" };
    match ty {
        Type::Llvm(LlvmType::Integer(1)) if attributes.has(Kind::SignExt) => {
            Err("`i1 signext`".into())
        }
        Type::Llvm(LlvmType::Integer(1)) => Ok(Type::Bool),
        Type::Llvm(LlvmType::X86Fp80 | LlvmType::Fp128 | LlvmType::PpcFp128) => {
            Ok(Type::CLongDouble)
        }
        Type::Llvm(LlvmType::Integer(bits)) => {
            Type::named(&format!("{sign}{bits}")).ok_or(format!("`i{bits}`"))
        }
        Type::Llvm(other) => Err(format!("`{other}` so that it is passed as LLVM passes it")),
        Type::Deferred(other) => Err(format!("`{other}` so that it is passed as LLVM passes it")),
        _ => Ok(ty.clone()),
    }
}

/// The preprocessor's tests for a compiler whose types are those that the table means.
pub(super) fn requirements(ty: &Type) -> impl Iterator<Item = &'static str> {
    let is_wide =
        |ty: &Type| matches!(ty, Type::I128 | Type::U128 | Type::Llvm(LlvmType::Integer(128)));
    let float = match ty {
        Type::Llvm(LlvmType::X86Fp80) => {
            Some("defined(__LDBL_MANT_DIG__) && __LDBL_MANT_DIG__ == 64")
        }
        Type::Llvm(LlvmType::PpcFp128) => {
            Some("defined(__LDBL_MANT_DIG__) && __LDBL_MANT_DIG__ == 106")
        }
        Type::Llvm(LlvmType::Fp128) => {
            Some("defined(__LDBL_MANT_DIG__) && __LDBL_MANT_DIG__ == 113")
        }
        // Some systems for PowerPC have left the pair of doubles that clang's triple means.
        _ => mentions(ty, &|ty| *ty == Type::CLongDouble)
            .then_some("!defined(__LONG_DOUBLE_IEEE128__)"),
    };
    let others = [
        (mentions(ty, &is_wide), "defined(__SIZEOF_INT128__)"),
        (mentions(ty, &|ty| *ty == Type::F16), "defined(__FLT16_MAX__)"),
        (
            mentions(ty, &|ty| matches!(ty, Type::Complex(_))),
            "(defined(__GNUC__) || defined(__clang__))",
        ),
    ];
    others.into_iter().filter(|each| each.0).map(|each| each.1).chain(float)
}

/// Whether a type that passes a test stands anywhere in this one, also in a callback.
fn mentions(ty: &Type, test: &dyn Fn(&Type) -> bool) -> bool {
    ty.holds(&|part| match part {
        Type::Callback(inner) => inner.types().any(|(_, ty)| mentions(ty, test)),
        _ => test(part),
    })
}

/// The tag in C of each struct and union. Tags hide no parameter, field or function.
pub(super) struct Tags<'a>(FxHashMap<&'a str, String>);

impl<'a> Tags<'a> {
    pub(super) fn new(tables: &'a Tables) -> Self {
        let mut taken = BTreeSet::new();
        let names = tables.aggregates.iter().map(|each| &*each.name.value);
        Self(names.map(|name| (name, unique(identifier(name), &mut taken))).collect())
    }

    /// `ty` is one that `counterpart` gave, or a field's. `name` may be empty.
    pub(super) fn declaration(&self, ty: &Type, name: &str) -> String {
        let spelt = match ty {
            Type::Array(element, length) => {
                return self.declaration(element, &format!("{name}[{length}]"));
            }
            Type::Ptr => return format!("void *{name}"),
            Type::Aggregate(inner) => &format!("{} {}", keyword(inner), self.0[inner.name()]),
            Type::Callback(signature) => {
                return self.function(signature, &format!("(*{name})"), &mut std::iter::empty());
            }
            Type::Complex(part) => &format!("{} _Complex", self.declaration(part, "")),
            Type::F16 => "_Float16",
            Type::Void => "void",
            Type::Bool => "bool",
            Type::Usize => "size_t",
            Type::Isize => "intptr_t",
            Type::F32 => "float",
            Type::F64 => "double",
            Type::I128 => "__int128_t",
            Type::U128 => "__uint128_t",
            Type::CChar => "char",
            Type::CInt => "int",
            Type::CUint => "unsigned int",
            Type::CLong => "long",
            Type::CUlong => "unsigned long",
            Type::CLongDouble => "long double",
            _ if ty.is_signed() == Some(true) => &format!("int{}_t", &ty.to_string()[1..]),
            _ => &format!("uint{}_t", &ty.to_string()[1..]),
        };
        format!("{spelt} {name}").trim_end().to_owned()
    }

    /// A function, or a pointer to one. `names` gives those of its first parameters, each of which
    /// may be empty.
    pub(super) fn function(
        &self,
        signature: &Signature,
        name: &str,
        names: &mut dyn Iterator<Item = String>,
    ) -> String {
        let mut parameters: Vec<String> = signature
            .parameters
            .iter()
            .map(|ty| self.declaration(ty, &names.next().unwrap_or_default()))
            .collect();
        match (signature.is_variadic, parameters.is_empty()) {
            (true, false) => parameters.push("...".to_owned()),
            (false, true) => parameters.push("void".to_owned()),
            _ => {}
        }
        self.declaration(&signature.result, &format!("{name}({})", parameters.join(", ")))
    }

    /// `taken` has the names of functions, and gets those of the typedefs.
    pub(super) fn definitions(&self, tables: &Tables, taken: &mut BTreeSet<String>) -> String {
        let is_aligned = tables.aggregates.iter().any(|each| each.definition.align().is_some());
        let definitions = tables.aggregates.iter().map(|each| self.definition(each, taken));
        (if is_aligned { ALIGNED } else { "" }).to_owned() + &definitions.collect::<String>()
    }

    fn definition(&self, aggregate: &Aggregate, taken: &mut BTreeSet<String>) -> String {
        let (definition, tag) = (&aggregate.definition, &self.0[&*aggregate.name.value]);
        let mut names = BTreeSet::new();
        let mut fields = String::new();
        for (field, ty) in aggregate.fields() {
            let name = unique(identifier(&field.name.value), &mut names);
            let lines = comment(&field.docs) + &self.declaration(ty, &name) + ";";
            fields.extend(lines.lines().map(|line| format!("  {line}\n")));
        }
        let aligned = definition.align().map(|bytes| format!(" ATTRGEN_ALIGNED({bytes})"));
        let body =
            format!("{}{} {tag} {{\n{fields}}}", keyword(definition), aligned.unwrap_or_default());
        let mut text = comment(&aggregate.docs)
            + &if taken.insert(tag.clone()) {
                format!("typedef {body} {tag};\n")
            } else {
                body + ";\n"
            };
        if definition.is_packed() {
            text = format!("#pragma pack(push, 1)\n{text}#pragma pack(pop)\n");
        }
        let whole = Type::Aggregate(definition.clone());
        let is_aligned = |ty: &Type| matches!(ty, Type::Aggregate(it) if it.align().is_some());
        if definition.is_packed() && whole.holds(&is_aligned) {
            text.insert_str(0, PACKED_ON_PURPOSE);
        }
        // Two headers may share a definition, but a compiler must see two that differ.
        let guard = format!("ATTRGEN_TYPE_{tag}_{:08X}", fingerprint(aggregate));
        let tests: String = requirements(&whole).map(|test| format!(" && {test}")).collect();
        format!("#if !defined({guard}){tests}\n#define {guard}\n{text}#endif\n\n")
    }
}

/// A hash of a definition without its docs, which is the same on every machine.
fn fingerprint(aggregate: &Aggregate) -> u32 {
    let fields = aggregate.definition.fields().iter().map(|(name, ty)| format!(" {name}: {ty}"));
    let text = aggregate.head() + &fields.collect::<String>();
    text.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
