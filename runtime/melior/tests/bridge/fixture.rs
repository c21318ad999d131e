//! An MLIR context that keeps its diagnostics.

use std::sync::{Arc, Mutex};

use attrgen_melior::Bridge;
use melior::dialect::DialectRegistry;
use melior::ir::Module;
use melior::ir::operation::{OperationLike, OperationPrintingFlags};
use melior::pass::PassManager;
use melior::{Context, utility};

pub struct Fixture {
    pub mlir: Context,
    diagnostics: Arc<Mutex<String>>,
}

impl Fixture {
    /// It has MLIR's own dialects in its registry.
    pub fn new() -> Self {
        let (registry, diagnostics) = (DialectRegistry::new(), Arc::<Mutex<String>>::default());
        utility::register_all_dialects(&registry);
        utility::register_all_passes();
        let (mlir, kept) = (Context::new_with_registry(&registry, true), diagnostics.clone());
        mlir.attach_diagnostic_handler(move |diagnostic| {
            *kept.lock().unwrap() += &format!("{}: {diagnostic}\n", diagnostic.location());
            true
        });
        Self { mlir, diagnostics }
    }

    pub fn with_dock() -> Self {
        let fixture = Self::new();
        fixture.load_dock();
        fixture
    }

    pub fn load_dock(&self) -> Bridge<'_> {
        attrgen_melior::load(&self.mlir, crate::dock::dialects()).unwrap()
    }

    /// Those since the last call.
    pub fn diagnostics(&self) -> String {
        std::mem::take(&mut self.diagnostics.lock().unwrap())
    }

    #[track_caller]
    pub fn parse(&self, text: &str) -> Module<'_> {
        match Module::parse(&self.mlir, text) {
            Some(module) => module,
            None => panic!("{text}\nis refused: {}", self.diagnostics()),
        }
    }

    #[track_caller]
    pub fn assert_refuses(&self, text: &str, message: &str) {
        assert!(Module::parse(&self.mlir, text).is_none(), "{text}\nis accepted");
        assert_has(&self.diagnostics(), message);
    }

    /// The module after the passes.
    #[track_caller]
    pub fn run(&self, pipeline: &str, text: &str) -> String {
        let (mut module, passes) = (self.parse(text), PassManager::new(&self.mlir));
        let pipeline = format!("builtin.module({pipeline})");
        utility::parse_pass_pipeline(passes.as_operation_pass_manager(), &pipeline).unwrap();
        assert!(passes.run(&mut module).is_ok(), "{}", self.diagnostics());
        print(&module)
    }
}

pub fn print(module: &Module<'_>) -> String {
    module.as_operation().to_string_with_flags(OperationPrintingFlags::new()).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, piece: &str) {
    assert!(text.contains(piece), "`{piece}` is not in:\n{text}");
}
