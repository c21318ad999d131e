//! The part of `cranelift_glue!` that builds calls, and packs and unpacks their values.

#[doc(hidden)]
#[macro_export]
macro_rules! __cranelift_calls {
    () => {
        /// Imports a variable and gives its address, which is the thread's own for a `thread_local`.
        ///
        /// # Errors
        ///
        /// As for `import_variable`.
        #[allow(dead_code)]
        pub fn address<V: $crate::Variable>(
            module: &mut (impl cranelift_module::Module + ?Sized),
            builder: &mut cranelift_frontend::FunctionBuilder<'_>,
            variable: V,
            profiles: $crate::Profiles,
        ) -> ::core::result::Result<cranelift_codegen::ir::Value, $crate::Error> {
            use cranelift_codegen::ir::InstBuilder;

            let id = import_variable(module, variable, profiles)?;
            let symbol = module.declare_data_in_func(id, builder.func);
            let pointer = module.target_config().pointer_type();
            Ok(match module.declarations().get_data_decl(id).tls {
                true => builder.ins().tls_value(pointer, symbol),
                false => builder.ins().symbol_value(pointer, symbol),
            })
        }

        /// A function's lowering and signature. They depend on no module, so each thread keeps them.
        #[allow(dead_code)]
        fn remembered<R: $crate::Runtime>(
            triple: &(impl ::core::fmt::Display + PartialEq + Clone + 'static),
            function: R,
            profiles: $crate::Profiles,
        ) -> ::core::result::Result<::std::rc::Rc<Callee>, $crate::Error> {
            use $crate::__private::Key;
            use $crate::__private::cranelift_support::{Settings, lower};

            ::std::thread_local! {
                static CALLEES: Settings<Callee> = Settings::default();
            }
            let key = Key::of::<R>(function.index());
            let memo = CALLEES.with(|callees| callees.memo(triple, &profiles));
            if let Some(callee) = memo.get(key) {
                return Ok(callee);
            }
            let lowered = lower(function, profiles, triple)?;
            let signature = signature_of(&lowered)?;
            Ok(memo.set(key, (lowered, signature)))
        }

        type Callee =
            ($crate::__private::cranelift_support::Lowered, cranelift_codegen::ir::Signature);

        /// Imports a function and builds a call. It gives the result, unless there is none.
        ///
        /// A struct is given by its address. A struct that is returned is the address of a stack
        /// slot, which is this call's own and holds it until the call runs again.
        ///
        /// # Errors
        ///
        /// As for `import`, and if the arguments do not fit. Then nothing is built.
        #[allow(dead_code)]
        pub fn call<R: $crate::Runtime>(
            module: &mut (impl cranelift_module::Module + ?Sized),
            builder: &mut cranelift_frontend::FunctionBuilder<'_>,
            function: R,
            profiles: $crate::Profiles,
            arguments: &[cranelift_codegen::ir::Value],
        ) -> ::core::result::Result<
            ::core::option::Option<cranelift_codegen::ir::Value>,
            $crate::Error,
        > {
            use ::std::vec::Vec;
            use cranelift_codegen::ir::{InstBuilder, StackSlotData, StackSlotKind, types};
            use $crate::__private::cranelift_support::{Origin, Spill};

            let (lowered, signature) = &*remembered(module.isa().triple(), function, profiles)?;
            let id = declare(module, lowered.symbol, signature)?;
            let (config, pointer) = (module.target_config(), module.target_config().pointer_type());

            let own_type = |spill: &Spill| if spill.is_aggregate { pointer } else { types::I128 };
            let expected = |index: usize| match &lowered.spills[index] {
                Some(spill) => own_type(spill),
                None => signature.params[lowered.position(index)].value_type,
            };
            lowered.check_count(arguments.len())?;
            for (index, &argument) in arguments.iter().enumerate() {
                let (expected, found) = (expected(index), builder.func.dfg.value_type(argument));
                if expected != found {
                    return Err(lowered.wrong_argument(index, &expected, &found));
                }
            }

            let slot = |builder: &mut cranelift_frontend::FunctionBuilder<'_>, spill: &Spill| {
                let data = StackSlotData::new(
                    StackSlotKind::ExplicitSlot,
                    spill.slot_size,
                    spill.align_shift,
                );
                let slot = builder.create_sized_stack_slot(data);
                builder.ins().stack_addr(pointer, slot, 0)
            };
            let flags = cranelift_codegen::ir::MemFlagsData::new();
            let room = lowered.result_spill.as_ref().map(|spill| slot(builder, spill));
            let mut values = arguments.to_vec();
            for (value, spill) in values.iter_mut().zip(&lowered.spills) {
                let Some(spill) = spill else { continue };
                let copy = slot(builder, spill);
                if spill.is_aggregate {
                    builder.emit_small_memory_copy(
                        config, copy, *value, spill.size, 1, 1, true, flags,
                    );
                } else {
                    builder.ins().store(flags, *value, copy, 0);
                }
                *value = copy;
            }
            let mut operands = Vec::new();
            for (parameter, declared) in lowered.parameters.iter().zip(&signature.params) {
                operands.push(match (parameter.origin, declared.value_type) {
                    (Origin::Argument(index), _) => values[index],
                    (Origin::Piece(index, offset), ty) => {
                        builder.ins().load(ty, flags, values[index], offset)
                    }
                    (Origin::Result(_), _) => room.expect("a result in memory has its slot"),
                    (Origin::Filler, types::F64) => builder.ins().f64const(0.0),
                    (Origin::Filler, ty) => builder.ins().iconst(ty, 0),
                });
            }
            let callee = module.declare_func_in_func(id, builder.func);
            let call = builder.ins().call(callee, &operands);
            let results = builder.inst_results(call).to_vec();
            let (Some(room), Some(spill)) = (room, &lowered.result_spill) else {
                return Ok(results.first().copied());
            };
            for (piece, value) in lowered.results.iter().zip(results) {
                if let Origin::Result(offset) = piece.origin {
                    builder.ins().store(flags, value, room, offset);
                }
            }
            Ok(Some(if spill.is_aggregate {
                room
            } else {
                builder.ins().load(types::I128, flags, room, 0)
            }))
        }
    };
}
