//! The language server, through the binary and over the protocol.

mod client;
mod completion;
mod diagnostics;
mod hover;
#[cfg(unix)]
mod links;
mod navigation;
mod protocol;
mod rename;
mod robustness;

const SETS: (&str, &str) = (
    "sets.def",
    "profile fast;
/// Only looked at.
attrs Input { nofree, if fast { readonly } }
attrs Quiet { nounwind }
attribute may_gc on fn;
attribute effects: [counts, frees] on fn;
",
);

const RUNTIME: (&str, &str) = (
    "rt.def",
    r#"include "sets.def"
struct Span { start: ptr, len: usize }
runtime Rt {
  /* 🦀é */ fn peek(cell: ptr [Input]) -> u8 with Quiet, may_gc;
  fn sum(all: Span, into: ptr [dereferenceable(size_of(Span))]) with if fast { nosync };
  static depth: u32 with thread_local;
}
extend Rt.peek with cold;
"#,
);

const ROOT: (&str, &str) = ("root.td", "include \"base.td\"\ninclude \"parts/gears.td\"\n");

const BASE: (&str, &str) = (
    "base.td",
    "defvar Pitch = 4;
// A wheel with teeth.
class Part<int teeth> { int Teeth = teeth; int Width = !mul(teeth, Pitch); }
multiclass Pair<int n> { def _a : Part<n>; def _b : Part<n>; }
",
);

const GEARS: (&str, &str) = (
    "parts/gears.td",
    r#"def Small : Part<teeth = 12> { let Teeth = 9; }
defm Big : Pair<40>;
defm Huge : Pair<80>;
def Spare { Part Of = Big_a; Part Other = Huge_a; Part Named = !cast<Part>("Small"); int N = Small.Teeth; }
"#,
);

const OVEN: (&str, &str) = (
    "oven.td",
    r#"include "mlir/IR/OpBase.td"
def Oven : Dialect { let name = "oven"; }
def HeatAttr : AttrDef<Oven, "Heat"> {
  let mnemonic = "heat";
  let parameters = (ins "int64_t":$degrees);
  let assemblyFormat = "`<` $degrees `>`";
}
def BakeOp : Op<Oven, "bake"> {
  let arguments = (ins I32:$minutes);
  let assemblyFormat = "$minutes attr-dict";
}
"#,
);

fn editor() -> client::Editor {
    client::Editor::new(&[SETS, RUNTIME, ROOT, BASE, GEARS, OVEN])
}
