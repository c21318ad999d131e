//! Finds what debug information says of each function and variable that a module exports.

use attrgen_functions::front::ll::Module;
use rustc_hash::FxHashMap;

use super::metadata::Node;

/// The node of each symbol. It is found by name and not by a `!dbg`, since a body that was merged
/// with another keeps the node of only one of them.
pub(crate) struct Described<'m> {
    module: &'m Module<'m>,
    ids: FxHashMap<String, usize>,
    /// The index and the name of each parameter, by the id of its function.
    parameters: FxHashMap<usize, Vec<(usize, String)>>,
}

impl<'m> Described<'m> {
    pub(crate) fn new(module: &'m Module<'m>) -> Self {
        let mut described =
            Self { module, ids: FxHashMap::default(), parameters: FxHashMap::default() };
        for node in Node::all(module, &["DISubprogram", "DIGlobalVariable", "DILocalVariable"]) {
            let is_exported = match node.kind {
                "DISubprogram" => {
                    node.has_flag("DISPFlagDefinition") && !node.has_flag("DISPFlagLocalToUnit")
                }
                _ => node.word("isDefinition") == "true" && node.word("isLocal") == "false",
            };
            if is_exported {
                described.ids.extend(node.symbol().map(|symbol| (symbol, node.id)));
            } else if let (Some(number @ 1..), Some(function), Some(name)) =
                (node.number("arg"), node.id_of("scope"), node.text("name"))
            {
                described.parameters.entry(function).or_default().push((number as usize - 1, name));
            }
        }
        described
    }

    pub(crate) fn get(&self, symbol: &str) -> Option<Node<'m>> {
        Node::at(self.module, *self.ids.get(symbol)?)
    }

    /// Each parameter that has a name, after its index.
    pub(crate) fn parameter_names(&self, function: &Node<'_>) -> Vec<(usize, String)> {
        self.parameters.get(&function.id).cloned().unwrap_or_default()
    }

    pub(crate) fn is_rust(&self, function: &Node<'_>) -> bool {
        function.node("unit").is_some_and(|unit| unit.word("language") == "DW_LANG_Rust")
    }
}
