//! Names for the structs of floats that Arm's ABIs pass whole.
//!
//! clang gives such a struct its own named type, and LLVM's linker takes a named struct for
//! another but never for a literal one. So only a name lets a C body be inlined into its thunk.

use attrgen_runtime::function::{Declaration, LlvmType, Passing, Slot};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Names {
    names: FxHashMap<LlvmType, String>,
    /// A `type` line for each.
    pub(super) definitions: String,
}

impl Names {
    /// Names the structs that are the only piece of a value.
    pub(super) fn add(&mut self, declaration: &Declaration) {
        for (slot, _) in declaration.slots().skip(1) {
            if let Some(Passing::Pieces(_, pieces)) =
                declaration.passing(declaration.source_slot(slot))
                && let [piece] = &pieces[..]
                && holds_floats(&piece.ty)
            {
                self.name(&piece.ty);
            }
        }
    }

    fn name(&mut self, ty: &LlvmType) -> String {
        match ty {
            _ if self.names.contains_key(ty) => self.names[ty].clone(),
            LlvmType::Array(length, element) => format!("[{length} x {}]", self.name(element)),
            LlvmType::Struct(fields) => {
                let fields: Vec<String> = fields.iter().map(|field| self.name(field)).collect();
                let name = format!("%attrgen.floats{}", self.names.len());
                self.definitions += &format!("{name} = type {{ {} }}\n", fields.join(", "));
                self.names.insert(ty.clone(), name.clone());
                name
            }
            _ => ty.to_string(),
        }
    }

    /// The type on a slot of a declaration that was added.
    pub(super) fn spell(&self, declaration: &Declaration, slot: Slot) -> String {
        let ty = match slot {
            Slot::Parameter(index) => &declaration.parameters()[index],
            _ => declaration.result(),
        };
        let passing = declaration.passing(declaration.source_slot(slot));
        let is_whole = matches!(passing, Some(Passing::Pieces(_, pieces)) if pieces.len() == 1);
        self.names.get(ty).filter(|_| is_whole).cloned().unwrap_or_else(|| ty.to_string())
    }
}

fn holds_floats(ty: &LlvmType) -> bool {
    match ty {
        LlvmType::Array(_, element) => holds_floats(element),
        LlvmType::Struct(fields) => fields.iter().all(holds_floats),
        _ => matches!(ty, LlvmType::Half | LlvmType::Float | LlvmType::Double | LlvmType::Fp128),
    }
}
