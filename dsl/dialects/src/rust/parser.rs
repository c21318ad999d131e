//! Generates `parse_body`, which takes the same steps as the parser that `mlir-tblgen` writes.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::snippets::{branch, result, rt, some};
use super::types::{self, variable};
use super::{defaults, hooks};
use crate::model::{
    Argument, Custom, Definition, Dialects, Element, Format, Group, Kind, Member, Notation,
    Parameter, Piece, Syntax, Value, ValueType,
};

pub(super) fn function(model: &Dialects, definition: &Definition) -> TokenStream {
    let body = match (&definition.syntax, definition.parameters.as_slice()) {
        (Syntax::Hook, _) => {
            let hook = hooks::path(definition, "parse_custom");
            quote!(#hook(parser))
        }
        (Syntax::Opaque, [only]) => {
            let field = types::field(only);
            quote!(::core::result::Result::Ok(Self { #field: parser.parse()? }))
        }
        (Syntax::Format(format), _) => Writer::new(model, definition).body(&format.elements),
        _ if definition.mnemonic.is_none() => {
            let message = format!("`{}` has no mnemonic, so it has no text", definition.item.rust);
            quote!(::core::result::Result::Err(parser.error(#message)))
        }
        _ => Writer::new(model, definition).body(&[]),
    };
    let parser = if mentions(&body, "parser") { quote!(parser) } else { quote!(_) };
    let (rt, parsed) = (rt(), result(quote!(Self)));
    quote!(fn parse_body(#parser: &mut #rt::Parser<'_>) -> #parsed { #body })
}

fn mentions(tokens: &TokenStream, word: &str) -> bool {
    tokens.clone().into_iter().any(|token| match token {
        proc_macro2::TokenTree::Group(group) => mentions(&group.stream(), word),
        proc_macro2::TokenTree::Ident(ident) => ident == word,
        _ => false,
    })
}

/// Whether the parser uses a parameter's value before it builds the result.
fn reads_values(format: &Format) -> bool {
    format.walk().iter().any(|element| match &element.value {
        Piece::Custom(_) => true,
        Piece::Group(group) => {
            !group.lead().is_some_and(|(lead, _)| matches!(lead.value, Piece::Literal(_)))
        }
        _ => false,
    })
}

/// How a parameter's variable gets its value.
#[derive(Clone, Copy, PartialEq)]
enum Binding {
    /// It keeps its default.
    Unread,
    /// One `let` sets it, on a path that is always taken.
    Once,
    /// It starts with its default, and may be overwritten.
    Mutable,
}

struct Writer<'a> {
    model: &'a Dialects,
    definition: &'a Definition,
    bindings: Vec<Binding>,
    /// Whether the code being written may be skipped.
    is_conditional: bool,
    /// Whether a value is used before it becomes a field, so that rustc cannot infer its type.
    names_types: bool,
}

impl<'a> Writer<'a> {
    fn new(model: &'a Dialects, definition: &'a Definition) -> Self {
        let bindings = vec![Binding::Unread; definition.parameters.len()];
        let borrows_type = |each: &Parameter| matches!(each.default, Some(Value::TypeOf(_)));
        let names_types = definition.parameters.iter().any(borrows_type)
            || matches!(&definition.syntax, Syntax::Format(format) if reads_values(format));
        Self { model, definition, bindings, is_conditional: false, names_types }
    }

    fn parameter(&self, index: usize) -> &'a Parameter {
        &self.definition.parameters[index]
    }

    fn body(mut self, elements: &[Element]) -> TokenStream {
        let steps = self.sequence(elements);
        let parameters = &self.definition.parameters;
        let declarations = parameters.iter().zip(&self.bindings).map(|(parameter, binding)| {
            if *binding == Binding::Once {
                return quote!();
            }
            let mut value = defaults::default(self.model, self.definition, parameter);
            if parameter.is_self_type {
                value = self.self_type(parameter, value);
            }
            let mutable = (*binding == Binding::Mutable).then(|| quote!(mut));
            let name = variable(parameter);
            quote!(let #mutable #name = #value;)
        });
        let fields = parameters.iter().map(types::field_from_variable);
        let borrowed = parameters.iter().find_map(|parameter| self.borrowed_type(parameter));
        quote!(#(#declarations)* #steps #borrowed ::core::result::Result::Ok(Self { #(#fields),* }))
    }

    fn borrowed_type(&self, parameter: &Parameter) -> Option<TokenStream> {
        let Some(Value::TypeOf(index)) = parameter.default else {
            return None;
        };
        let (name, lender) = (variable(parameter), self.parameter(index));
        let attribute = types::to_handle(&lender.ty, Kind::Attribute, variable(lender));
        Some(quote!(let #name = parser.self_type().or_else(|| #attribute.ty()).unwrap_or(#name);))
    }

    fn self_type(&self, parameter: &Parameter, default: TokenStream) -> TokenStream {
        let ty = parameter.ty.present();
        let path = types::element(self.model, ty);
        let convert = match ty {
            ValueType::Any(Kind::Type) => quote!(::core::option::Option::Some),
            ValueType::Implementing(_) => quote!(|ty| <#path>::new(ty).ok()),
            ValueType::Definition(id) => {
                let pointer = types::pointer(&self.model[*id]);
                quote!(|ty| ty.downcast_ref::<#path>().cloned().map(#pointer::new))
            }
            _ => quote!(|ty| ty.downcast_ref::<#path>().cloned()),
        };
        let mut given = quote!(parser.self_type_as(#convert)?);
        if *ty != parameter.ty {
            given = some(given);
        }
        if parameter.is_optional() {
            quote!(if parser.self_type().is_some() { #given } else { #default })
        } else {
            given
        }
    }

    fn sequence(&mut self, elements: &[Element]) -> TokenStream {
        elements.iter().map(|element| self.piece(&element.value)).collect()
    }

    fn conditionally(&mut self, write: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        let outer = std::mem::replace(&mut self.is_conditional, true);
        let tokens = write(self);
        self.is_conditional = outer;
        tokens
    }

    fn piece(&mut self, piece: &Piece) -> TokenStream {
        match piece {
            Piece::Space | Piece::NoSpace | Piece::Newline => quote!(),
            Piece::Literal(text) => quote!(parser.expect(#text)?;),
            Piece::Parameter(member) => self.assign(&[member.parameter], self.value(member)),
            Piece::Params(members) => self.params(members),
            Piece::Struct(members) => self.structure(members),
            Piece::Custom(custom) => {
                let bound: Vec<usize> = custom.bound().map(|(index, _)| index).collect();
                self.assign(&bound, self.custom(custom))
            }
            Piece::Group(group) => self.group(group),
        }
    }

    fn assign(&mut self, indices: &[usize], value: TokenStream) -> TokenStream {
        let binding = if self.is_conditional { Binding::Mutable } else { Binding::Once };
        indices.iter().for_each(|&index| self.bindings[index] = binding);
        let names: Vec<_> = indices.iter().map(|&index| variable(self.parameter(index))).collect();
        let target = hooks::tuple(&names);
        match indices {
            [] => quote!(#value;),
            _ if self.is_conditional => quote!(#target = #value;),
            _ => quote!(let #target = #value;),
        }
    }

    /// The expression that reads one parameter.
    fn value(&self, member: &Member) -> TokenStream {
        let parameter = self.parameter(member.parameter);
        if let Some(custom) = &member.custom {
            return self.custom(custom);
        }
        let read = |ty: &ValueType| {
            let ty = self.names_types.then(|| types::owned(self.model, ty));
            let ty = ty.map(|ty| quote!(::<#ty>));
            match parameter.notation {
                Notation::Keywords => quote!(parser.parse_enum_list #ty()?),
                Notation::InDialect => {
                    let dialect = &self.model[self.definition.dialect].name.value;
                    quote!(parser.parse_type_in(#dialect)?)
                }
                _ => quote!(parser.parse #ty()?),
            }
        };
        match &parameter.ty {
            _ if parameter.notation == Notation::Hook => {
                let hook = hooks::path(self.definition, &parameter.hook("parse"));
                quote!(#hook(parser)?)
            }
            ValueType::Nullable(inner) => some(read(inner)),
            ty => read(ty),
        }
    }

    /// As [`value`](Self::value) in a `struct`, where a list ends before the next key.
    fn keyed_value(&self, member: &Member) -> TokenStream {
        let parameter = self.parameter(member.parameter);
        let has_hook = member.custom.is_some() || parameter.notation == Notation::Hook;
        match parameter.ty {
            ValueType::List(_) if !has_hook => quote!(struct_keys.parse_list(parser)?),
            _ => self.value(member),
        }
    }

    fn custom(&self, custom: &Custom) -> TokenStream {
        let hook = hooks::path(self.definition, &custom.hook("parse"));
        let given = custom.arguments.iter().filter_map(|argument| match &argument.value {
            Argument::Bound(_) => None,
            Argument::Ref(index) => {
                Some(types::borrow(&self.parameter(*index).ty, variable(self.parameter(*index))))
            }
            Argument::Text(text) => Some(quote!(#text)),
        });
        quote!(#hook(parser #(, #given)*)?)
    }

    fn presence(&self, index: usize, present: bool) -> TokenStream {
        let parameter = self.parameter(index);
        defaults::presence(self.model, self.definition, parameter, variable(parameter), present)
    }

    /// A comma follows each value that is written. After the last required one, it may be missing.
    fn params(&mut self, members: &[Member]) -> TokenStream {
        let Some((first, rest)) = members.split_first() else {
            return quote!();
        };
        let mut read = self.assign(&[first.parameter], self.value(first));
        if rest.is_empty() {
            return read;
        }
        let is_optional = |member: &Member| self.parameter(member.parameter).is_optional();
        let (may_be_absent, may_end) = (is_optional(first), rest.iter().all(is_optional));
        if may_be_absent {
            read = quote!(let value_start = parser.position(); #read);
        }
        if may_end {
            let absent = may_be_absent.then(|| quote!(parser.position() == value_start ||));
            let rest = self.conditionally(|writer| writer.params(rest));
            return quote!(#read if #absent parser.eat(",") { #rest });
        }
        let mut comma = quote!(parser.expect(",")?;);
        if may_be_absent {
            comma = quote!(if parser.position() != value_start { #comma });
        }
        let rest = self.params(rest);
        quote!(#read #comma #rest)
    }

    fn structure(&mut self, members: &[Member]) -> TokenStream {
        if members.is_empty() {
            return quote!();
        }
        let rt = rt();
        let (mut before, mut reads, mut after) =
            (TokenStream::new(), Vec::new(), TokenStream::new());
        for member in members {
            let (parameter, value) = (self.parameter(member.parameter), self.keyed_value(member));
            let (name, key) = (variable(parameter), &parameter.item.name);
            if parameter.is_optional() {
                self.bindings[member.parameter] = Binding::Mutable;
                reads.push(quote!(#name = #value));
            } else {
                self.bindings[member.parameter] = Binding::Once;
                let value = some(value);
                before.extend(quote!(let mut #name = ::core::option::Option::None;));
                reads.push(quote!(#name = #value));
                after.extend(
                    quote!(let #name = #rt::private::StructParser::required(parser, #name, #key)?;),
                );
            }
        }
        let keys = members.iter().map(|member| &self.parameter(member.parameter).item.name);
        let all_required =
            members.iter().all(|member| !self.parameter(member.parameter).is_optional());
        let (last, indices) = (reads.pop(), (0..members.len()).map(Literal::usize_unsuffixed));
        let each_key = if reads.is_empty() {
            quote!(while struct_keys.next_key(parser)?.is_some() { #last; })
        } else {
            let arms = indices.zip(reads).map(|(index, read)| quote!(#index => #read));
            let key = some(quote!(struct_key));
            quote!(while let #key = struct_keys.next_key(parser)? { match struct_key { #(#arms,)* _ => #last, } })
        };
        quote! {
            #before
            let mut struct_keys = #rt::private::StructParser::new(&[#(#keys),*], #all_required);
            #each_key
            #after
        }
    }

    fn group(&mut self, group: &Group) -> TokenStream {
        let Some((lead, rest)) = group.lead() else {
            return quote!();
        };
        let (first, test, opposite) = match &lead.value {
            Piece::Literal(text) => {
                (quote!(), quote!(parser.eat(#text)), quote!(!parser.eat(#text)))
            }
            piece => {
                let (first, bound) = (self.piece(piece), piece.bound());
                let present = bound.iter().map(|(index, _)| self.presence(*index, true));
                let absent = bound.iter().map(|(index, _)| self.presence(*index, false));
                (first, quote!(#(#present)||*), quote!(#(#absent)&&*))
            }
        };
        let then = self.conditionally(|writer| writer.sequence(rest));
        let otherwise = self.conditionally(|writer| writer.sequence(&group.otherwise));
        let choice = branch([test, opposite], then, otherwise);
        quote!(#first #choice)
    }
}
