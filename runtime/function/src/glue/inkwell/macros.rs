//! The macro, which implements the glue's trait with the user's inkwell.

/// Defines `Glue`, which declares, calls and defines functions in an inkwell module, and the
/// `Called` and the `Body` that it gives.
///
/// Give it a module of its own. It uses whatever `inkwell` names there, and so your own versions of
/// inkwell and LLVM.
///
/// ```text
/// mod glue {
///     attrgen_runtime::inkwell_glue!();
/// }
///
/// let glue = glue::Glue::new(&module, Rt::OPTIMISTIC)?;
/// let call = glue.call(&builder, Rt::RtAlloc, &[size.into()], "object")?;
/// ```
///
/// A `function` is a [`Callee`](crate::Callee), and a `ty` after a pointer is a
/// [`CalleeType`](crate::CalleeType).
///
/// | method | does |
/// |---|---|
/// | `new(&module, profiles)` | Takes the target from the module's triple and the linked LLVM. |
/// | `owning(module, profiles)` | Likewise, and keeps the module, or shares an `Rc` of it. |
/// | `module()`, `target()` | Give the module and that [`Target`](crate::Target). |
/// | `declare(function)` | Declares it, or [appends](crate::Runtime::append) to the module's declaration. A definition is checked and left alone. |
/// | `call(&builder, function, arguments, name)` | Declares it, and builds a call with its convention and ABI attributes. |
/// | `call_variadic(&builder, function, arguments, rest, name)` | Likewise, with a [`Type`](crate::Type) and a value for each argument in place of `...`. |
/// | `call_value(&builder, function, arguments, rest, name)` | Likewise, and gives a `Called` with the result as a value, a struct too. |
/// | `invoke(&builder, function, arguments, rest, catch, name)` | Likewise, with an `invoke`. The builder moves to the block that it returns to. |
/// | `call_indirect`, `invoke_indirect` | As those two, with `(pointer, ty)` in place of `function`. |
/// | `define(&builder, function)` | Starts its body, and gives a `Body` with the `function` and its unpacked `parameters`. |
/// | `build_return(&builder, &body, value)` | Packs the result, if there is one, and returns. |
/// | `declare_variable(variable)` | Declares a [`Variable`](crate::Variable), or holds the module's against the table. |
/// | `load(&builder, variable, name)`, `store(&builder, variable, value)` | Declare it, and build a load or a store. |
/// | `value_type(&ty)` | Gives the LLVM type of a struct or another [`Type`](crate::Type). |
///
/// They fail with an [`Error`](crate::Error), and a failed `declare` changes nothing. `partition`,
/// `prefalign` and `addrspace` on a function are errors, as LLVM's C API cannot set them.
///
/// Keep one `Glue` for a module. It checks each function once, and again only if that has changed.
#[macro_export]
macro_rules! inkwell_glue {
    () => {
        /// Declares, calls and defines functions in one module.
        #[allow(dead_code)]
        pub type Glue<'module, 'ctx> = $crate::__private::inkwell::Glue<'module, Inkwell<'ctx>>;

        /// A call or an `invoke` as `site`, and its result as `value`.
        #[allow(dead_code)]
        pub type Called<'ctx> = $crate::__private::inkwell::Called<
            inkwell::values::CallSiteValue<'ctx>,
            inkwell::values::BasicValueEnum<'ctx>,
        >;

        /// A `function` that is being defined, and its `parameters`.
        #[allow(dead_code)]
        pub type Body<'ctx> = $crate::__private::inkwell::Body<Inkwell<'ctx>>;

        #[doc(hidden)]
        #[allow(dead_code)]
        pub struct Inkwell<'ctx>(&'ctx inkwell::context::Context);

        $crate::__inkwell_backend!();
    };
}

/// It goes through the C API, which has changed less than inkwell, holds a value of any type, and
/// allocates nothing. With inkwell's methods, a call takes twice as long as one built by hand.
#[doc(hidden)]
#[macro_export]
macro_rules! __inkwell_backend {
    () => {
        const _: () = {
            use ::core::ffi::{CStr, c_char};
            use ::core::option::Option::{self, None, Some};
            use ::core::result::Result;
            use ::std::string::{String, ToString};
            use ::std::vec::Vec;
            use inkwell::attributes::Attribute;
            use inkwell::basic_block::BasicBlock;
            use inkwell::builder::Builder;
            use inkwell::llvm_sys::core::*;
            use inkwell::llvm_sys::prelude::{LLVMAttributeRef, LLVMTypeRef, LLVMValueRef};
            use inkwell::llvm_sys::{LLVMDLLStorageClass, LLVMLinkage, LLVMTypeKind};
            use inkwell::memory_buffer::MemoryBuffer;
            use inkwell::module::Module;
            use inkwell::types::{ArrayType, BasicTypeEnum};
            use inkwell::values::{
                AsValueRef, BasicValueEnum, CallSiteValue, FunctionValue, GlobalValue, PointerValue,
            };
            use $crate::__private::inkwell::{Form, Llvm, Sort, with_list};
            use $crate::Slot;

            /// A handle of LLVM's, which only this block can make.
            #[derive(Clone, Copy, PartialEq)]
            #[repr(transparent)]
            pub struct Raw<T>(T);

            type Value = Raw<LLVMValueRef>;
            type Type = Raw<LLVMTypeRef>;

            const UNNAMED: *const c_char = c"".as_ptr();

            /// The result is at 0, and the function at the index that wraps round to it.
            #[inline]
            fn index(slot: Slot) -> u32 {
                (slot.position() as u32).wrapping_sub(1)
            }

            // SAFETY: For each block in here, the trait promises live handles of the right sort.
            // Each list has the length that goes with it, and each name ends with a NUL.
            impl<'ctx> Llvm for Inkwell<'ctx> {
                type Module = Module<'ctx>;
                type Builder = Builder<'ctx>;
                type Block = BasicBlock<'ctx>;
                type BasicValue = BasicValueEnum<'ctx>;
                type BasicType = BasicTypeEnum<'ctx>;
                type Pointer = PointerValue<'ctx>;
                type Function = FunctionValue<'ctx>;
                type Variable = GlobalValue<'ctx>;
                type Site = CallSiteValue<'ctx>;
                type Value = Value;
                type Type = Type;
                type Attribute = Raw<LLVMAttributeRef>;

                #[inline]
                fn value(value: Self::BasicValue) -> Value {
                    Raw(value.as_value_ref())
                }
                fn as_basic_value(value: Value) -> Self::BasicValue {
                    unsafe { BasicValueEnum::new(value.0) }
                }
                fn as_basic_type(ty: Type) -> Self::BasicType {
                    unsafe { BasicTypeEnum::new(ty.0) }
                }
                fn as_function(function: Value) -> Self::Function {
                    unsafe { FunctionValue::new(function.0) }.expect("it is a function")
                }
                fn as_variable(variable: Value) -> Self::Variable {
                    unsafe { GlobalValue::new(variable.0) }
                }
                #[inline]
                fn as_site(call: Value) -> Self::Site {
                    unsafe { CallSiteValue::new(call.0) }
                }

                fn target(module: &Self::Module) -> (String, u32) {
                    let triple = module.get_triple().as_str().to_string_lossy().into_owned();
                    (triple, inkwell::support::get_llvm_version().0)
                }
                fn has_data_layout(module: &Self::Module) -> bool {
                    unsafe { *LLVMGetDataLayoutStr(module.as_mut_ptr()) != 0 }
                }
                fn parse(beside: &Self::Module, text: &str) -> Result<Self::Module, String> {
                    let context = beside.get_context();
                    let text = MemoryBuffer::create_from_memory_range_copy(text.as_bytes(), "glue");
                    // LLVM refuses text in a context that discards the names of values.
                    unsafe {
                        let discards = LLVMContextShouldDiscardValueNames(context.raw());
                        LLVMContextSetDiscardValueNames(context.raw(), 0);
                        let parsed = context.create_module_from_ir(text);
                        LLVMContextSetDiscardValueNames(context.raw(), discards);
                        parsed.map_err(|error| error.to_string())
                    }
                }
                fn print_module(module: &Self::Module) -> String {
                    unsafe { message(LLVMPrintModuleToString(module.as_mut_ptr())) }
                }
                fn print_value(value: Value) -> String {
                    unsafe { message(LLVMPrintValueToString(value.0)) }
                }
                fn print_type(ty: Type) -> String {
                    unsafe { message(LLVMPrintTypeToString(ty.0)) }
                }

                #[inline]
                fn type_of(value: Value) -> Type {
                    Raw(unsafe { LLVMTypeOf(value.0) })
                }
                fn type_of_global(global: Value) -> Type {
                    Raw(unsafe { LLVMGlobalGetValueType(global.0) })
                }
                fn integer_type(Raw(beside): Value, bits: u32) -> Type {
                    let context = unsafe { LLVMGetTypeContext(LLVMTypeOf(beside)) };
                    Raw(unsafe { LLVMIntTypeInContext(context, bits) })
                }
                fn form(Raw(ty): Type) -> Form {
                    unsafe {
                        match LLVMGetTypeKind(ty) {
                            LLVMTypeKind::LLVMPointerTypeKind => Form::Pointer,
                            LLVMTypeKind::LLVMArrayTypeKind => {
                                Form::Array(ArrayType::new(ty).len())
                            }
                            LLVMTypeKind::LLVMStructTypeKind => {
                                Form::Struct { is_packed: LLVMIsPackedStruct(ty) != 0 }
                            }
                            _ => Form::Other,
                        }
                    }
                }
                fn inner_types(ty: Type) -> Vec<Type> {
                    unsafe {
                        let mut inner = ::std::vec![ty; LLVMGetNumContainedTypes(ty.0) as usize];
                        LLVMGetSubtypes(ty.0, inner.as_mut_ptr().cast());
                        inner
                    }
                }

                #[inline]
                fn find(module: &Self::Module, sort: Sort, symbol: &CStr) -> Option<Value> {
                    let (module, symbol) = (module.as_mut_ptr(), symbol.as_ptr());
                    let global = match sort {
                        Sort::Function => unsafe { LLVMGetNamedFunction(module, symbol) },
                        Sort::Variable => unsafe { LLVMGetNamedGlobal(module, symbol) },
                    };
                    (!global.is_null()).then_some(Raw(global))
                }
                fn add(to: &Self::Module, sort: Sort, symbol: &CStr, like: Value) -> Option<Value> {
                    let (module, name) = (to.as_mut_ptr(), symbol.as_ptr());
                    unsafe {
                        let ty = LLVMGlobalGetValueType(like.0);
                        let space = LLVMGetPointerAddressSpace(LLVMTypeOf(like.0));
                        let added = match sort {
                            Sort::Function => LLVMAddFunction(module, name, ty),
                            Sort::Variable => LLVMAddGlobalInAddressSpace(module, ty, name, space),
                        };
                        // LLVM picks another name if a global of another sort has this one.
                        let found = Self::find(to, sort, symbol);
                        match (found, sort) {
                            (None, Sort::Function) => LLVMDeleteFunction(added),
                            (None, Sort::Variable) => LLVMDeleteGlobal(added),
                            _ => {}
                        }
                        found
                    }
                }
                #[inline(always)]
                fn read_header(sort: Sort, Raw(global): Value, add: &mut impl FnMut(usize)) {
                    unsafe {
                        add(LLVMGlobalGetValueType(global).addr());
                        add(LLVMIsDeclaration(global) as usize);
                        add(LLVMGetLinkage(global) as usize);
                        add(LLVMGetVisibility(global) as usize);
                        add(LLVMGetDLLStorageClass(global) as usize);
                        add(LLVMGetUnnamedAddress(global) as usize);
                        add(LLVMGetAlignment(global) as usize);
                        read_text(LLVMGetSection(global), add);
                        if sort == Sort::Function {
                            add(LLVMGetFunctionCallConv(global) as usize);
                            read_text(LLVMGetGC(global), add);
                        } else {
                            add(LLVMTypeOf(global).addr());
                            add(LLVMGetThreadLocalMode(global) as usize);
                            add(LLVMIsGlobalConstant(global) as usize);
                        }
                    }
                }
                fn copy_header(sort: Sort, Raw(from): Value, Raw(to): Value) {
                    unsafe {
                        LLVMSetLinkage(to, LLVMGetLinkage(from));
                        LLVMSetVisibility(to, LLVMGetVisibility(from));
                        LLVMSetDLLStorageClass(to, LLVMGetDLLStorageClass(from));
                        LLVMSetUnnamedAddress(to, LLVMGetUnnamedAddress(from));
                        LLVMSetAlignment(to, LLVMGetAlignment(from));
                        let section = LLVMGetSection(from);
                        LLVMSetSection(to, if section.is_null() { UNNAMED } else { section });
                        if sort == Sort::Variable {
                            LLVMSetThreadLocalMode(to, LLVMGetThreadLocalMode(from));
                            return LLVMSetGlobalConstant(to, LLVMIsGlobalConstant(from));
                        }
                        LLVMSetFunctionCallConv(to, LLVMGetFunctionCallConv(from));
                        LLVMSetGC(to, LLVMGetGC(from));
                    }
                }
                fn set_dso_local(Raw(global): Value) {
                    // The C API has no setter, but a local linkage sets it for good.
                    unsafe {
                        let linkage = LLVMGetLinkage(global);
                        let visibility = LLVMGetVisibility(global);
                        let storage = LLVMGetDLLStorageClass(global);
                        LLVMSetLinkage(global, LLVMLinkage::LLVMInternalLinkage);
                        LLVMSetLinkage(global, linkage);
                        LLVMSetVisibility(global, visibility);
                        LLVMSetDLLStorageClass(global, storage);
                    }
                }
                fn is_defined(global: Value) -> bool {
                    unsafe { LLVMIsDeclaration(global.0) == 0 }
                }
                fn has_uses(global: Value) -> bool {
                    unsafe { !LLVMGetFirstUse(global.0).is_null() }
                }
                fn parameters(Raw(function): Value) -> Vec<Value> {
                    let parameter = |index| Raw(unsafe { LLVMGetParam(function, index) });
                    (0..unsafe { LLVMCountParams(function) }).map(parameter).collect()
                }

                #[inline(always)]
                fn attributes<R>(
                    Raw(function): Value,
                    slot: Slot,
                    read: impl FnOnce(&[Self::Attribute]) -> R,
                ) -> R {
                    let count = unsafe { LLVMGetAttributeCountAtIndex(function, index(slot)) };
                    if count == 0 {
                        return read(&[]);
                    }
                    with_list(count as usize, Raw(::core::ptr::null_mut()), |list| {
                        let start = list.as_mut_ptr().cast();
                        unsafe { LLVMGetAttributesAtIndex(function, index(slot), start) };
                        read(list)
                    })
                }
                fn add_attribute(function: Value, slot: Slot, attribute: Self::Attribute) {
                    unsafe { LLVMAddAttributeAtIndex(function.0, index(slot), attribute.0) }
                }
                fn flag(module: &Self::Module, kind: &str) -> Self::Attribute {
                    let (context, kind) = (module.get_context().raw(), Self::kind_number(kind));
                    Raw(unsafe { LLVMCreateEnumAttribute(context, kind, 0) })
                }
                fn kind_number(kind: &str) -> u32 {
                    Attribute::get_named_enum_kind_id(kind)
                }
                fn kind_of(Raw(attribute): Self::Attribute) -> Option<u32> {
                    let has_kind = unsafe { LLVMIsStringAttribute(attribute) == 0 };
                    has_kind.then(|| unsafe { LLVMGetEnumAttributeKind(attribute) })
                }
                fn set_call_convention(call: Value, convention: u32) {
                    unsafe { LLVMSetInstructionCallConv(call.0, convention) }
                }
                #[inline]
                fn add_call_attribute(call: Value, slot: Slot, attribute: Self::Attribute) {
                    unsafe { LLVMAddCallSiteAttribute(call.0, index(slot), attribute.0) }
                }

                #[inline]
                fn block(builder: &Self::Builder) -> Option<Self::Block> {
                    builder.get_insert_block()
                }
                fn has_terminator(block: Self::Block) -> bool {
                    block.get_terminator().is_some()
                }
                fn begin_body(builder: &Self::Builder, function: Value) {
                    unsafe {
                        if LLVMGetLinkage(function.0) == LLVMLinkage::LLVMExternalWeakLinkage {
                            LLVMSetLinkage(function.0, LLVMLinkage::LLVMExternalLinkage);
                        }
                        let storage = LLVMGetDLLStorageClass(function.0);
                        if storage == LLVMDLLStorageClass::LLVMDLLImportStorageClass {
                            let exported = LLVMDLLStorageClass::LLVMDLLExportStorageClass;
                            LLVMSetDLLStorageClass(function.0, exported);
                        }
                    }
                    let function = Self::as_function(function);
                    let context = function.get_type().get_context();
                    builder.position_at_end(context.append_basic_block(function, "entry"));
                }
                fn alloca(block: Self::Block, bytes: u32, align: u32) -> Value {
                    let entry = block.get_parent().and_then(FunctionValue::get_first_basic_block);
                    let (entry, context) = (entry.unwrap_or(block), block.get_context());
                    let builder = context.create_builder();
                    match entry.get_first_instruction() {
                        Some(first) => builder.position_before(&first),
                        None => builder.position_at_end(entry),
                    }
                    let room = builder.build_alloca(context.i8_type().array_type(bytes), "");
                    unsafe { aligned(room.expect("the builder is placed").as_value_ref(), align) }
                }
                fn offset(builder: &Self::Builder, address: Value, bytes: u64) -> Value {
                    let [Raw(byte), Raw(int)] = [8, 32].map(|it| Self::integer_type(address, it));
                    let (at, index) =
                        (builder.as_mut_ptr(), &mut unsafe { LLVMConstInt(int, bytes, 0) });
                    Raw(unsafe { LLVMBuildInBoundsGEP2(at, byte, address.0, index, 1, UNNAMED) })
                }
                fn load(
                    at: &Self::Builder,
                    ty: Type,
                    from: Value,
                    align: u32,
                    name: &CStr,
                ) -> Value {
                    unsafe {
                        aligned(LLVMBuildLoad2(at.as_mut_ptr(), ty.0, from.0, name.as_ptr()), align)
                    }
                }
                fn store(builder: &Self::Builder, value: Value, to: Value, align: u32) {
                    unsafe { aligned(LLVMBuildStore(builder.as_mut_ptr(), value.0, to.0), align) };
                }
                fn copy(builder: &Self::Builder, from: Value, to: Value, bytes: u64, align: u32) {
                    unsafe {
                        let size = LLVMConstInt(Self::integer_type(to, 64).0, bytes, 0);
                        LLVMBuildMemCpy(builder.as_mut_ptr(), to.0, align, from.0, align, size);
                    }
                }
                fn resize(builder: &Self::Builder, integer: Value, bits: u32) -> Value {
                    let (at, Raw(ty)) = (builder.as_mut_ptr(), Self::integer_type(integer, bits));
                    Raw(unsafe { LLVMBuildIntCast2(at, integer.0, ty, 0, UNNAMED) })
                }
                fn poison(ty: Type) -> Value {
                    Raw(unsafe { LLVMGetPoison(ty.0) })
                }
                fn extract(builder: &Self::Builder, whole: Value, index: u32) -> Value {
                    let builder = builder.as_mut_ptr();
                    Raw(unsafe { LLVMBuildExtractValue(builder, whole.0, index, UNNAMED) })
                }
                fn insert(
                    builder: &Self::Builder,
                    whole: Value,
                    index: u32,
                    field: Value,
                ) -> Value {
                    let builder = builder.as_mut_ptr();
                    Raw(unsafe { LLVMBuildInsertValue(builder, whole.0, field.0, index, UNNAMED) })
                }
                #[inline]
                fn call(
                    builder: &Self::Builder,
                    Raw(ty): Type,
                    Raw(callee): Value,
                    operands: &[Value],
                    catch: Option<Self::Block>,
                    name: &CStr,
                ) -> Value {
                    // LLVM only reads the list.
                    let (list, count) =
                        (operands.as_ptr().cast_mut().cast(), operands.len() as u32);
                    let (at, name) = (builder.as_mut_ptr(), name.as_ptr());
                    let Some(catch) = catch else {
                        return Raw(unsafe { LLVMBuildCall2(at, ty, callee, list, count, name) });
                    };
                    let block = Self::block(builder).expect("the builder is placed");
                    let next = block.get_context().insert_basic_block_after(block, "returned");
                    let (then, catch) = (next.as_mut_ptr(), catch.as_mut_ptr());
                    let invoke =
                        unsafe { LLVMBuildInvoke2(at, ty, callee, list, count, then, catch, name) };
                    builder.position_at_end(next);
                    Raw(invoke)
                }
                fn build_return(builder: &Self::Builder, value: Option<Value>) {
                    match value {
                        Some(value) => unsafe { LLVMBuildRet(builder.as_mut_ptr(), value.0) },
                        None => unsafe { LLVMBuildRetVoid(builder.as_mut_ptr()) },
                    };
                }
            }

            /// # Safety
            ///
            /// `text` is a message of LLVM's, which this frees.
            unsafe fn message(text: *mut c_char) -> String {
                // SAFETY: The caller promises it.
                unsafe {
                    let copy = CStr::from_ptr(text).to_string_lossy().into_owned();
                    LLVMDisposeMessage(text);
                    copy
                }
            }

            /// # Safety
            ///
            /// `text` is null, or ends with a NUL.
            #[inline(always)]
            unsafe fn read_text(text: *const c_char, add: &mut impl FnMut(usize)) {
                if !text.is_null() {
                    // SAFETY: The caller promises it.
                    let bytes = unsafe { CStr::from_ptr(text) }.to_bytes();
                    bytes.iter().for_each(|&byte| add(byte.into()));
                }
                add(0);
            }

            /// # Safety
            ///
            /// `access` is a live `alloca`, `load` or `store`.
            unsafe fn aligned(access: LLVMValueRef, align: u32) -> Value {
                if align != 0 {
                    // SAFETY: The caller promises it.
                    unsafe { LLVMSetAlignment(access, align) };
                }
                Raw(access)
            }
        };
    };
}
