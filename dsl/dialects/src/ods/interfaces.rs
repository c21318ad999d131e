//! Reads interfaces, adds their bases to each definition, and decides who implements them.

use attrgen_rust::names;
use attrgen_tablegen::diagnostic::catalog::{dialect as code, language};
use attrgen_tablegen::source::Span;
use rustc_hash::FxHashSet;

use super::scope::{Named, qualify};
use super::view::{Argument, Def};
use super::{Lowering, cpp, traits, upstream};
use crate::model::{
    Definition, Implementation, Interface, InterfaceId, Item, Kind, Method, Origin, Parameter,
    Provider, Value, ValueType,
};

/// This bounds the work, since each definition lists all the bases of its interfaces.
const MOST_BASES: usize = 64;

/// `getElementType` gives `element_type`.
fn rust_name(method: &str) -> String {
    let getter = method
        .strip_prefix("get")
        .filter(|rest| rest.starts_with(|first: char| first.is_ascii_uppercase()));
    names::snake(getter.unwrap_or(method))
}

impl<'a> Lowering<'a> {
    fn add_interface(
        &mut self,
        key: String,
        namespace: &'a str,
        item: Item,
        kind: Kind,
        origin: Origin,
    ) -> InterfaceId {
        let id = InterfaceId(self.model.interfaces.len());
        let (bases, methods, left_out) = (Vec::new(), Vec::new(), Vec::new());
        self.model.interfaces.push(Interface { item, kind, origin, bases, methods, left_out });
        self.interface_namespaces.push(namespace);
        self.interfaces.insert(key, id);
        id
    }

    pub(super) fn runtime_interface(&mut self, name: &str) -> Option<InterfaceId> {
        let builtin = upstream::runtime_interface(name)?;
        let key = qualify("mlir", name);
        if let Some(&id) = self.interfaces.get(&key) {
            return Some(id);
        }
        let item = |name: &str, rust: &str| Item {
            name: name.into(),
            rust: rust.into(),
            ..Item::default()
        };
        let id = self.add_interface(key, "mlir", item(name, name), builtin.kind, Origin::Runtime);
        let bases = builtin.bases.iter().filter_map(|base| self.runtime_interface(base)).collect();
        let methods = builtin.methods.iter().map(|(name, rust, result)| Method {
            item: item(name, rust),
            is_static: false,
            arguments: Vec::new(),
            result: self.method_type(result, ""),
            lends: result.starts_with(upstream::BORROWED_LIST),
            default: None,
        });
        let methods = methods.collect();
        let interface = &mut self.model.interfaces[id.0];
        (interface.bases, interface.methods) = (bases, methods);
        Some(id)
    }

    pub(super) fn interface_id(&mut self, def: Def<'a>) -> InterfaceId {
        let (name, namespace) = (def.text("cppInterfaceName"), def.text("cppNamespace"));
        let key = qualify(namespace, name);
        if let Some(&id) = self.interfaces.get(&key) {
            return id;
        } else if matches!(namespace.trim_start_matches(':'), "" | "mlir")
            && let Some(id) = self.runtime_interface(name)
        {
            return id;
        }
        // `DeclareAttrInterfaceMethods` and its kin copy an interface, so this looks for the
        // original.
        let def = match self.scope.find(&key, "") {
            Some(Named::Interface(original)) => original,
            _ => def,
        };
        let mapped = self.mapped(name, namespace);
        let mut item = self.item(def, name, names::upper_camel(name));
        let elsewhere = item.home.as_ref().map(|home| format!("{home}::{}", item.rust));
        let origin =
            mapped.map(str::to_owned).or(elsewhere).map_or(Origin::Generated, Origin::Mapped);
        let summary = format!("{name} instance");
        item.docs = item.docs.strip_prefix(&summary).unwrap_or(&item.docs).trim().to_owned();
        let id = self.add_interface(key, namespace, item, def.kind(), origin);
        self.add_bases(id, def);
        let mut taken = FxHashSet::default();
        for method in def.defs("methods") {
            let lowered = self.method(method, namespace);
            let interface = &mut self.model.interfaces[id.0];
            // Rust has no overloading, so only the first of a name is kept.
            match lowered.filter(|new| taken.insert(new.item.rust.clone())) {
                Some(lowered) => interface.methods.push(lowered),
                None => interface.left_out.push(method.text("name").to_owned()),
            }
        }
        // MLIR's own interfaces serve its C++ passes, and the prelude has few of their methods.
        let Interface { item, origin, left_out, .. } = &self.model.interfaces[id.0];
        if !left_out.is_empty()
            && *origin == Origin::Generated
            && namespace.trim_start_matches(':') != "mlir"
        {
            let message = format!("the trait of `{name}` leaves out `{}`", left_out.join("`, `"));
            self.diagnostics
                .lint(code::UNTYPED_METHOD, item.span, message)
                .note("a method needs a Rust type for each of its C++ types, and a name of its own")
                .help("give a C++ type a Rust one with `--map-type CPP=RUST`")
                .within(item.statement);
        }
        id
    }

    /// Adds the interfaces that the options give the definition. The user implements them.
    pub(super) fn attach_traits(&mut self, def: Def<'a>, definition: &mut Definition) {
        for path in self.attached_traits(def) {
            let name = cpp::last_segment(path).to_owned();
            let item = Item { rust: names::upper_camel(&name), name, ..Item::default() };
            let origin = Origin::Mapped(path.to_owned());
            let interface =
                self.add_interface(format!("rust:{path}"), "", item, def.kind(), origin);
            let (span, provider) = (def.span(), Provider::User);
            definition.interfaces.push(Implementation { interface, span, base_of: None, provider });
        }
    }

    fn add_bases(&mut self, id: InterfaceId, def: Def<'a>) {
        for base in def.defs("baseInterfaces") {
            let is_alike = base.is_a(if def.kind() == Kind::Attribute {
                "AttrInterface"
            } else {
                "TypeInterface"
            });
            let why = match is_alike.then(|| self.interface_id(base)) {
                None => "it is an interface of something else",
                Some(base) if self.derives(base, id) => "that would make a cycle",
                Some(base) => {
                    self.model.interfaces[id.0].bases.push(base);
                    if self.with_bases(id).len() - 1 <= MOST_BASES {
                        continue;
                    }
                    self.model.interfaces[id.0].bases.clear();
                    let name = def.text("cppInterfaceName");
                    let message = format!("`{name}` has more than {MOST_BASES} base interfaces");
                    self.diagnostics.error(language::LIMIT, def.span(), message);
                    return;
                }
            };
            let (base, name) = (base.text("cppInterfaceName"), def.text("cppInterfaceName"));
            self.diagnostics.error(
                code::INVALID_INTERFACE,
                def.span(),
                format!("`{base}` cannot be a base of `{name}`: {why}"),
            );
        }
    }

    fn method(&mut self, def: Def<'a>, namespace: &str) -> Option<Method> {
        let mut arguments = Vec::new();
        for (at, (argument, name)) in def.dag("arguments").into_iter().enumerate() {
            let Argument::String(ty) = argument else {
                return None;
            };
            let is_free = |name: &String| arguments.iter().all(|(other, _)| other != name);
            let mut name =
                name.map(names::snake).filter(is_free).unwrap_or(format!("argument_{at}"));
            if !is_free(&name) {
                name.push('_');
            }
            arguments.push((name, self.method_type(ty, namespace)?));
        }
        let (name, returned) = (def.text("name"), def.text("returnType"));
        let result = match cpp::bare(returned) {
            "void" => None,
            "LogicalResult" => Some(ValueType::Outcome),
            _ => Some(match cpp::template(returned) {
                Some((head, inner)) if cpp::bare(head) == upstream::FALLIBLE => {
                    ValueType::Fallible(Box::new(self.method_type(inner.first()?, namespace)?))
                }
                _ => self.method_type(returned, namespace)?,
            }),
        };
        let body = [def.text("body"), def.text("defaultBody")]
            .into_iter()
            .find(|body| !body.trim().is_empty());
        let returns = body.and_then(|body| body.trim().strip_prefix("return ")?.strip_suffix(';'));
        let default =
            returns.zip(result.as_ref()).and_then(|(text, ty)| self.evaluate(text.trim(), ty, ""));
        let is_static = def.is_a("StaticInterfaceMethod");
        let item = Item {
            name: name.to_owned(),
            rust: rust_name(name),
            docs: super::dedent(def.text("description")),
            ..Item::default()
        };
        let default = default.filter(|value| match (value, &result) {
            (Value::Integer(value), Some(ValueType::Integer(ty))) => ty.range().contains(value),
            _ => matches!(value, Value::Bool(_) | Value::Rust(_)),
        });
        // Without hooks, a method that may fail does fail, so that the rest of the trait can be
        // used.
        let fails = matches!(result, Some(ValueType::Fallible(_)))
            && (self.model.no_hooks || returns.is_some_and(|text| cpp::bare(text) == "failure()"));
        let default = if fails { Some(Value::Absent) } else { default };
        let lends = !is_static
            && matches!(result, Some(ValueType::List(_)))
            && cpp::bare(returned).starts_with(upstream::BORROWED_LIST);
        Some(Method { item, lends, default, is_static, arguments, result })
    }

    pub(super) fn implementations(
        &mut self,
        def: Def<'a>,
        definition: &Definition,
    ) -> Vec<Implementation> {
        let mut pending: Vec<(InterfaceId, Span, Option<InterfaceId>)> = Vec::new();
        let mut declares_methods = def.text("extraClassDeclaration").contains("getType")
            || def.base_class().is_some()
            || definition.parameters.iter().any(|each| self.may_give_type(each));
        for listed in traits::flatten(def.defs("traits")) {
            let span = self
                .places
                .words(definition.item.statement, listed.name())
                .next()
                .unwrap_or(def.span());
            if listed.is_a("AttrInterface") || listed.is_a("TypeInterface") {
                declares_methods |= listed.is_a("DeclareInterfaceMethods");
                pending.push((self.interface_id(listed), span, None));
            } else if listed.is_a("OpInterface") {
                let message =
                    format!("`{}` is an interface of operations", listed.text("cppInterfaceName"));
                self.diagnostics.error(code::INVALID_INTERFACE, span, message);
            }
        }
        let mut all: Vec<Implementation> = Vec::new();
        let mut next = 0;
        while let Some(&(id, span, base_of)) = pending.get(next) {
            next += 1;
            if all.iter().all(|each| each.interface != id) {
                pending.extend(
                    self.model[id].bases.iter().map(|&base| (base, span, base_of.or(Some(id)))),
                );
                let provider = self.provider(&self.model[id], definition, declares_methods);
                all.push(Implementation { interface: id, span, base_of, provider });
            }
        }
        if self.no_hooks {
            self.settle_without_hooks(&mut all, true);
        }
        all
    }

    /// Whether C++ may take the parameter's getter for the `getType` of a `TypedAttr`.
    fn may_give_type(&self, parameter: &Parameter) -> bool {
        let ty = parameter.ty.present();
        let is_unknown =
            matches!(ty, ValueType::Opaque | ValueType::Chosen(..) | ValueType::Rust(_));
        parameter.is_self_type
            || parameter.item.name == "type" && (is_unknown || self.kind_of(ty) == Some(Kind::Type))
    }

    fn provider(
        &self,
        interface: &Interface,
        definition: &Definition,
        declares_methods: bool,
    ) -> Provider {
        let answer = |method: &Method| {
            definition.parameters.iter().position(|each| self.answers(each, method))
        };
        let answers: Vec<Option<usize>> = interface.methods.iter().map(answer).collect();
        let is_needed = |method: &Method| method.default.is_none();
        if answers.iter().any(Option::is_some) || interface.methods.is_empty() {
            Provider::Generated(answers)
        } else if interface.item.name == "TypedAttr"
            && interface.origin == Origin::Runtime
            && !declares_methods
        {
            Provider::Missing
        } else if self.no_hooks && !interface.methods.iter().any(is_needed) {
            Provider::Generated(answers)
        } else {
            Provider::User
        }
    }

    /// Whether the parameter's C++ getter is this method.
    fn answers(&self, parameter: &Parameter, method: &Method) -> bool {
        let is_getter = names::snake(&method.item.name)
            == names::snake(&format!("get_{}", parameter.item.name))
            || parameter.is_self_type && method.item.name == "getType";
        let converts = match &method.result {
            Some(ValueType::Any(kind)) => self.kind_of(&parameter.ty) == Some(*kind),
            result => result.as_ref() == Some(&parameter.ty),
        };
        is_getter && converts && method.arguments.is_empty() && !method.is_static
    }

    /// Reduces an interface to its name if the user would have to implement it or one of its bases.
    pub(super) fn settle_without_hooks(&self, all: &mut [Implementation], has_parameters: bool) {
        let needs_user = |each: &Implementation| match &each.provider {
            Provider::Generated(answers) => {
                (self.model[each.interface].methods.iter().zip(answers)).any(|(method, answer)| {
                    if answer.is_some() { !has_parameters } else { method.default.is_none() }
                })
            }
            Provider::User | Provider::Named => true,
            Provider::Missing => false,
        };
        let named: Vec<InterfaceId> =
            all.iter().filter(|each| needs_user(each)).map(|each| each.interface).collect();
        for each in all
            .iter_mut()
            .filter(|each| named.iter().any(|&base| self.derives(each.interface, base)))
        {
            each.provider = Provider::Named;
        }
    }

    pub(super) fn derives_from_typed(&self, interface: InterfaceId) -> bool {
        self.interfaces.get("mlir::TypedAttr").is_some_and(|&typed| self.derives(interface, typed))
    }

    /// Whether `base` is the interface itself or among its bases.
    fn derives(&self, interface: InterfaceId, base: InterfaceId) -> bool {
        self.with_bases(interface).contains(&base)
    }

    /// The interface, its bases, and theirs.
    fn with_bases(&self, interface: InterfaceId) -> Vec<InterfaceId> {
        let mut reached = vec![interface];
        let mut next = 0;
        while let Some(&id) = reached.get(next) {
            let new: Vec<_> = self.model[id]
                .bases
                .iter()
                .filter(|each| !reached.contains(each))
                .copied()
                .collect();
            reached.extend(new);
            next += 1;
        }
        reached
    }
}
