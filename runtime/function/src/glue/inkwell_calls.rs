//! The part of `inkwell_glue!` that builds calls, and packs and unpacks their values.

#[doc(hidden)]
#[macro_export]
macro_rules! __inkwell_calls {
    () => {
        /// A call or an `invoke`, and what it gives.
        #[derive(Clone, Copy, Debug)]
        #[allow(dead_code)]
        pub struct Called<'ctx> {
            /// The instruction, whose operands are those of the target's ABI.
            pub site: inkwell::values::CallSiteValue<'ctx>,
            /// The result as the table has it, unless there is none.
            pub value: ::core::option::Option<inkwell::values::BasicValueEnum<'ctx>>,
        }

        #[allow(dead_code)]
        const _: () = {
            use ::core::result::Result;
            use ::std::rc::Rc;
            use ::std::vec::Vec;
            use inkwell::attributes::{Attribute, AttributeLoc};
            use inkwell::basic_block::BasicBlock;
            use inkwell::builder::{Builder, BuilderError};
            use inkwell::context::ContextRef;
            use inkwell::types::BasicTypeEnum;
            use inkwell::values::{
                BasicValue, BasicValueEnum, CallSiteValue, FunctionValue, PointerValue,
            };
            use $crate::__private::{inkwell_support as support, invalid};
            use $crate::{Buffer, Error, Kind, LlvmType, Passing, Piece, Runtime, Slot, Type};

            impl<'ctx> Glue<'_, 'ctx> {
                /// The type of the values that stand for one of the table's types.
                ///
                /// # Errors
                ///
                /// For `void`, and if the target lacks the type.
                pub fn value_type(&self, ty: &Type) -> Result<BasicTypeEnum<'ctx>, Error> {
                    self.basic_type(&ty.llvm_type(&self.target)?)
                }

                /// Declares a function, and builds a call with its convention and ABI attributes.
                /// A struct is given as a value or by its address.
                ///
                /// # Errors
                ///
                /// As for `declare`, and if the arguments do not fit or the builder is not placed.
                /// A result that must be unpacked needs `call_value`.
                pub fn call<R: Runtime>(
                    &self,
                    builder: &Builder<'ctx>,
                    function: R,
                    arguments: &[BasicValueEnum<'ctx>],
                    name: &str,
                ) -> Result<CallSiteValue<'ctx>, Error> {
                    self.call_variadic(builder, function, arguments, &[], name)
                }

                /// As `call`, with `rest` in place of `...`. The types say what is extended.
                ///
                /// # Errors
                ///
                /// As for `call`, and for a type that C would promote, such as `u8` or `f32`.
                pub fn call_variadic<R: Runtime>(
                    &self,
                    builder: &Builder<'ctx>,
                    function: R,
                    arguments: &[BasicValueEnum<'ctx>],
                    rest: &[(Type, BasicValueEnum<'ctx>)],
                    name: &str,
                ) -> Result<CallSiteValue<'ctx>, Error> {
                    let (function, callee) = self.callee(function)?;
                    if rest.is_empty()
                        && callee.takes_directly(arguments)
                        && builder.get_insert_block().is_some()
                    {
                        return Ok(callee.call(builder, function, arguments, name));
                    }
                    let site = self.site(builder, (function, callee), arguments, rest)?;
                    site.callee.plan.require_direct_result()?;
                    Ok(site.build(None, name)?.site)
                }

                /// As `call_variadic`, and it gives the result as a value, a struct too.
                ///
                /// # Errors
                ///
                /// As for `call_variadic`.
                pub fn call_value<R: Runtime>(
                    &self,
                    builder: &Builder<'ctx>,
                    function: R,
                    arguments: &[BasicValueEnum<'ctx>],
                    rest: &[(Type, BasicValueEnum<'ctx>)],
                    name: &str,
                ) -> Result<Called<'ctx>, Error> {
                    self.site(builder, self.callee(function)?, arguments, rest)?.build(None, name)
                }

                /// As `call_value`, with an `invoke` that unwinds to `catch`. That ends the
                /// builder's block, so the builder moves to a new one, which has the result.
                ///
                /// # Errors
                ///
                /// As for `call_value`, and if the builder's block has a terminator.
                pub fn invoke<R: Runtime>(
                    &self,
                    builder: &Builder<'ctx>,
                    function: R,
                    arguments: &[BasicValueEnum<'ctx>],
                    rest: &[(Type, BasicValueEnum<'ctx>)],
                    catch: BasicBlock<'ctx>,
                    name: &str,
                ) -> Result<Called<'ctx>, Error> {
                    let site = self.site(builder, self.callee(function)?, arguments, rest)?;
                    if site.block.get_terminator().is_some() {
                        let reason = "an `invoke` ends its block, and this one has its end already";
                        return Err(invalid(&site.callee.plan.symbol, Slot::Function, reason));
                    }
                    site.build(Some(catch), name)
                }

                /// Checks all that could fail, but builds nothing.
                fn site<'a>(
                    &self,
                    builder: &'a Builder<'ctx>,
                    (function, callee): (FunctionValue<'ctx>, Rc<Callee<'ctx>>),
                    arguments: &'a [BasicValueEnum<'ctx>],
                    rest: &'a [(Type, BasicValueEnum<'ctx>)],
                ) -> Result<Site<'a, 'ctx>, Error> {
                    let plan = &callee.plan;
                    plan.check_count(arguments.len(), rest.len())?;
                    plan.check_layout(|| self.module.get_data_layout().as_str().is_empty())?;
                    check_types(&callee, arguments)?;
                    let types = rest.iter().map(|(ty, value)| (ty, spelt(value.get_type())));
                    let extensions = plan.extensions(&self.target, callee.convention, types)?;
                    let unplaced =
                        || invalid(&plan.symbol, Slot::Function, BuilderError::UnsetPosition);
                    let block = builder.get_insert_block().ok_or_else(unplaced)?;
                    let context = self.module.get_context();
                    Ok(Site {
                        context,
                        builder,
                        block,
                        function,
                        callee,
                        arguments,
                        rest,
                        extensions,
                    })
                }

                fn basic_type(&self, ty: &LlvmType) -> Result<BasicTypeEnum<'ctx>, Error> {
                    let scratch =
                        self.parse("type", &::std::format!("declare void @f({ty})\n\0"))?;
                    let function = scratch.get_first_function().expect("the text is a declaration");
                    Ok(Self::type_on(function, Slot::Parameter(0)))
                }
            }

            fn check_types<'ctx>(
                callee: &Callee<'ctx>,
                arguments: &[BasicValueEnum<'ctx>],
            ) -> Result<(), Error> {
                let (plan, pairs) = (&callee.plan, callee.parameters.iter().zip(arguments));
                for (index, (&expected, argument)) in pairs.enumerate() {
                    let found = argument.get_type();
                    let fits = expected == found
                        || (plan.is_aggregate(index) && argument.is_pointer_value())
                        || (plan.parameters[index].buffer().is_some() && is_alike(expected, found));
                    if !fits {
                        let (expected, found) = (spelt(expected), spelt(found));
                        return Err(support::mismatch(&plan.symbol, index, &expected, &found));
                    }
                }
                Ok(())
            }

            /// A call that is ready to be built.
            struct Site<'a, 'ctx> {
                context: ContextRef<'ctx>,
                builder: &'a Builder<'ctx>,
                block: BasicBlock<'ctx>,
                function: FunctionValue<'ctx>,
                callee: Rc<Callee<'ctx>>,
                arguments: &'a [BasicValueEnum<'ctx>],
                rest: &'a [(Type, BasicValueEnum<'ctx>)],
                /// For each of `rest`.
                extensions: Vec<::core::option::Option<Kind>>,
            }

            type Built<T> = Result<T, BuilderError>;

            impl<'ctx> Site<'_, 'ctx> {
                fn build(
                    &self,
                    catch: ::core::option::Option<BasicBlock<'ctx>>,
                    name: &str,
                ) -> Result<Called<'ctx>, Error> {
                    let plan = &self.callee.plan;
                    let failed = |error: BuilderError| invalid(&plan.symbol, Slot::Function, error);
                    let room = plan.result.buffer().map(|buffer| self.buffer(buffer));
                    let room = room.transpose().map_err(failed)?;
                    let operands = self.operands(room).map_err(failed)?;
                    let own_name = if room.is_some() { "" } else { name };
                    let site = self.instruction(&operands, catch, own_name).map_err(failed)?;
                    self.extend_rest(site, operands.len());
                    let returned = site.try_as_basic_value().basic();
                    let value = match room.zip(self.callee.result) {
                        Some((room, ty)) => {
                            Some(self.unpack(returned, room, ty, name).map_err(failed)?)
                        }
                        None => returned,
                    };
                    Ok(Called { site, value })
                }

                fn instruction(
                    &self,
                    operands: &[BasicValueEnum<'ctx>],
                    catch: ::core::option::Option<BasicBlock<'ctx>>,
                    name: &str,
                ) -> Built<CallSiteValue<'ctx>> {
                    let Some(catch) = catch else {
                        return Ok(self.callee.call(self.builder, self.function, operands, name));
                    };
                    let next = self.context.insert_basic_block_after(self.block, "returned");
                    let site =
                        self.builder.build_invoke(self.function, operands, next, catch, name)?;
                    self.builder.position_at_end(next);
                    self.callee.repeat_on(site);
                    Ok(site)
                }

                fn extend_rest(&self, site: CallSiteValue<'ctx>, operands: usize) {
                    for (index, kind) in (operands - self.rest.len()..).zip(&self.extensions) {
                        if let &Some(kind) = kind {
                            let number = Attribute::get_named_enum_kind_id(kind.name());
                            let attribute = self.context.create_enum_attribute(number, 0);
                            site.add_attribute(AttributeLoc::Param(index as u32), attribute);
                        }
                    }
                }

                fn operands(
                    &self,
                    room: ::core::option::Option<PointerValue<'ctx>>,
                ) -> Built<Vec<BasicValueEnum<'ctx>>> {
                    let plan = &self.callee.plan;
                    let sret = room.filter(|_| matches!(plan.result, Passing::Memory(..)));
                    let mut operands: Vec<_> = sret.into_iter().map(BasicValueEnum::from).collect();
                    for (passing, &argument) in plan.parameters.iter().zip(self.arguments) {
                        match passing {
                            Passing::Direct(_) => operands.push(argument),
                            Passing::Memory(buffer, _) => {
                                operands.push(self.copy(argument, buffer)?.into())
                            }
                            Passing::Pieces(buffer, pieces) => {
                                let copy = self.copy(argument, buffer)?;
                                for piece in pieces {
                                    operands.push(self.load_piece(copy, buffer, piece)?);
                                }
                            }
                        }
                    }
                    operands.extend(self.rest.iter().map(|each| each.1));
                    Ok(operands)
                }

                /// In the entry block, so that a call in a loop does not grow the stack.
                fn buffer(&self, buffer: &Buffer) -> Built<PointerValue<'ctx>> {
                    let entry =
                        self.block.get_parent().and_then(FunctionValue::get_first_basic_block);
                    let (entry, builder) =
                        (entry.unwrap_or(self.block), self.context.create_builder());
                    match entry.get_first_instruction() {
                        Some(first) => builder.position_before(&first),
                        None => builder.position_at_end(entry),
                    }
                    let bytes = self.context.i8_type().array_type(buffer.buffer_size as u32);
                    Ok(aligned(builder.build_alloca(bytes, "")?, buffer.buffer_align))
                }

                /// A new buffer with an argument, or with the struct that it points to.
                fn copy(
                    &self,
                    argument: BasicValueEnum<'ctx>,
                    buffer: &Buffer,
                ) -> Built<PointerValue<'ctx>> {
                    let (copy, align) = (self.buffer(buffer)?, buffer.align as u32);
                    if let BasicValueEnum::PointerValue(address) = argument {
                        let size = self.context.i64_type().const_int(buffer.size, false);
                        self.builder.build_memcpy(copy, align, address, align, size)?;
                    } else {
                        self.store(copy, argument, buffer.align)?;
                    }
                    Ok(copy)
                }

                fn store(
                    &self,
                    address: PointerValue<'ctx>,
                    value: BasicValueEnum<'ctx>,
                    align: u64,
                ) -> Built<()> {
                    let store = self.builder.build_store(address, value)?;
                    store.set_alignment(align as u32).expect("a store takes a power of two");
                    Ok(())
                }

                fn address(
                    &self,
                    buffer: PointerValue<'ctx>,
                    piece: &Piece,
                ) -> Built<PointerValue<'ctx>> {
                    if piece.offset == 0 {
                        return Ok(buffer);
                    }
                    let byte = self.context.i8_type();
                    let fields = [byte.array_type(piece.offset as u32).into(), byte.into()];
                    self.builder.build_struct_gep(
                        self.context.struct_type(&fields, false),
                        buffer,
                        1,
                        "",
                    )
                }

                fn load_piece(
                    &self,
                    copy: PointerValue<'ctx>,
                    buffer: &Buffer,
                    piece: &Piece,
                ) -> Built<BasicValueEnum<'ctx>> {
                    let is_bool = piece.ty == LlvmType::Integer(1);
                    let ty = if is_bool {
                        self.context.i8_type().into()
                    } else {
                        Glue::type_on(self.function, piece.slot)
                    };
                    let loaded = self.builder.build_load(ty, self.address(copy, piece)?, "")?;
                    let loaded = aligned(loaded, buffer.align_of(piece));
                    if !is_bool {
                        return Ok(loaded);
                    }
                    let bit = self.context.bool_type();
                    Ok(self.builder.build_int_truncate(loaded.into_int_value(), bit, "")?.into())
                }

                /// The result from its buffer, which first gets the pieces that were returned.
                fn unpack(
                    &self,
                    returned: ::core::option::Option<BasicValueEnum<'ctx>>,
                    room: PointerValue<'ctx>,
                    ty: BasicTypeEnum<'ctx>,
                    name: &str,
                ) -> Built<BasicValueEnum<'ctx>> {
                    if let (Passing::Pieces(buffer, pieces), Some(returned)) =
                        (&self.callee.plan.result, returned)
                    {
                        for (index, piece) in (0..).zip(pieces) {
                            let mut value = match pieces.len() {
                                1 => returned,
                                _ => self.builder.build_extract_value(
                                    returned.into_struct_value(),
                                    index,
                                    "",
                                )?,
                            };
                            if piece.ty == LlvmType::Integer(1) {
                                let byte = self.context.i8_type();
                                value = self
                                    .builder
                                    .build_int_z_extend(value.into_int_value(), byte, "")?
                                    .into();
                            }
                            self.store(self.address(room, piece)?, value, buffer.align_of(piece))?;
                        }
                    }
                    let align = self.callee.plan.result.buffer().map_or(1, |buffer| buffer.align);
                    Ok(aligned(self.builder.build_load(ty, room, name)?, align))
                }
            }

            fn spelt(ty: BasicTypeEnum<'_>) -> ::std::string::String {
                ty.print_to_string().to_string()
            }

            /// `value` is an `alloca` or a `load`.
            fn aligned<'ctx, V: BasicValue<'ctx>>(value: V, align: u64) -> V {
                let instruction = value.as_instruction_value().expect("it was built just now");
                instruction.set_alignment(align as u32).expect("it takes a power of two");
                value
            }

            /// Whether two types are the same but for the names of structs.
            fn is_alike<'ctx>(one: BasicTypeEnum<'ctx>, other: BasicTypeEnum<'ctx>) -> bool {
                match (one, other) {
                    (BasicTypeEnum::StructType(one), BasicTypeEnum::StructType(other)) => {
                        let mut pairs =
                            one.get_field_types().into_iter().zip(other.get_field_types());
                        (one.count_fields(), one.is_packed())
                            == (other.count_fields(), other.is_packed())
                            && pairs.all(|(one, other)| is_alike(one, other))
                    }
                    (BasicTypeEnum::ArrayType(one), BasicTypeEnum::ArrayType(other)) => {
                        one.len() == other.len()
                            && is_alike(one.get_element_type(), other.get_element_type())
                    }
                    _ => one == other,
                }
            }
        };
    };
}
