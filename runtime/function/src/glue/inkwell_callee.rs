//! The part of `inkwell_glue!` that works out, once, what all calls of a function have in common.

#[doc(hidden)]
#[macro_export]
macro_rules! __inkwell_callee {
    () => {
        /// It holds for as long as the function stays as it was seen.
        struct Callee<'ctx> {
            seen: ::std::rc::Rc<Seen>,
            plan: $crate::__private::inkwell_support::Plan,
            ty: inkwell::types::FunctionType<'ctx>,
            convention: u32,
            /// The type of each argument.
            parameters: ::std::vec::Vec<inkwell::types::BasicTypeEnum<'ctx>>,
            /// The type of a result that must be unpacked.
            result: ::core::option::Option<inkwell::types::BasicTypeEnum<'ctx>>,
            /// Those that a call must repeat.
            attributes: ::std::vec::Vec<(
                inkwell::attributes::AttributeLoc,
                inkwell::attributes::Attribute,
            )>,
        }

        #[allow(dead_code)]
        const _: () = {
            use ::core::result::Result;
            use ::std::ffi::CString;
            use ::std::rc::Rc;
            use ::std::vec::Vec;
            use inkwell::attributes::{Attribute, AttributeLoc};
            use inkwell::builder::Builder;
            use inkwell::llvm_sys::core as ffi;
            use inkwell::types::{AsTypeRef, BasicTypeEnum};
            use inkwell::values::{AsValueRef, BasicValueEnum, CallSiteValue, FunctionValue};
            use $crate::__private::Key;
            use $crate::__private::inkwell_support::{self as support, Plan, Room};
            use $crate::{Error, Kind, Passing, Runtime, Slot};

            impl<'ctx> Glue<'_, 'ctx> {
                /// Declares a function.
                #[inline]
                fn callee<R: Runtime>(
                    &self,
                    function: R,
                ) -> Result<(FunctionValue<'ctx>, Rc<Callee<'ctx>>), Error> {
                    if let Some(callee) = self.callees.get(Key::of::<R>(function.index()))
                        && let Some(unchanged) = callee.seen.function_in(self.module)
                    {
                        return Ok((unchanged, callee));
                    }
                    self.new_callee(function)
                }

                #[cold]
                fn new_callee<R: Runtime>(
                    &self,
                    function: R,
                ) -> Result<(FunctionValue<'ctx>, Rc<Callee<'ctx>>), Error> {
                    let (declared, seen) = self.declared(function)?;
                    let plan = Plan::new(function, self.profiles, &self.target)?;
                    let parameters = plan.parameters.iter().map(|passing| match passing {
                        Passing::Direct(slot) => Ok(Self::type_on(declared, *slot)),
                        Passing::Pieces(buffer, _) | Passing::Memory(buffer, _) => {
                            self.basic_type(&buffer.ty)
                        }
                    });
                    let result = plan.result.buffer().map(|buffer| self.basic_type(&buffer.ty));
                    let callee = Callee {
                        seen,
                        ty: declared.get_type(),
                        convention: declared.get_call_conventions(),
                        parameters: parameters.collect::<Result<_, _>>()?,
                        result: result.transpose()?,
                        attributes: repeated_attributes(declared),
                        plan,
                    };
                    Ok((declared, self.callees.set(Key::of::<R>(function.index()), callee)))
                }

                fn type_on(function: FunctionValue<'ctx>, slot: Slot) -> BasicTypeEnum<'ctx> {
                    let Slot::Parameter(index) = slot else {
                        unreachable!("an argument is no result")
                    };
                    let parameter = function.get_nth_param(index as u32);
                    parameter.expect("the types are the table's").get_type()
                }
            }

            impl<'ctx> Callee<'ctx> {
                /// Whether the arguments are right, and are the operands as they stand.
                #[inline]
                fn takes_directly(&self, arguments: &[BasicValueEnum<'ctx>]) -> bool {
                    let fits = |(ty, argument): (&BasicTypeEnum<'ctx>, &BasicValueEnum<'ctx>)| {
                        // SAFETY: The value is alive. `get_type` would go on to ask for its class.
                        ty.as_type_ref() == unsafe { ffi::LLVMTypeOf(argument.as_value_ref()) }
                    };
                    self.plan.is_direct
                        && arguments.len() == self.parameters.len()
                        && self.parameters.iter().zip(arguments).all(fits)
                }

                /// The builder is placed, and the operands fit. `build_call` allocates twice and
                /// asks each operand for its class, which would put the glue at twice the time of a
                /// call by hand.
                #[inline]
                fn call(
                    &self,
                    builder: &Builder<'ctx>,
                    function: FunctionValue<'ctx>,
                    operands: &[BasicValueEnum<'ctx>],
                    name: &str,
                ) -> CallSiteValue<'ctx> {
                    let is_named = !name.is_empty() && self.ty.get_return_type().is_some();
                    let name = is_named.then(|| CString::new(name.trim_end_matches('\0')));
                    let (name, mut room) = (name.and_then(Result::ok), Room::default());
                    let list = room.list(operands.len());
                    for (place, operand) in list.iter_mut().zip(operands) {
                        *place = operand.as_value_ref();
                    }
                    // SAFETY: All of these are alive, and the type is the function's own. The list
                    // has that length, the name ends with a NUL, and what is built is a call.
                    let site = unsafe {
                        CallSiteValue::new(ffi::LLVMBuildCall2(
                            builder.as_mut_ptr(),
                            self.ty.as_type_ref(),
                            function.as_value_ref(),
                            list.as_mut_ptr(),
                            list.len() as u32,
                            name.as_deref().unwrap_or(c"").as_ptr(),
                        ))
                    };
                    self.repeat_on(site);
                    site
                }

                /// Gives a call or an `invoke` the convention and the ABI attributes.
                #[inline]
                fn repeat_on(&self, site: CallSiteValue<'ctx>) {
                    if self.convention != 0 {
                        site.set_call_convention(self.convention);
                    }
                    for &(place, attribute) in &self.attributes {
                        site.add_attribute(place, attribute);
                    }
                }
            }

            fn repeated_attributes(function: FunctionValue<'_>) -> Vec<(AttributeLoc, Attribute)> {
                let parameters = (0..function.count_params()).map(AttributeLoc::Param);
                let places = [AttributeLoc::Return].into_iter().chain(parameters);
                let on = |place| {
                    support::on_call(|kind: Kind| {
                        // A kind that the linked LLVM lacks has the number 0.
                        let number = Attribute::get_named_enum_kind_id(kind.name());
                        let known = Some(number).filter(|&number| number != 0);
                        Some((place, function.get_enum_attribute(place, known?)?))
                    })
                };
                places.filter(|&place| function.count_attributes(place) > 0).flat_map(on).collect()
            }
        };
    };
}
