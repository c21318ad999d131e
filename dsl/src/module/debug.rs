//! Where an instruction comes from in the source, through the calls that were inlined.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use attrgen_functions::front::ll::Module;
use rustc_hash::FxHashMap;

use super::metadata::Node;

/// A module's debug information.
pub(crate) struct DebugInfo<'m> {
    module: &'m Module<'m>,
    /// Many locations share one scope.
    scopes: RefCell<FxHashMap<usize, Rc<Scope>>>,
}

/// A place in one function of the source.
#[derive(Debug, Default)]
pub(crate) struct Frame {
    pub(crate) scope: Rc<Scope>,
    pub(crate) line: Option<u64>,
    pub(crate) column: Option<u64>,
}

#[derive(Debug, Default)]
pub(crate) struct Scope {
    /// The function's symbol, whether or not the module still has it.
    pub(crate) symbol: Option<String>,
    /// As the compiler was given it.
    pub(crate) file: Option<String>,
    /// Where the compiler ran.
    pub(crate) directory: PathBuf,
}

impl<'m> DebugInfo<'m> {
    pub(crate) fn new(module: &'m Module<'m>) -> Self {
        Self { module, scopes: RefCell::default() }
    }

    /// The frames of the `!dbg` node that is written at a place. The innermost function comes
    /// first, and the one that holds the instruction last.
    pub(crate) fn frames(&self, at: u32) -> Vec<Frame> {
        chain(Node::at(self.module, at as usize), "inlinedAt").map(|it| self.frame(it)).collect()
    }

    /// The symbols of all the functions that it describes, inlined or not.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = String> {
        Node::all(self.module, &["DISubprogram"]).filter_map(|node| node.symbol())
    }

    /// The frame of a location, or of a function's own node.
    fn frame(&self, node: Node<'_>) -> Frame {
        // The line 0 marks code that belongs to no one line.
        let [line, column] = ["line", "column"].map(|it| node.number(it).filter(|&it| it != 0));
        let id = if node.kind == "DILocation" { node.id_of("scope") } else { Some(node.id) };
        let scope = id.map(|id| {
            let read = || Rc::new(scope(Node::at(self.module, id)));
            self.scopes.borrow_mut().entry(id).or_insert_with(read).clone()
        });
        Frame { scope: scope.unwrap_or_default(), line, column }
    }
}

fn scope(innermost: Option<Node<'_>>) -> Scope {
    let mut scope = Scope::default();
    for node in chain(innermost, "scope") {
        if let Some(file) = node.node("file").filter(|_| scope.file.is_none()) {
            scope.file = file.text("filename");
            scope.directory = file.text("directory").unwrap_or_default().into();
        }
        if node.kind == "DISubprogram" {
            scope.symbol = node.symbol();
            break;
        }
    }
    scope
}

/// A node and those that one field leads to.
fn chain<'m>(first: Option<Node<'m>>, field: &'static str) -> impl Iterator<Item = Node<'m>> {
    first.into_iter().flat_map(move |first| {
        let rest = first.chain(field);
        std::iter::once(first).chain(rest)
    })
}
