//! The macro, which implements the glue's traits with the user's Cranelift.

/// Defines functions that bring a runtime's functions and variables into Cranelift.
///
/// Give it a module of its own. It uses whatever `cranelift_codegen` and `cranelift_module` name
/// there, and so your own version of Cranelift.
///
/// ```text
/// mod glue {
///     attrgen_runtime::cranelift_glue!();
/// }
///
/// jit_builder.symbols(RUNTIME.symbols());
/// let mut module = JITModule::new(jit_builder);
/// let id = glue::import(&mut module, Rt::RtAlloc, Profiles::NONE)?;
/// ```
///
/// A `function` is a [`Callee`](crate::Callee), and a `ty` is a [`CalleeType`](crate::CalleeType).
///
/// | function | gives |
/// |---|---|
/// | `signature(triple, ty, profiles)` | Its `Signature`, with the target's pointer width, `uext`, `sext` and convention. |
/// | `import(&mut module, function, profiles)` | Its `FuncId` in the module, declared if need be. |
/// | `import_variable(&mut module, variable, profiles)` | The `DataId` of a [`Variable`](crate::Variable), declared if need be. |
///
/// Only `cranelift_glue!(call)` defines the next ones, since they need `cranelift_frontend` too,
/// and parts of Cranelift that change between its versions. Each takes `&mut module, &mut builder`
/// first. They take and give a struct by its address.
///
/// | function | gives |
/// |---|---|
/// | `call(…, function, profiles, arguments)` | The result of a call that it builds. |
/// | `call_indirect(…, (pointer, ty), profiles, arguments)` | Likewise, through a pointer. |
/// | `define(…, function, profiles, linkage)` | A `Body`, with the function's `id` and its unpacked `parameters`. |
/// | `build_return(…, &body, value)` | Nothing. It packs the result, if there is one, and returns. |
/// | `address(…, variable, profiles)` | The variable's address. |
/// | `store(…, variable, profiles, value)` | Nothing. It stores to a variable that is not `constant`. |
///
/// The JIT's symbol table is
/// [`Implementations::symbols`](crate::Implementations::symbols).
///
/// What Cranelift cannot express is an [`Error`](crate::Error): `...`, `llvm(…)` aggregates, most
/// conventions but C's, ABI attributes other than the extensions, `sret` and x86-64's `byval`, and
/// a value that it would put in another place than C. Promises such as `nounwind` mean nothing to
/// Cranelift, and are left out.
#[macro_export]
macro_rules! cranelift_glue {
    (call) => {
        $crate::cranelift_glue!();
        #[allow(unused_imports)]
        pub use self::__calls::*;

        #[allow(dead_code)]
        mod __calls {
            #[allow(unused_imports)]
            use super::*;

            $crate::__cranelift_calls!();
        }
    };
    () => {
        #[allow(unused_imports)]
        pub use self::__imports::{import, import_variable, signature};

        #[allow(dead_code)]
        mod __imports {
            #[allow(unused_imports)]
            use super::*;

            $crate::__cranelift_imports!();
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __cranelift_imports {
    () => {
        extern crate alloc;

        use ::core::result::Result;
        use cranelift_codegen::ir::{AbiParam, ArgumentPurpose, Signature, Type, types};
        use cranelift_codegen::isa::CallConv;
        use cranelift_codegen::settings::TlsModel;
        use cranelift_module::{DataId, FuncId, FuncOrDataId, Linkage, Module, ModuleError};
        use $crate::__private::cranelift::{self as glue, Clash, Convention, Lane, Purpose};
        use $crate::{Callee, CalleeType, Error, Profiles, Variable};

        use self::alloc::string::{String, ToString};

        /// A function's signature on a target. `triple` is a string or a `Triple`.
        ///
        /// # Errors
        ///
        /// If the target is unknown, or Cranelift cannot express the function.
        pub fn signature<F: CalleeType>(
            triple: impl ::core::fmt::Display,
            ty: F,
            profiles: Profiles,
        ) -> Result<Signature, Error> {
            let lowered = glue::Lowered::new(&triple.to_string(), ty, profiles)?;
            lowered.check_triple(CallConv::triple_default)?;
            Ok(signature_of(&lowered.signature()))
        }

        /// Imports a function into a module, unless that has it already.
        ///
        /// # Errors
        ///
        /// As for `signature`, and if the module has the symbol with another signature or as data.
        pub fn import<F: Callee>(
            module: &mut (impl Module + ?Sized),
            function: F,
            profiles: Profiles,
        ) -> Result<FuncId, Error> {
            let lowered =
                glue::Lowered::new(&module.isa().triple().to_string(), function, profiles)?;
            glue::declare(&mut Backend { module, builder: () }, &lowered, Linkage::Import)
        }

        /// Imports a variable into a module, unless that has it already.
        ///
        /// # Errors
        ///
        /// If Cranelift cannot express it, or the module has the symbol as a function or differs on
        /// `thread_local`.
        pub fn import_variable<V: Variable>(
            module: &mut (impl Module + ?Sized),
            variable: V,
            profiles: Profiles,
        ) -> Result<DataId, Error> {
            glue::import_variable(&mut Backend { module, builder: () }, variable, profiles)
        }

        pub(super) struct Backend<'a, M: ?Sized, B> {
            pub(super) module: &'a mut M,
            pub(super) builder: B,
        }

        impl<M: Module + ?Sized, B> glue::Module for Backend<'_, M, B> {
            type Function = FuncId;
            type Variable = DataId;
            type Linkage = Linkage;

            const IMPORT: Linkage = Linkage::Import;

            fn triple(&self) -> String {
                self.module.isa().triple().to_string()
            }
            fn has_llvm_extensions(&self) -> bool {
                self.module.isa().flags().enable_llvm_abi_extensions()
            }
            fn has_tls_model(&self) -> bool {
                self.module.isa().flags().tls_model() != TlsModel::None
            }
            fn declare_function(
                &mut self,
                symbol: &str,
                linkage: Linkage,
                signature: &glue::Signature,
            ) -> Result<FuncId, Clash> {
                let declared =
                    self.module.declare_function(symbol, linkage, &signature_of(signature));
                declared.map_err(|error| match error {
                    ModuleError::IncompatibleSignature(_, existing, expected) => Clash::Signature {
                        existing: existing.to_string(),
                        expected: expected.to_string(),
                    },
                    error => Clash::Other(error.to_string()),
                })
            }
            fn is_thread_local(&self, symbol: &str) -> Option<bool> {
                let FuncOrDataId::Data(id) = self.module.get_name(symbol)? else { return None };
                Some(self.module.declarations().get_data_decl(id).tls)
            }
            fn import_variable(
                &mut self,
                symbol: &str,
                is_writable: bool,
                is_thread_local: bool,
            ) -> Result<DataId, String> {
                let id =
                    self.module.declare_data(symbol, Linkage::Import, is_writable, is_thread_local);
                id.map_err(|error| error.to_string())
            }
        }

        pub(super) fn type_of(scalar: glue::Scalar) -> Type {
            let lane = match scalar.lane {
                Lane::I8 => types::I8,
                Lane::I16 => types::I16,
                Lane::I32 => types::I32,
                Lane::I64 => types::I64,
                Lane::I128 => types::I128,
                Lane::F16 => types::F16,
                Lane::F32 => types::F32,
                Lane::F64 => types::F64,
            };
            lane.by(scalar.lanes).expect("a vector has 128 bits")
        }

        pub(super) fn signature_of(signature: &glue::Signature) -> Signature {
            let parameter = |&(scalar, purpose): &(glue::Scalar, Purpose)| {
                let ty = type_of(scalar);
                match purpose {
                    Purpose::Plain => AbiParam::new(ty),
                    Purpose::SignExtended => AbiParam::new(ty).sext(),
                    Purpose::ZeroExtended => AbiParam::new(ty).uext(),
                    Purpose::StructReturn => AbiParam::special(ty, ArgumentPurpose::StructReturn),
                    Purpose::Copied(size) => {
                        AbiParam::special(ty, ArgumentPurpose::StructArgument(size))
                    }
                }
            };
            let mut converted = Signature::new(match signature.convention {
                Convention::SystemV => CallConv::SystemV,
                Convention::Windows => CallConv::WindowsFastcall,
                Convention::Apple => CallConv::AppleAarch64,
            });
            converted.params.extend(signature.parameters.iter().map(parameter));
            converted.returns.extend(signature.results.iter().map(parameter));
            converted
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __cranelift_calls {
    () => {
        use ::core::result::Result;
        use ::std::rc::Rc;
        use ::std::vec::Vec;
        use $crate::__private::cranelift::{self as glue, Scalar};
        use $crate::{Callee, CalleeType, Error, Profiles, Variable};
        use cranelift_codegen::ir::{InstBuilder, MemFlagsData, StackSlotData, StackSlotKind};
        use cranelift_codegen::ir::{Type, Value, types};
        use cranelift_frontend::FunctionBuilder;
        use cranelift_module::{DataId, FuncId, Linkage, Module};

        use super::__imports::{Backend, signature_of, type_of};

        /// A function that is being defined, with its `id` and its `parameters`.
        pub type Body = glue::Body<FuncId, Value>;

        /// Imports a function and builds a call. It gives the result, unless there is none.
        ///
        /// A struct is given by its address. A struct that is returned is the address of a stack
        /// slot, which is this call's own and holds it until the call runs again.
        ///
        /// # Errors
        ///
        /// As for `import`, and if the arguments do not fit. Then nothing is built.
        pub fn call<F: Callee>(
            module: &mut (impl Module + ?Sized),
            builder: &mut FunctionBuilder<'_>,
            function: F,
            profiles: Profiles,
            arguments: &[Value],
        ) -> Result<Option<Value>, Error> {
            let function = lowered(module, function, profiles)?;
            glue::call(&mut Backend { module, builder }, &function, arguments)
        }

        /// As `call`, through a pointer to a function of this type. Nothing is imported.
        ///
        /// # Errors
        ///
        /// As for `signature`, and if the pointer or the arguments do not fit.
        pub fn call_indirect<F: CalleeType>(
            module: &mut (impl Module + ?Sized),
            builder: &mut FunctionBuilder<'_>,
            (pointer, ty): (Value, F),
            profiles: Profiles,
            arguments: &[Value],
        ) -> Result<Option<Value>, Error> {
            let function = lowered(module, ty, profiles)?;
            glue::call_indirect(&mut Backend { module, builder }, &function, pointer, arguments)
        }

        /// Declares a function, and starts its body in a new builder. That gets the signature, and
        /// an entry block which is sealed and in which the parameters have been unpacked.
        ///
        /// # Errors
        ///
        /// As for `import`, and if the builder's function has a block.
        pub fn define<F: Callee>(
            module: &mut (impl Module + ?Sized),
            builder: &mut FunctionBuilder<'_>,
            function: F,
            profiles: Profiles,
            linkage: Linkage,
        ) -> Result<Body, Error> {
            let function = lowered(module, function, profiles)?;
            glue::define(&mut Backend { module, builder }, function, linkage)
        }

        /// Packs a result and returns it from a body. A struct is given by its address.
        ///
        /// # Errors
        ///
        /// If the value does not fit. Then nothing is built.
        pub fn build_return(
            module: &mut (impl Module + ?Sized),
            builder: &mut FunctionBuilder<'_>,
            body: &Body,
            value: Option<Value>,
        ) -> Result<(), Error> {
            glue::build_return(&mut Backend { module, builder }, body, value)
        }

        /// Imports a variable and gives its address, which is the thread's own for a
        /// `thread_local`.
        ///
        /// # Errors
        ///
        /// As for `import_variable`.
        pub fn address<V: Variable>(
            module: &mut (impl Module + ?Sized),
            builder: &mut FunctionBuilder<'_>,
            variable: V,
            profiles: Profiles,
        ) -> Result<Value, Error> {
            glue::address(&mut Backend { module, builder }, variable, profiles)
        }

        /// Imports a variable and builds a store. A struct is given by its address.
        ///
        /// # Errors
        ///
        /// As for `import_variable`, and if it is `constant` or the value does not fit.
        pub fn store<V: Variable>(
            module: &mut (impl Module + ?Sized),
            builder: &mut FunctionBuilder<'_>,
            variable: V,
            profiles: Profiles,
            value: Value,
        ) -> Result<(), Error> {
            glue::store(&mut Backend { module, builder }, variable, profiles, value)
        }

        fn lowered(
            module: &(impl Module + ?Sized),
            ty: impl CalleeType,
            profiles: Profiles,
        ) -> Result<Rc<glue::Lowered>, Error> {
            ::std::thread_local!(static CACHE: glue::Cache = glue::Cache::default());
            CACHE.with(|cache| cache.lowered(module.isa().triple(), ty, profiles))
        }

        impl<M: Module + ?Sized> glue::Builder for Backend<'_, M, &mut FunctionBuilder<'_>> {
            type Value = Value;
            type Type = Type;

            fn ty(scalar: Scalar) -> Type {
                type_of(scalar)
            }
            fn type_of(&self, value: Value) -> Type {
                self.builder.func.dfg.value_type(value)
            }
            fn is_placed(&self) -> bool {
                let function = &self.builder.func;
                self.builder.current_block().is_some_and(|block| {
                    let last = function.layout.last_inst(block);
                    !last.is_some_and(|last| function.dfg.insts[last].opcode().is_terminator())
                })
            }
            fn has_body(&self) -> bool {
                self.builder.func.dfg.num_blocks() > 0
            }
            fn begin_body(&mut self, signature: &glue::Signature) -> Vec<Value> {
                self.builder.func.signature = signature_of(signature);
                let entry = self.builder.create_block();
                self.builder.append_block_params_for_function_params(entry);
                self.builder.switch_to_block(entry);
                self.builder.seal_block(entry);
                self.builder.block_params(entry).to_vec()
            }

            fn slot(&mut self, bytes: u32, align: u32) -> Value {
                let data = StackSlotData::new(StackSlotKind::ExplicitSlot, bytes, align.ilog2() as u8);
                let slot = self.builder.create_sized_stack_slot(data);
                self.builder.ins().stack_addr(self.module.isa().pointer_type(), slot, 0)
            }
            fn load(&mut self, ty: Scalar, from: Value, offset: i32) -> Value {
                self.builder.ins().load(type_of(ty), MemFlagsData::new(), from, offset)
            }
            fn store(&mut self, value: Value, to: Value, offset: i32) {
                self.builder.ins().store(MemFlagsData::new(), value, to, offset);
            }
            fn copy(&mut self, from: Value, to: Value, bytes: u64) {
                let (config, flags) = (self.module.target_config(), MemFlagsData::new());
                self.builder.emit_small_memory_copy(config, to, from, bytes, 1, 1, true, flags);
            }
            fn filler(&mut self, is_float: bool) -> Value {
                let next = self.builder.ins();
                if is_float { next.f64const(0.0) } else { next.iconst(types::I64, 0) }
            }
            fn add_and_mask(&mut self, integer: Value, addend: i64, mask: i64) -> Value {
                let ty = self.builder.func.dfg.value_type(integer);
                let [addend, mask] = [addend, mask].map(|each| self.builder.ins().iconst(ty, each));
                let sum = self.builder.ins().iadd(integer, addend);
                self.builder.ins().band(sum, mask)
            }
            fn extend_to_i32(&mut self, integer: Value, is_signed: bool) -> Value {
                let (next, ty) = (self.builder.ins(), types::I32);
                if is_signed { next.sextend(ty, integer) } else { next.uextend(ty, integer) }
            }
            fn reduce(&mut self, integer: Value, to: Scalar) -> Value {
                self.builder.ins().ireduce(type_of(to), integer)
            }
            fn address(&mut self, variable: DataId, is_thread_local: bool) -> Value {
                let symbol = self.module.declare_data_in_func(variable, self.builder.func);
                let (next, ty) = (self.builder.ins(), self.module.isa().pointer_type());
                if is_thread_local { next.tls_value(ty, symbol) } else { next.symbol_value(ty, symbol) }
            }
            fn call(&mut self, function: FuncId, operands: &[Value]) -> Vec<Value> {
                let callee = self.module.declare_func_in_func(function, self.builder.func);
                let call = self.builder.ins().call(callee, operands);
                self.builder.inst_results(call).to_vec()
            }
            fn call_indirect(
                &mut self,
                signature: &glue::Signature,
                pointer: Value,
                operands: &[Value],
            ) -> Vec<Value> {
                let signature = self.builder.import_signature(signature_of(signature));
                let call = self.builder.ins().call_indirect(signature, pointer, operands);
                self.builder.inst_results(call).to_vec()
            }
            fn build_return(&mut self, results: &[Value]) {
                self.builder.ins().return_(results);
            }
        }
    };
}
