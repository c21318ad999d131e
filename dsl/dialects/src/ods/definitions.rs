//! Reads an `AttrDef` or a `TypeDef`.

use attrgen_rust::names;
use attrgen_tablegen::diagnostic::catalog::dialect as code;
use attrgen_tablegen::source::Span;

use super::parameters::Parameters;
use super::view::Def;
use super::{Lowering, format};
use crate::model::{
    Definition, Element, Format, Item, Notation, Parameter, Piece, Syntax, ValueType,
};

impl<'a> Lowering<'a> {
    pub(super) fn definition(&mut self, def: Def<'a>) -> Definition {
        let class = def.text("cppClassName");
        let name = if def.is_anonymous() { class } else { def.name() };
        let item = self.item(def, name, names::upper_camel(class));
        let mut definition = Definition {
            kind: def.kind(),
            dialect: self.dialect_id(def.dialect().unwrap_or(def)),
            mnemonic: self.string(def, "mnemonic"),
            syntax: Syntax::Opaque,
            parameters: Vec::new(),
            has_verifier: false,
            is_unbounded: self.unbounded.contains(def.name()),
            chosen_types: Vec::new(),
            interfaces: Vec::new(),
            item,
        };
        if definition.item.home.is_some() {
            // A definition of another module needs parameters only if it is an `EnumAttr`, which a
            // default here may build.
            if def.is_a("EnumAttr") {
                definition.parameters = self.parameters(def).list;
            }
            return definition;
        }
        self.no_hooks = !self.has_hooks(def);
        let mut parameters = self.parameters(def);
        let predicates = def.defs("traits").into_iter().filter(|each| each.is_a("PredTrait"));
        for predicate in predicates {
            parameters.untested.push((def.span(), format!("`{}`", predicate.text("summary"))));
        }
        definition.syntax = self.syntax(def, name, &parameters);
        definition.parameters = parameters.list;
        definition.chosen_types = std::mem::take(&mut self.chosen_types);
        definition.has_verifier =
            !self.no_hooks && (def.bit("genVerifyDecl") || !parameters.untested.is_empty());
        drop_unused_notations(&mut definition);
        let interfaces = self.implementations(def, &definition);
        definition.interfaces = interfaces;
        if self.no_hooks && needs_cpp(&definition) {
            self.make_opaque(&mut definition);
        }
        self.attach_traits(def, &mut definition);
        self.report_gaps(def, &definition, &parameters.untested);
        self.no_hooks = self.model.no_hooks;
        definition
    }

    /// Names what MLIR does with the definition, and the generated code will not.
    fn report_gaps(&mut self, def: Def<'a>, definition: &Definition, untested: &[(Span, String)]) {
        let (item, class) = (&definition.item, def.text("cppClassName"));
        if self.model[definition.dialect].is_borrowed {
            return;
        }
        for (span, what) in untested.iter().filter(|_| self.no_hooks) {
            let message =
                format!("`{}` is not tested for {what}, which only C++ can do", item.name);
            self.diagnostics
                .lint(code::UNTESTED_CONSTRAINT, *span, message)
                .help(format!("test it in the hook `verify`, which `--hooks-for {class}` asks for"))
                .within(item.statement);
        }
        if definition.mnemonic.is_none() && matches!(definition.syntax, Syntax::Bare) {
            let message = format!("`{}` has no mnemonic, so only C++ can parse it", item.name);
            self.diagnostics
                .lint(code::UNPARSED_DEFINITION, item.span, message)
                .help("give it a mnemonic and a format, or keep its text with `allow_unregistered`")
                .within(item.statement);
        }
    }

    fn syntax(&mut self, def: Def<'a>, name: &str, parameters: &Parameters) -> Syntax {
        let is_custom = def.bit("hasCustomAssemblyFormat");
        let Some(text) = self.string(def, "assemblyFormat") else {
            return if is_custom { Syntax::Hook } else { Syntax::Bare };
        };
        if is_custom {
            let flag = self.places.field(def, "hasCustomAssemblyFormat");
            let message =
                format!("`{name}` has both `assemblyFormat` and `hasCustomAssemblyFormat`");
            self.diagnostics
                .error(code::FORMAT_CHOICE, flag, message)
                .label(text.span, "the format")
                .help("keep one; to use the hooks in place of an inherited format, write `let assemblyFormat = ?;`");
        }
        if is_custom || parameters.are_incomplete {
            return Syntax::Broken;
        }
        let (places, whole) = (self.places, text.clone());
        let statement = places.field(def, "assemblyFormat");
        let locate = |range| places.in_string(whole.span, statement, &whole.value, range);
        format::parse(text, &locate, &parameters.list, self.diagnostics)
            .map_or(Syntax::Broken, Syntax::Format)
    }

    fn make_opaque(&self, definition: &mut Definition) {
        let item = Item {
            name: "body".into(),
            rust: "body".into(),
            docs: "All that follows the mnemonic, which only C++ can take apart.".into(),
            ..definition.item.clone()
        };
        definition.parameters = vec![Parameter::new(item, ValueType::OpaqueBody)];
        definition.syntax = Syntax::Opaque;
        self.settle_without_hooks(&mut definition.interfaces, false);
    }
}

/// A parameter that a hook reads along with others has no notation of its own.
fn drop_unused_notations(definition: &mut Definition) {
    let unused: Vec<usize> = match &definition.syntax {
        Syntax::Format(format) => {
            format.customs().iter().flat_map(|each| each.bound()).map(|(at, _)| at).collect()
        }
        _ => (0..definition.parameters.len()).collect(),
    };
    for index in unused {
        definition.parameters[index].notation = Notation::Usual;
    }
}

/// Whether only C++ can find the parameters in the text.
fn needs_cpp(definition: &Definition) -> bool {
    match &definition.syntax {
        Syntax::Hook => true,
        Syntax::Format(format @ Format { elements, .. }) => {
            !format.customs().is_empty() || !are_delimited(definition, elements)
        }
        _ => false,
    }
}

/// Whether a comma or a closing bracket ends each parameter that is kept as text.
fn are_delimited(definition: &Definition, elements: &[Element]) -> bool {
    elements.iter().enumerate().all(|(at, element)| {
        if let Piece::Group(group) = &element.value {
            return are_delimited(definition, &group.then)
                && are_delimited(definition, &group.otherwise);
        }
        let is_text =
            |(index, _): &(usize, _)| *definition.parameters[*index].ty.leaf() == ValueType::Opaque;
        let next = elements[at + 1..].iter().find(|next| !next.value.is_spacing());
        !element.value.bound().iter().any(is_text)
            || matches!(next.map(|next| &next.value),
                Some(Piece::Literal(text)) if [",", ">", ")", "]", "}"].contains(&text.as_str()))
    })
}
