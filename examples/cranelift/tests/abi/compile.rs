//! Cranelift's side. Its functions find their values behind the pointers that `slots` lists: one
//! for the result, and one for each parameter.

use attrgen_runtime::function::{Error, LlvmType, Profiles, Signature, Slot, Target, Type};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData, Value, types};
use cranelift_codegen::isa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_module::{Linkage, Module, default_libcall_names};
use cranelift_object::{ObjectBuilder, ObjectModule};
use example_cranelift::glue;

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[variables(static slots: ptr;)]
enum Program {}

const NONE: Profiles = Profiles::NONE;

pub struct Object {
    module: ObjectModule,
    target: Target,
}

impl Object {
    pub fn new(triple: &str) -> Self {
        let mut flags = settings::builder();
        flags.set("enable_llvm_abi_extensions", "true").unwrap();
        let isa = isa::lookup_by_name(triple).unwrap().finish(settings::Flags::new(flags)).unwrap();
        let builder = ObjectBuilder::new(isa, "glue", default_libcall_names()).unwrap();
        Self { module: ObjectModule::new(builder), target: Target::new(triple, 22).unwrap() }
    }

    /// Defines `callN`, which calls C's `bodyN`, and `definedN`, which C calls.
    pub fn add(&mut self, number: usize, signature: &Signature) -> Result<(), Error> {
        let (body, parameters) = (format!("body{number}"), || signature.types().skip(1));
        glue::import(&mut self.module, (&body, signature), NONE)?;
        self.define(&format!("call{number}"), &Signature::new([], Type::Void), |code, _| {
            let arguments: Vec<_> = parameters().map(|(slot, ty)| code.read(slot, ty)).collect();
            let result =
                glue::call(code.module, code.builder, (&body, signature), NONE, &arguments);
            if let Some(result) = result.unwrap() {
                code.write(Slot::Result, &signature.result, result);
            }
            None
        });
        self.define(&format!("defined{number}"), signature, |code, values| {
            parameters().zip(values).for_each(|((slot, ty), &value)| code.write(slot, ty, value));
            (signature.result != Type::Void).then(|| code.read(Slot::Result, &signature.result))
        });
        Ok(())
    }

    fn define(
        &mut self,
        symbol: &str,
        signature: &Signature,
        result: impl FnOnce(&mut Code<'_, '_>, &[Value]) -> Option<Value>,
    ) {
        let Self { module, target } = self;
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        let body = glue::define(module, &mut builder, (symbol, signature), NONE, Linkage::Export);
        let body = body.unwrap();
        let result = result(&mut Code { module, builder: &mut builder, target }, &body.parameters);
        glue::build_return(module, &mut builder, &body, result).unwrap();
        builder.finalize(module.target_config());
        if let Err(error) = module.define_function(body.id, &mut context) {
            panic!("{}: {error:?}", Type::from(signature.clone()));
        }
    }

    pub fn finish(self) -> Vec<u8> {
        self.module.finish().emit().unwrap()
    }
}

struct Code<'a, 'function> {
    module: &'a mut ObjectModule,
    builder: &'a mut FunctionBuilder<'function>,
    target: &'a Target,
}

impl Code<'_, '_> {
    fn load(&mut self, ty: ir::Type, from: Value, offset: usize) -> Value {
        self.builder.ins().load(ty, MemFlagsData::new(), from, offset as i32)
    }

    fn address(&mut self, slot: Slot) -> Value {
        let slots = glue::address(self.module, self.builder, ProgramVariable::Slots, NONE).unwrap();
        let list = self.load(types::I64, slots, 0);
        self.load(types::I64, list, 8 * (slot.position() - 1))
    }

    fn read(&mut self, slot: Slot, ty: &Type) -> Value {
        let address = self.address(slot);
        let scalar = match ty.llvm_type(self.target).unwrap() {
            LlvmType::Integer(bits) => ir::Type::int(bits.max(8) as u16).unwrap(),
            LlvmType::Pointer(_) => types::I64,
            LlvmType::Half => types::F16,
            LlvmType::Float => types::F32,
            LlvmType::Double => types::F64,
            LlvmType::Vector(..) => types::F32X4,
            _ => return address,
        };
        self.load(scalar, address, 0)
    }

    fn write(&mut self, slot: Slot, ty: &Type, value: Value) {
        let (to, flags) = (self.address(slot), MemFlagsData::new());
        if ty.is_composite() {
            let (config, size) =
                (self.module.target_config(), ty.layout(self.target).unwrap().size);
            self.builder.emit_small_memory_copy(config, to, value, size, 1, 1, true, flags);
        } else {
            self.builder.ins().store(flags, value, to, 0);
        }
    }
}
