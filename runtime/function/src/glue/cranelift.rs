//! The glue for Cranelift.

/// Defines `signature` and `import`, which bring a runtime's functions into Cranelift.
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
/// | function | gives |
/// |---|---|
/// | `signature(triple, function, profiles)` | Its `Signature`, with the target's pointer width, `uext`, `sext` and convention. |
/// | `import(&mut module, function, profiles)` | Its `FuncId` in the module, declared if need be. |
/// | `import_variable(&mut module, variable, profiles)` | The `DataId` of a [`Variable`](crate::Variable), declared if need be. |
/// | `address(&mut module, &mut builder, variable, profiles)` | The variable's address, for a load or a store. |
/// | `call(&mut module, &mut builder, function, profiles, arguments)` | The result of a call that it builds. A struct is given and returned by its address. |
///
/// Only `cranelift_glue!(call)` defines `address` and `call`, since they need `cranelift_frontend` too, and parts
/// of Cranelift that change between its versions.
///
/// The JIT's symbol table is
/// [`Implementations::symbols`](crate::Implementations::symbols).
///
/// What Cranelift cannot express is an [`Error`](crate::Error): `...`, `llvm(…)` aggregates, most
/// conventions but C's, and ABI attributes other than the extensions, `sret` and x86-64's `byval`.
/// Promises such as `nounwind` mean nothing to Cranelift, and are left out.
#[macro_export]
macro_rules! cranelift_glue {
    (call) => {
        $crate::cranelift_glue!();
        $crate::__cranelift_calls!();
    };
    () => {
        /// A function's signature on a target. `triple` is a string or a `Triple`.
        ///
        /// # Errors
        ///
        /// If the target is unknown, or Cranelift cannot express the function.
        #[allow(dead_code)]
        pub fn signature<R: $crate::Runtime>(
            triple: impl ::core::fmt::Display,
            function: R,
            profiles: $crate::Profiles,
        ) -> ::core::result::Result<cranelift_codegen::ir::Signature, $crate::Error> {
            use $crate::__private::cranelift_support::lower;

            signature_of(&lower(function, profiles, &triple)?)
        }

        fn signature_of(
            lowered: &$crate::__private::cranelift_support::Lowered,
        ) -> ::core::result::Result<cranelift_codegen::ir::Signature, $crate::Error> {
            use cranelift_codegen::ir::{AbiParam, ArgumentPurpose, Signature, types};
            use cranelift_codegen::isa::CallConv;
            use $crate::__private::cranelift_support::{Convention, Lane, Parameter, Passing};

            let convert = |parameter: &Parameter| {
                let lane = match parameter.lane {
                    Lane::I8 => types::I8,
                    Lane::I16 => types::I16,
                    Lane::I32 => types::I32,
                    Lane::I64 => types::I64,
                    Lane::I128 => types::I128,
                    Lane::F32 => types::F32,
                    Lane::F64 => types::F64,
                };
                let ty = lane.by(parameter.lanes).expect("a vector has 128 bits");
                match parameter.passing {
                    Passing::Plain => AbiParam::new(ty),
                    Passing::SignExtended => AbiParam::new(ty).sext(),
                    Passing::ZeroExtended => AbiParam::new(ty).uext(),
                    Passing::StructReturn => AbiParam::special(ty, ArgumentPurpose::StructReturn),
                    Passing::Copied(size) => {
                        AbiParam::special(ty, ArgumentPurpose::StructArgument(size))
                    }
                }
            };
            let mut signature = Signature::new(match lowered.convention {
                Convention::Native => CallConv::triple_default(&lowered.triple()?),
                Convention::SystemV => CallConv::SystemV,
                Convention::Windows => CallConv::WindowsFastcall,
            });
            signature.params.extend(lowered.parameters.iter().map(convert));
            signature.returns.extend(lowered.results.iter().map(convert));
            Ok(signature)
        }

        /// Imports a variable into a module, unless that has it already.
        ///
        /// # Errors
        ///
        /// If Cranelift cannot express it, or the module has the symbol as a function or differs on
        /// `thread_local`.
        #[allow(dead_code)]
        pub fn import_variable<V: $crate::Variable>(
            module: &mut (impl cranelift_module::Module + ?Sized),
            variable: V,
            profiles: $crate::Profiles,
        ) -> ::core::result::Result<cranelift_module::DataId, $crate::Error> {
            use cranelift_module::{FuncOrDataId, Linkage};
            use $crate::__private::{cranelift_support as support, invalid};
            use $crate::Slot;

            let global = support::global(variable, profiles, module.isa().triple())?;
            let (symbol, is_thread_local) = (global.symbol(), global.is_thread_local());
            // Cranelift would panic.
            if let Some(FuncOrDataId::Data(id)) = module.get_name(symbol)
                && module.declarations().get_data_decl(id).tls != is_thread_local
            {
                let reason = "the module and the table differ on `thread_local`";
                return Err(invalid(symbol, Slot::Function, reason));
            }
            module
                .declare_data(symbol, Linkage::Import, !global.is_constant(), is_thread_local)
                .map_err(|error| invalid(symbol, Slot::Function, error))
        }

        /// Imports a function into a module, unless that has it already.
        ///
        /// # Errors
        ///
        /// As for `signature`, and if the module has the symbol with another signature or as data.
        #[allow(dead_code)]
        pub fn import<R: $crate::Runtime>(
            module: &mut (impl cranelift_module::Module + ?Sized),
            function: R,
            profiles: $crate::Profiles,
        ) -> ::core::result::Result<cranelift_module::FuncId, $crate::Error> {
            use $crate::__private::cranelift_support::lower;

            let lowered = lower(function, profiles, module.isa().triple())?;
            declare(module, lowered.symbol, &signature_of(&lowered)?)
        }

        fn declare(
            module: &mut (impl cranelift_module::Module + ?Sized),
            symbol: &str,
            signature: &cranelift_codegen::ir::Signature,
        ) -> ::core::result::Result<cranelift_module::FuncId, $crate::Error> {
            use cranelift_codegen::ir::types;
            use cranelift_module::{Linkage, ModuleError};
            use $crate::__private::{cranelift_support as support, invalid};

            let isa = module.isa();
            let is_wide = signature
                .params
                .iter()
                .chain(&signature.returns)
                .any(|each| each.value_type == types::I128);
            // Cranelift would panic when it compiles the call.
            if is_wide && isa.name() == "x64" && !isa.flags().enable_llvm_abi_extensions() {
                let reason =
                    "on x86-64, `i128` needs Cranelift's flag `enable_llvm_abi_extensions`";
                return Err(invalid(symbol, $crate::Slot::Function, reason));
            }
            module.declare_function(symbol, Linkage::Import, signature).map_err(|error| match error
            {
                ModuleError::IncompatibleSignature(_, existing, _) => {
                    support::mismatch(symbol, &existing, signature)
                }
                error => invalid(symbol, $crate::Slot::Function, error),
            })
        }
    };
}
