//! Makes a table's types from those in debug information.

use std::sync::Arc;

use attrgen_runtime::function::{Aggregate, AggregateBuilder, Signature, Target, Type};
use attrgen_rust::names;
use rustc_hash::FxHashMap;

use super::scalars::{self, Reason};
use super::wrappers;
use crate::module::Node;

/// Far above what a program has. A damaged module may lead in a circle.
const DEEPEST: usize = 100;

/// A type, with the reason why it may differ on other targets, if there is one.
#[derive(Clone)]
pub(super) struct Translated<T = Type> {
    pub(super) value: T,
    pub(super) varies: Option<Reason>,
}

impl<T> From<T> for Translated<T> {
    fn from(value: T) -> Self {
        Self { value, varies: None }
    }
}

/// The error is why a table cannot say the type.
pub(super) type Outcome<T = Type> = Result<Translated<T>, Reason>;

/// Whether a Rust struct of one field is `repr(transparent)`, which debug information does not say.
/// It is asked with the position of the value, where the result is the first.
pub(super) type Transparency<'a> = &'a dyn Fn(usize) -> Option<bool>;

pub(super) struct SourceTypes<'a> {
    target: &'a Target,
    /// What each name in the table stands for. The runtime's own enums stand for no type.
    named: FxHashMap<String, Option<Type>>,
    /// The types that are translated already, by the ids of their nodes.
    done: FxHashMap<usize, Outcome>,
    depth: usize,
}

impl<'a> SourceTypes<'a> {
    pub(super) fn new(target: &'a Target, runtime: &str) -> Self {
        let taken =
            [runtime.to_owned(), names::variable_type(runtime), "void".into(), "llvm".into()];
        Self {
            target,
            named: taken.into_iter().map(|name| (name, None)).collect(),
            done: FxHashMap::default(),
            depth: 0,
        }
    }

    /// The signature of a `DISubroutineType`.
    pub(super) fn signature(
        &mut self,
        routine: &Node<'_>,
        is_transparent: Transparency<'_>,
    ) -> Outcome<Signature> {
        let mut nodes = routine.list("types");
        if nodes.is_empty() {
            return Err("the debug information has no types; compile with `-g`".to_owned());
        }
        let is_variadic = nodes.len() > 1 && nodes.pop_if(|last| last.is_none()).is_some();
        let (mut types, mut varies) = (Vec::new(), None);
        for (position, node) in nodes.iter().enumerate() {
            let ty = match node {
                Some(node) => self.passed(node, is_transparent(position))?,
                None => Type::Void.into(),
            };
            varies = varies.or(ty.varies);
            types.push(ty.value);
        }
        let result = types.remove(0);
        Ok(Translated { value: Signature::new(types, result).variadic(is_variadic), varies })
    }

    /// The type of a parameter or a result.
    fn passed(&mut self, node: &Node<'_>, is_transparent: Option<bool>) -> Outcome {
        let whole = self.of(node, "")?;
        let mut inner = &whole.value;
        while let Type::Aggregate(aggregate) = inner
            && let [(_, field)] = aggregate.fields()
            && field.layout(self.target).ok().map(|it| it.size)
                == node.number("size").map(|bits| bits / 8)
        {
            inner = field;
        }
        // Only rustc states the alignment of every struct.
        let is_rust = wrappers::fields(node).iter().all(|field| field.number("align").is_some());
        if !whole.value.is_composite()
            || inner.is_composite()
            || matches!(inner, Type::Array(..))
            || !is_rust
        {
            return Ok(whole);
        }
        match is_transparent {
            Some(true) => Ok(Translated { value: inner.clone(), ..whole }),
            Some(false) => Ok(whole),
            None => Err(format!(
                "the module does not show whether `{}` is `repr(transparent)`",
                whole.value
            )),
        }
    }

    /// `hint` is the name for a struct that has none.
    pub(super) fn of(&mut self, node: &Node<'_>, hint: &str) -> Outcome {
        // This is the outcome until the type is done, so a type that holds itself is an error.
        let unfinished = || Err("a type holds itself, or nests too deeply".to_owned());
        if let Some(outcome) = self.done.get(&node.id) {
            return outcome.clone();
        } else if self.depth == DEEPEST {
            return unfinished();
        }
        self.done.insert(node.id, unfinished());
        self.depth += 1;
        let outcome = self.translate(node, hint);
        self.depth -= 1;
        self.done.insert(node.id, outcome.clone());
        outcome
    }

    fn base(&mut self, node: &Node<'_>, hint: &str) -> Outcome {
        node.node("baseType").map_or(Ok(Type::Void.into()), |base| self.of(&base, hint))
    }

    fn translate(&mut self, node: &Node<'_>, hint: &str) -> Outcome {
        let name = node.text("name").unwrap_or_default();
        let lacking = |what: &str| Err(format!("a table has no type for {what}"));
        match node.tag() {
            _ if node.kind == "DIBasicType" => {
                let (encoding, bits) = (node.word("encoding"), node.number("size").unwrap_or(0));
                let Some(value) = scalars::of_basic(&name, encoding, bits) else {
                    return lacking(&format!("`{name}`"));
                };
                let varies = scalars::variation(&name).filter(|_| !matches!(value, Type::I128));
                Ok(Translated { value, varies })
            }
            "DW_TAG_typedef" => self.typedef(node, &name),
            "DW_TAG_const_type"
            | "DW_TAG_volatile_type"
            | "DW_TAG_restrict_type"
            | "DW_TAG_enumeration_type" => self.base(node, hint),
            "DW_TAG_pointer_type" | "DW_TAG_reference_type" | "DW_TAG_rvalue_reference_type" => {
                Ok(self.callback(node, &name).unwrap_or(Type::Ptr).into())
            }
            "DW_TAG_array_type" if node.has_flag("DIFlagVector") => lacking("a vector"),
            "DW_TAG_array_type" => {
                let counts: Option<Vec<u64>> =
                    node.list("elements").into_iter().map(|it| it?.number("count")).collect();
                let Some(counts) = counts else { return lacking("an array without a length") };
                let element = self.base(node, hint)?;
                let value = counts
                    .iter()
                    .rfold(element.value, |ty, &count| Type::Array(Box::new(ty), count));
                Ok(Translated { value, ..element })
            }
            "DW_TAG_structure_type" | "DW_TAG_class_type" | "DW_TAG_union_type" => {
                match wrappers::inside(node) {
                    Some(inner) => self.of(&inner, hint),
                    None if wrappers::variants(node).is_some() => {
                        Err(format!("the module does not show the `repr` of `{name}`"))
                    }
                    None => self.aggregate(node, if name.is_empty() { hint } else { &name }),
                }
            }
            "DW_TAG_atomic_type" => lacking("an atomic"),
            tag => lacking(&format!("a `{tag}`")),
        }
    }

    fn typedef(&mut self, node: &Node<'_>, name: &str) -> Outcome {
        let base = self.base(node, name)?;
        let size = |ty: &Type| ty.layout(self.target).ok().map(|it| it.size);
        let is_integer = base.value.is_signed().is_some() || base.value == Type::CChar;
        match scalars::of_typedef(name) {
            _ if node.number("align").is_some() => {
                Err(format!("`{name}` has an alignment of its own"))
            }
            Some(ty) if is_integer && size(&ty) == size(&base.value) => Ok(ty.into()),
            _ => Ok(Translated { varies: scalars::variation(name).or(base.varies), ..base }),
        }
    }

    /// A pointer to a function whose types hold on every target. Any other is still right as a
    /// `ptr`.
    fn callback(&mut self, pointer: &Node<'_>, name: &str) -> Option<Type> {
        let is_alias = |it: &Node<'_>| matches!(it.tag(), "DW_TAG_typedef" | "DW_TAG_const_type");
        let routine = pointer
            .chain("baseType")
            .find(|it| !is_alias(it))
            .filter(|it| it.kind == "DISubroutineType")?;
        // rustc gives the convention only in the pointer's name.
        let is_c = name.is_empty() || name.split("fn(").next()?.ends_with("extern \"C\" ");
        if !is_c || !routine.word("cc").is_empty() {
            return None;
        }
        let Translated { value: mut signature, varies: None } =
            self.signature(&routine, &|_| None).ok()?
        else {
            return None;
        };
        if let Type::Callback(_) = signature.result {
            signature.result = Type::Ptr;
        }
        // C's `void (*)()` says nothing of its parameters.
        let is_unknown = signature.is_variadic && signature.parameters.is_empty();
        let ty = Type::Callback(Arc::new(signature));
        (!is_unknown && ty.unfit_for_value().is_none() && ty.excess().is_none()).then_some(ty)
    }

    fn aggregate(&mut self, node: &Node<'_>, name: &str) -> Outcome {
        let name = if name.is_empty() { "Unnamed" } else { name };
        if node.has_flag("DIFlagTypePassByReference") || node.has_flag("DIFlagNonTrivial") {
            return Err(format!("C++ passes `{name}` by rules of its own"));
        }
        let members = wrappers::fields(node);
        let (mut fields, mut varies): (Vec<(String, Type)>, _) = (Vec::new(), None);
        for (index, member) in members.iter().enumerate() {
            let own =
                member.text("name").filter(|it| !it.starts_with("__")).map(|it| names::word(&it));
            let own = own
                .filter(|own| fields.iter().all(|(earlier, _)| earlier != own))
                .unwrap_or(format!("field{index}"));
            let ty = self.base(member, &(name.to_owned() + &names::upper_camel(&own)))?;
            let align = ty.value.layout(self.target).ok().map(|it| it.align * 8);
            if member.has_flag("DIFlagBitField") {
                return Err(format!("`{name}` has a bit-field"));
            } else if member.number("align").is_some_and(|stated| Some(stated) != align) {
                return Err(format!("a field of `{name}` has an alignment of its own"));
            }
            varies = varies.or(ty.varies);
            fields.push((own, ty.value));
        }
        let stem =
            names::word(name).split('_').filter(|it| !it.is_empty()).collect::<Vec<_>>().join("_");
        let stem = names::word(&stem);
        // Two types of the source may have one name, and two units may each describe one type.
        for name in
            std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")))
        {
            let start = if node.tag() == "DW_TAG_union_type" {
                Aggregate::new_union(&name)
            } else {
                Aggregate::new_struct(&name)
            };
            let builder =
                fields.iter().cloned().fold(start, |builder, (name, ty)| builder.field(name, ty));
            let value = self
                .laid_out_as(node, &members, builder)
                .ok_or(format!("`{stem}` is not laid out as a plain struct of C"))?;
            if Type::named(&name).is_none()
                && self.named.entry(name).or_insert(Some(value.clone())).as_ref() == Some(&value)
            {
                return Ok(Translated { value, varies });
            }
        }
        unreachable!("the numbers do not end")
    }

    /// The plainest type of these fields that has the node's layout.
    fn laid_out_as(
        &self,
        node: &Node<'_>,
        members: &[Node<'_>],
        plain: AggregateBuilder,
    ) -> Option<Type> {
        let bytes = |node: &Node<'_>, field: &str| node.number(field).map(|bits| bits / 8);
        let offsets: Vec<u64> = members.iter().map(|it| bytes(it, "offset").unwrap_or(0)).collect();
        let align = bytes(node, "align");
        let aligned = |builder: AggregateBuilder| align.map(|bytes| builder.align(bytes));
        let packed = plain.clone().packed();
        let candidates =
            [Some(plain.clone()), aligned(plain), Some(packed.clone()), aligned(packed)];
        candidates.into_iter().flatten().filter_map(|it| it.build().ok()).find(|ty| {
            ty.layout(self.target).is_ok_and(|layout| {
                (Some(layout.size), &layout.offsets) == (bytes(node, "size"), &offsets)
                    && align.is_none_or(|it| it == layout.align)
            })
        })
    }
}
