//! The part of `inkwell_glue!` that declares and reads variables.

#[doc(hidden)]
#[macro_export]
macro_rules! __inkwell_variables {
    () => {
        #[allow(dead_code)]
        const _: () = {
            use ::core::result::Result;
            use inkwell::builder::Builder;
            use inkwell::module::Module;
            use inkwell::types::BasicTypeEnum;
            use inkwell::values::{BasicValue, BasicValueEnum, GlobalValue};
            use $crate::__private::inkwell_support::{self as support, Locality};
            use $crate::__private::{Key, invalid};
            use $crate::{Error, Global, Kind, Slot, Type, Variable};

            impl<'ctx> Glue<'_, 'ctx> {
                /// Declares a variable, or adds what the table says to the module's declaration.
                /// A definition is checked and left alone.
                ///
                /// # Errors
                ///
                /// If the module has it with another type, or differs on `thread_local`. The module
                /// stays as it was.
                pub fn declare_variable<V: Variable>(
                    &self,
                    variable: V,
                ) -> Result<GlobalValue<'ctx>, Error> {
                    let key = Key::of::<V>(variable.index());
                    let seen = self.variables.get(key);
                    if let Some(unchanged) = seen.and_then(|seen| seen.variable_in(self.module)) {
                        return Ok(unchanged);
                    }
                    let wanted = variable.declaration(self.profiles, &self.target)?;
                    let (global, locality) = self.hold_variable_to(wanted.clone())?;
                    self.variables.set(key, Seen::of_variable(wanted.symbol(), global, locality));
                    Ok(global)
                }

                fn hold_variable_to(
                    &self,
                    mut wanted: Global,
                ) -> Result<(GlobalValue<'ctx>, Locality), Error> {
                    let existing = self.module.get_global(wanted.symbol());
                    if let Some(existing) = existing {
                        let scratch = self.module.get_context().create_module("");
                        Self::copy_variable(existing, add(&scratch, wanted.symbol(), existing)?);
                        let (text, is_defined) = (scratch.to_string(), !existing.is_declaration());
                        wanted =
                            support::append_variable(&wanted, &text, is_defined, &self.target)?;
                        if is_defined {
                            return Ok((existing, Locality::Any));
                        }
                    }
                    let symbol = wanted.symbol();
                    let scratch = self.parse(symbol, &::std::format!("{wanted}\n\0"))?;
                    let parsed = scratch.get_first_global().expect("the text is a variable");
                    let global = existing.map_or_else(|| add(self.module, symbol, parsed), Ok)?;
                    Self::copy_variable(parsed, global);
                    if Locality::of(wanted.get(Kind::DsoLocal)) != Locality::Local {
                        return Ok((global, Locality::Any));
                    }
                    Self::set_dso_local(global);
                    Ok((global, Locality::Local))
                }

                /// Declares a variable, and builds a load of its value. A `bool` comes as an `i1`.
                ///
                /// # Errors
                ///
                /// As for `declare_variable`, and if the builder is not placed.
                pub fn load<V: Variable>(
                    &self,
                    builder: &Builder<'ctx>,
                    variable: V,
                    name: &str,
                ) -> Result<BasicValueEnum<'ctx>, Error> {
                    let (stored, is_bool) = self.stored_type(variable)?;
                    let global = self.declare_variable(variable)?;
                    let failed = |error: &dyn ::core::fmt::Display| {
                        invalid(&global.get_name().to_string_lossy(), Slot::Function, error)
                    };
                    let mut address = global.as_pointer_value();
                    // A coroutine may go on in another thread, so the address is taken at each use.
                    if global.is_thread_local() {
                        let getter =
                            inkwell::intrinsics::Intrinsic::find("llvm.threadlocal.address")
                                .and_then(|it| {
                                    it.get_declaration(self.module, &[address.get_type().into()])
                                })
                                .expect("LLVM has this intrinsic from version 16 on");
                        let call = builder.build_call(getter, &[address.into()], "");
                        let call = call.map_err(|error| failed(&error))?;
                        let value = inkwell::values::AnyValue::as_any_value_enum(&call);
                        address = value.into_pointer_value();
                    }
                    let value = builder
                        .build_load(stored, address, name)
                        .map_err(|error| failed(&error))?;
                    if let (Some(load), align @ 1..) =
                        (value.as_instruction_value(), global.get_alignment())
                    {
                        load.set_alignment(align).map_err(|error| failed(&error))?;
                    }
                    if !is_bool {
                        return Ok(value);
                    }
                    let bit = self.module.get_context().bool_type();
                    let value = builder.build_int_truncate(value.into_int_value(), bit, name);
                    Ok(value.map_err(|error| failed(&error))?.into())
                }

                fn stored_type<V: Variable>(
                    &self,
                    variable: V,
                ) -> Result<(BasicTypeEnum<'ctx>, bool), Error> {
                    let key = Key::of::<V>(variable.index());
                    if let Some(known) = self.stored.get(key) {
                        return Ok(*known);
                    }
                    let own = support::variable_type(variable, self.profiles, &self.target)?;
                    let is_bool = own == Type::Bool;
                    let stored = self.value_type(if is_bool { &Type::U8 } else { &own })?;
                    Ok(*self.stored.set(key, (stored, is_bool)))
                }

                fn copy_variable(from: GlobalValue<'ctx>, to: GlobalValue<'ctx>) {
                    Self::copy_header(from, to);
                    to.set_thread_local_mode(from.get_thread_local_mode());
                    to.set_constant(from.is_constant());
                }
            }

            /// Adds a variable with the type and the address space of another.
            fn add<'ctx>(
                module: &Module<'ctx>,
                symbol: &str,
                like: GlobalValue<'ctx>,
            ) -> Result<GlobalValue<'ctx>, Error> {
                let refuse = |reason: &str| invalid(symbol, Slot::Function, reason);
                let ty = BasicTypeEnum::try_from(like.get_value_type())
                    .map_err(|()| refuse("inkwell lacks its type"))?;
                let space = like.as_pointer_value().get_type().get_address_space();
                let global = module.add_global(ty, Some(space), symbol);
                // LLVM picks another name if a function, an alias or an ifunc has this one.
                if global.get_name().to_bytes() == symbol.as_bytes() {
                    return Ok(global);
                }
                // SAFETY: It was added just now, so nothing uses it and no other handle exists.
                unsafe { global.delete() };
                Err(refuse("the module has a global of this name that is no variable"))
            }
        };
    };
}
