//! Finds the ODS records, and picks those that a run generates.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::dialect as code;
use attrgen_tablegen::records::Records;
use attrgen_tablegen::source::{FileId, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::view::Def;
use crate::options::Options;

/// Records by their kind, in the order of their definition.
pub(super) struct Found<'a> {
    pub(super) dialects: Vec<Def<'a>>,
    pub(super) definitions: Vec<Def<'a>>,
    pub(super) enums: Vec<Def<'a>>,
    pub(super) interfaces: Vec<Def<'a>>,
    pub(super) operations: Vec<Def<'a>>,
}

impl<'a> Found<'a> {
    pub(super) fn new(records: &'a Records) -> Self {
        // Other TableGen files have classes of these names, but not with these fields.
        let of = |class: &str, field: &str| -> Vec<Def<'a>> {
            Def::all(records, class).filter(|def| def.has(field) && !def.is_broken()).collect()
        };
        let mut definitions = of("AttrOrTypeDef", "cppClassName");
        // The builtin dialect's definitions are in the runtime crate already.
        definitions
            .retain(|def| def.dialect().is_some_and(|dialect| dialect.text("name") != "builtin"));
        let mut interfaces = of("Interface", "cppInterfaceName");
        interfaces.retain(|def| {
            (def.is_a("AttrInterface") || def.is_a("TypeInterface"))
                && !def.is_a("DeclareInterfaceMethods")
        });
        // Before MLIR 21, `EnumAttrInfo` had no base class.
        let mut enums = of("EnumInfo", "enumerants");
        enums.extend(
            of("EnumAttrInfo", "enumerants").into_iter().filter(|def| !def.is_a("EnumInfo")),
        );
        let (dialects, operations) = (of("Dialect", "cppNamespace"), of("Op", "opDialect"));
        Self { dialects, definitions, enums, interfaces, operations }
    }

    pub(super) fn select(
        &self,
        options: &Options,
        own: &[FileId],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut dialects = if options.chosen.is_empty() {
            self.dialects_of(own)
        } else {
            self.dialects_named(&options.chosen, own[0], diagnostics)
        };
        dialects
            .retain(|def| options.extern_dialects.iter().all(|(name, _)| name != def.text("name")));
        let keys: FxHashSet<_> = dialects.iter().map(|dialect| dialect.name()).collect();
        let is_member =
            |def: Def<'a>| def.dialect().is_some_and(|dialect| keys.contains(dialect.name()));
        let (definitions, operations) =
            (only(&self.definitions, is_member), only(&self.operations, is_member));

        // Enums and interfaces name no dialect, so their namespace or their file has to tell.
        let namespaces = Namespaces::of(&dialects);
        let belongs = |def: Def<'a>| {
            namespaces.owner_of(def).is_some() || options.chosen.is_empty() && def.is_in(own)
        };
        let (enums, interfaces) = (only(&self.enums, belongs), only(&self.interfaces, belongs));
        Self { dialects, definitions, enums, interfaces, operations }
    }

    fn dialects_of(&self, own: &[FileId]) -> Vec<Def<'a>> {
        let members = self.definitions.iter().chain(&self.operations).filter(|def| def.is_in(own));
        let used: FxHashSet<_> = members.filter_map(|def| Some(def.dialect()?.name())).collect();
        if used.is_empty() {
            only(&self.dialects, |dialect| dialect.is_in(own))
        } else {
            only(&self.dialects, |dialect| used.contains(dialect.name()))
        }
    }

    fn dialects_named(
        &self,
        names: &[String],
        root: FileId,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Def<'a>> {
        let known = || self.dialects.iter().map(|dialect| dialect.text("name"));
        // After an error, the dialect may be the record that had it.
        let is_sure = diagnostics.error_count() == 0;
        for name in names.iter().filter(|name| is_sure && known().all(|each| each != *name)) {
            let note = match known().collect::<Vec<_>>().join("`, `") {
                list if list.is_empty() => "the file defines no dialect".to_owned(),
                list => format!("the file defines `{list}`"),
            };
            diagnostics
                .error(
                    code::UNKNOWN_DIALECT,
                    Span::new(root, 0..0),
                    format!("there is no dialect named `{name}`"),
                )
                .note(note)
                .suggest(name, known());
        }
        only(&self.dialects, |dialect| names.iter().any(|name| name == dialect.text("name")))
    }
}

/// The dialect of each C++ namespace. MLIR's own namespace and the global one have none.
pub(super) struct Namespaces<'a>(FxHashMap<&'a str, Def<'a>>);

impl<'a> Namespaces<'a> {
    pub(super) fn of(dialects: &[Def<'a>]) -> Self {
        let mut owners = FxHashMap::default();
        for &dialect in dialects {
            owners.entry(dialect.namespace().trim_start_matches(':')).or_insert(dialect);
        }
        owners.remove("mlir");
        Self(owners)
    }

    /// The dialect of the innermost namespace around an enum or an interface.
    pub(super) fn owner_of(&self, def: Def<'_>) -> Option<Def<'a>> {
        let mut namespace = def.namespace().trim_start_matches(':');
        while !namespace.is_empty() {
            if let Some(&dialect) = self.0.get(namespace) {
                return Some(dialect);
            }
            namespace = namespace.rsplit_once("::")?.0;
        }
        None
    }
}

/// The names of the dialects that have an attribute, a type or an operation in any file.
pub(crate) fn defined_dialects(records: &Records) -> Vec<String> {
    let found = Found::new(records);
    let members = found.definitions.iter().chain(&found.operations);
    let used: FxHashSet<_> = members.filter_map(|def| Some(def.dialect()?.name())).collect();
    let dialects = only(&found.dialects, |dialect| used.contains(dialect.name()));
    let names = dialects.iter().map(|dialect| dialect.text("name"));
    names.filter(|name| *name != "builtin").map(str::to_owned).collect()
}

/// Warns that a run generates nothing, and names the dialects that its file includes. Tells whether
/// there are any.
pub fn report_unchosen(records: &Records, root: FileId, diagnostics: &mut Diagnostics) -> bool {
    let names = defined_dialects(records);
    if !names.is_empty() {
        let message = "this file defines nothing itself, so no dialect is generated";
        diagnostics
            .lint(code::NOTHING_CHOSEN, Span::new(root, 0..0), message)
            .help(format!("choose from `{}` with the option `dialect`", names.join("`, `")));
    }
    !names.is_empty()
}

fn only<'a>(defs: &[Def<'a>], test: impl Fn(Def<'a>) -> bool) -> Vec<Def<'a>> {
    defs.iter().copied().filter(|def| test(*def)).collect()
}
