//! The declaration in C of each function and variable, under the conditions that make it true.

use std::collections::{BTreeMap, BTreeSet};

use attrgen_functions::check::CheckedTables;
use attrgen_functions::model::{Function, Member, Row, Tables, Variable};
use attrgen_runtime::function::{Attributes, Kind, Signature, Slot, Type};

use super::attributes;
use super::conventions::Convention;
use super::targets::{self, Families, Seen};
use super::types::{self, Tags};
use super::words::{comment, identifier, string, unique};

pub(super) struct Header<'a> {
    tags: Tags<'a>,
    families: Families,
    /// The names of functions, variables and typedefs.
    taken: BTreeSet<String>,
    /// The name in C of each symbol that is no identifier.
    renamed: BTreeMap<String, String>,
    pub(super) has_thread_local: bool,
    /// Whether a prototype is only for some families of targets.
    pub(super) tests_family: bool,
}

impl<'a> Header<'a> {
    pub(super) fn new(checked: &'a CheckedTables) -> Self {
        Self {
            tags: Tags::new(checked.tables()),
            families: Families::new(),
            taken: checked.members().map(|(each, _)| each.symbol.value.clone()).collect(),
            renamed: BTreeMap::new(),
            has_thread_local: false,
            tests_family: false,
        }
    }

    /// The structs and the unions.
    pub(super) fn definitions(&mut self, tables: &Tables) -> String {
        self.tags.definitions(tables, &mut self.taken)
    }

    pub(super) fn row(&mut self, member: Member<'_>, slots: &[Attributes]) -> String {
        let declared = match member {
            Member::Variable(variable) => {
                self.variable(variable, &slots[Slot::Function.position()])
            }
            Member::Function(function) => self.function(function, slots),
        };
        let left_out = |what| {
            comment(&format!("{} is left out: C cannot say {what}.", member.symbol.value))
                + &self.barrier(member)
        };
        comment(&member.docs) + &declared.unwrap_or_else(left_out)
    }

    /// The comment for a symbol that has several rows, when the chosen profiles hide all of them.
    pub(super) fn depends_on_profile(&mut self, member: Member<'_>) -> String {
        comment(&format!("{} is left out: its rows need other profiles.", member.symbol.value))
            + &self.barrier(member)
            + "\n"
    }

    /// What stands where a row has no true declaration, so that a body of its name fails to
    /// compile.
    fn barrier(&mut self, member: Member<'_>) -> String {
        match member {
            Member::Function(function) if function.is_extern || function.is_intrinsic() => {
                String::new()
            }
            _ => format!("ATTRGEN_NO_DEFINITION({})\n", self.name(&member).0),
        }
    }

    /// A declaration under some tests of the preprocessor.
    fn guarded(&mut self, member: Member<'_>, declaration: String, tests: &[String]) -> String {
        match (tests, self.barrier(member)) {
            ([], _) => declaration,
            (_, barrier) => format!(
                "#if {}\n{declaration}{}{barrier}#endif\n",
                tests.join(" && "),
                if barrier.is_empty() { "" } else { "#else\n" }
            ),
        }
    }

    /// The `extern` declaration, or what in it has no spelling in C.
    fn variable(&mut self, variable: &Variable, header: &Attributes) -> Result<String, String> {
        let (own, list) = (&variable.ty.value, attributes::of_variable(header)?);
        let ty = types::counterpart(own, &Attributes::default()).map_err(|_| format!("`{own}`"))?;
        let (name, label) = self.name(variable);
        let is_thread_local = header.has(Kind::ThreadLocal);
        self.has_thread_local |= is_thread_local;
        let constant = if header.has(Kind::Constant) { "const " } else { "" };
        let text = format!(
            "{}extern {}{}{label};\n",
            prefix(&list),
            if is_thread_local { "ATTRGEN_THREAD_LOCAL " } else { "" },
            self.tags.declaration(&ty, &format!("{constant}{name}")),
        );
        let tests: Vec<String> = types::requirements(own).map(str::to_owned).collect();
        Ok(self.guarded(Member::Variable(variable), text, &tests))
    }

    /// A row's name in C, and the label that gives that its symbol if the two differ.
    fn name(&mut self, row: &Row) -> (String, String) {
        let symbol = &row.symbol.value;
        if identifier(symbol) == *symbol {
            return (symbol.clone(), String::new());
        }
        let fresh = || unique(identifier(&row.name.value), &mut self.taken);
        let label = match symbol.strip_prefix('\u{1}') {
            Some(verbatim) => format!(" __asm__({})", string(verbatim)),
            None => format!(" ATTRGEN_SYMBOL({})", string(symbol)),
        };
        (self.renamed.entry(symbol.clone()).or_insert_with(fresh).clone(), label)
    }

    /// The prototype under its conditions, or what in it has no spelling in C.
    fn function(&mut self, function: &Function, slots: &[Attributes]) -> Result<String, String> {
        let (symbol, signature) = (&function.symbol.value, &function.signature);
        if symbol.starts_with("llvm.") && symbol.contains("usize") {
            return Err("a symbol that depends on the target".into());
        }
        let counterpart =
            |(slot, ty): (Slot, &Type)| types::counterpart(ty, &slots[slot.position()]);
        let mut parameters = signature.types().map(counterpart).collect::<Result<Vec<_>, _>>()?;
        let result = parameters.remove(0);
        let in_c = Signature::new(parameters, result).variadic(signature.is_variadic);
        if in_c.is_variadic && in_c.parameters.is_empty() {
            return Err("`...` without a parameter before it".into());
        }
        let convention = Convention::of(signature, slots)?;
        let is_as_written = in_c.types().eq(signature.types());
        let seen = self.families.select(|family, target| {
            convention.as_ref().is_none_or(|each| each.counts_on(family))
                && (is_as_written || targets::agree(function.prototype(slots), &in_c, target))
        });
        let required: BTreeSet<&str> =
            signature.types().flat_map(|(_, ty)| types::requirements(ty)).collect();
        let mut tests: Vec<String> = required.into_iter().map(str::to_owned).collect();
        tests.extend(convention.iter().map(|each| format!("ATTRGEN_HAS(__{}__)", each.attribute)));
        match seen {
            Seen::Everywhere => {}
            Seen::Where(test) => {
                self.tests_family = true;
                tests.push(test);
            }
            Seen::Nowhere => {
                return Err("its types so that they are passed as LLVM passes them".into());
            }
        }
        if let Seen::Where(test) =
            self.families.select(|_, target| targets::suits_gcc(&in_c, target))
        {
            self.tests_family = true;
            tests.push(format!("(defined(__clang__) || ({test}))"));
        }
        let prototype = self.prototype(function, &in_c, slots, convention.as_ref());
        if tests.is_empty() {
            return Ok(prototype);
        }
        let lacking = match convention {
            Some(_) => "lacks its convention, or would pass its values in another way",
            None => "lacks one of its types, or would pass it in another way than LLVM",
        };
        let why = comment(&format!("{} is hidden where C {lacking}.", function.symbol.value));
        Ok(why + &self.guarded(Member::Function(function), prototype, &tests))
    }

    fn prototype(
        &mut self,
        function: &Function,
        in_c: &Signature,
        slots: &[Attributes],
        convention: Option<&Convention>,
    ) -> String {
        let mut in_use = BTreeSet::new();
        let mut names = function.parameter_names.iter().map(|name| {
            name.as_deref()
                .map(identifier)
                .filter(|name| in_use.insert(name.clone()))
                .unwrap_or_default()
        });

        let (name, label) = self.name(function);
        let convention = convention.map(|each| format!("__{}__", each.attribute));
        let list: Vec<String> =
            convention.into_iter().chain(attributes::list(in_c, slots)).collect();
        format!("{}{}{label};\n", prefix(&list), self.tags.function(in_c, &name, &mut names))
    }
}

/// The line of attributes above a declaration.
fn prefix(list: &[String]) -> String {
    if list.is_empty() {
        String::new()
    } else {
        format!("ATTRGEN_ATTRIBUTES({})\n", list.join(", "))
    }
}
