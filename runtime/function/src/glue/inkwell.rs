//! The glue for inkwell.
//!
//! Kind numbers and encodings differ between LLVM versions, and the C API cannot make every
//! attribute. So attributes travel as text, through a scratch module: LLVM prints those that a
//! function has and parses those that it is to get. The context owns them, so they can be copied
//! from module to module.

/// Defines `Glue`, which declares and calls a runtime's functions in an inkwell module.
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
/// | method | does |
/// |---|---|
/// | `new(&module, profiles)` | Takes the target from the module's triple and the linked LLVM. |
/// | `target()` | Gives that [`Target`](crate::Target). |
/// | `declare(function)` | Declares it, or [appends](crate::Runtime::append) to the module's declaration. A definition is checked and left alone. |
/// | `call(&builder, function, arguments, name)` | Declares it, and builds a call with its convention and ABI attributes. |
/// | `call_variadic(&builder, function, arguments, rest, name)` | Likewise, with a [`Type`](crate::Type) and a value for each argument in place of `...`. |
/// | `call_value(&builder, function, arguments, rest, name)` | Likewise, and gives a `Called` with the result as a value, a struct too. |
/// | `invoke(&builder, function, arguments, rest, catch, name)` | Likewise, with an `invoke`. The builder moves to the block that it returns to. |
/// | `declare_variable(variable)` | Declares a [`Variable`](crate::Variable), or holds the module's against the table. |
/// | `load(&builder, variable, name)` | Declares it, and builds a load of its value. |
/// | `value_type(&ty)` | Gives the LLVM type of a struct or another [`Type`](crate::Type). |
///
/// They fail with an [`Error`](crate::Error), and a failed `declare` changes nothing.
/// `partition`, `prefalign` and `addrspace` on a function are errors, as LLVM's C API cannot set them.
///
/// Keep one `Glue` for a module. It checks each function once, and again only if that has changed.
#[macro_export]
macro_rules! inkwell_glue {
    () => {
        /// Declares and calls runtime functions in one module.
        #[derive(Clone, Debug)]
        pub struct Glue<'module, 'ctx> {
            module: &'module inkwell::module::Module<'ctx>,
            profiles: $crate::Profiles,
            target: $crate::Target,
            functions: $crate::__private::Memo<Seen>,
            callees: $crate::__private::Memo<Callee<'ctx>>,
            variables: $crate::__private::Memo<Seen>,
            /// The type that each variable is stored as, and whether it is a `bool`.
            stored: $crate::__private::Memo<(inkwell::types::BasicTypeEnum<'ctx>, bool)>,
        }

        $crate::__inkwell_seen!();
        $crate::__inkwell_callee!();
        $crate::__inkwell_calls!();
        $crate::__inkwell_variables!();

        #[allow(dead_code)]
        const _: () = {
            use ::core::result::Result;
            use ::std::rc::Rc;
            use inkwell::attributes::AttributeLoc;
            use inkwell::llvm_sys::core as ffi;
            use inkwell::memory_buffer::MemoryBuffer;
            use inkwell::module::{Linkage, Module};
            use inkwell::values::{AnyValue, AsValueRef, BasicValue, FunctionValue, GlobalValue};
            use $crate::__private::inkwell_support::{self as support, Locality};
            use $crate::__private::{Key, Memo, invalid};
            use $crate::{Error, Profiles, Runtime, Slot, Target};

            impl<'module, 'ctx> Glue<'module, 'ctx> {
                /// Takes the target from the module's triple and the linked LLVM.
                ///
                /// # Errors
                ///
                /// If the triple is not set or not known, or the LLVM version is not supported.
                pub fn new(
                    module: &'module Module<'ctx>,
                    profiles: Profiles,
                ) -> Result<Self, Error> {
                    let (triple, llvm) =
                        (module.get_triple(), inkwell::support::get_llvm_version().0);
                    let target = Target::new(&triple.as_str().to_string_lossy(), llvm)?;
                    Ok(Self {
                        module,
                        profiles,
                        target,
                        functions: Memo::default(),
                        callees: Memo::default(),
                        variables: Memo::default(),
                        stored: Memo::default(),
                    })
                }

                /// The module's triple and the linked LLVM's version.
                pub fn target(&self) -> &Target {
                    &self.target
                }

                /// Declares a function, or appends its attributes to the module's declaration.
                /// A definition is checked and left alone.
                ///
                /// # Errors
                ///
                /// On a conflict, other types or another convention. The module stays as it was.
                pub fn declare<R: Runtime>(
                    &self,
                    function: R,
                ) -> Result<FunctionValue<'ctx>, Error> {
                    Ok(self.declared(function)?.0)
                }

                fn declared<R: Runtime>(
                    &self,
                    function: R,
                ) -> Result<(FunctionValue<'ctx>, Rc<Seen>), Error> {
                    let key = Key::of::<R>(function.index());
                    if let Some(seen) = self.functions.get(key)
                        && let Some(unchanged) = seen.function_in(self.module)
                    {
                        return Ok((unchanged, seen));
                    }
                    let symbol = support::symbol(function, self.profiles, &self.target)?;
                    let (declared, locality) = self.hold_to_table(function, &symbol)?;
                    let seen = Seen::of_function(&symbol, declared, locality);
                    Ok((declared, self.functions.set(key, seen)))
                }

                fn hold_to_table<R: Runtime>(
                    &self,
                    function: R,
                    symbol: &str,
                ) -> Result<(FunctionValue<'ctx>, Locality), Error> {
                    let (profiles, target) = (self.profiles, &self.target);
                    let Some(existing) = self.module.get_function(symbol) else {
                        let change = support::declare(function, profiles, target)?;
                        return Ok((self.apply(symbol, None, &change)?, change.locality));
                    };
                    let scratch = self.module.get_context().create_module("");
                    copy(existing, scratch.add_function(symbol, existing.get_type(), None));
                    let text = scratch.to_string();
                    // With any other linkage, the body is still to come.
                    let is_external =
                        matches!(existing.get_linkage(), Linkage::External | Linkage::ExternalWeak);
                    if existing.count_basic_blocks() > 0 || !is_external {
                        return support::check_definition(function, profiles, target, &text)
                            .map(|()| (existing, Locality::Any));
                    }
                    let print = || existing.print_to_string().to_string();
                    let address = existing.as_global_value().as_pointer_value();
                    let has_uses = address.get_first_use().is_some();
                    let change =
                        support::append(function, profiles, target, &text, has_uses, print)?;
                    Ok((self.apply(symbol, Some(existing), &change)?, change.locality))
                }

                fn apply(
                    &self,
                    symbol: &str,
                    existing: Option<FunctionValue<'ctx>>,
                    change: &support::Change,
                ) -> Result<FunctionValue<'ctx>, Error> {
                    let function = match existing {
                        Some(existing) if change.is_present => existing,
                        _ => {
                            let scratch = self.parse(symbol, &change.text())?;
                            let parsed =
                                scratch.get_first_function().expect("the text is a declaration");
                            let function = existing.map_or_else(|| self.add(symbol, parsed), Ok)?;
                            copy(parsed, function);
                            function
                        }
                    };
                    if change.locality == Locality::Local {
                        Self::set_dso_local(function.as_global_value());
                    }
                    Ok(function)
                }

                /// The C API has no setter, but a local linkage sets it for good.
                fn set_dso_local(global: GlobalValue<'ctx>) {
                    let (linkage, visibility) = (global.get_linkage(), global.get_visibility());
                    let storage = global.get_dll_storage_class();
                    global.set_linkage(Linkage::Internal);
                    global.set_linkage(linkage);
                    global.set_visibility(visibility);
                    global.set_dll_storage_class(storage);
                }

                fn copy_header(from: GlobalValue<'ctx>, to: GlobalValue<'ctx>) {
                    to.set_linkage(from.get_linkage());
                    to.set_visibility(from.get_visibility());
                    to.set_dll_storage_class(from.get_dll_storage_class());
                    to.set_unnamed_address(from.get_unnamed_address());
                    to.set_alignment(from.get_alignment());
                    if from.get_section() != to.get_section() {
                        to.set_section(
                            from.get_section().map(|name| name.to_string_lossy()).as_deref(),
                        );
                    }
                }

                fn parse(&self, symbol: &str, text: &str) -> Result<Module<'ctx>, Error> {
                    let context = self.module.get_context();
                    let text = MemoryBuffer::create_from_memory_range_copy(text.as_bytes(), symbol);
                    // LLVM refuses text in a context that discards the names of values.
                    // SAFETY: The module keeps its context alive, and this sets a plain flag.
                    let parsed = unsafe {
                        let discards = ffi::LLVMContextShouldDiscardValueNames(context.raw());
                        ffi::LLVMContextSetDiscardValueNames(context.raw(), 0);
                        let parsed = context.create_module_from_ir(text);
                        ffi::LLVMContextSetDiscardValueNames(context.raw(), discards);
                        parsed
                    };
                    parsed.map_err(|error| invalid(symbol, Slot::Function, error.to_string()))
                }

                fn add(
                    &self,
                    symbol: &str,
                    like: FunctionValue<'ctx>,
                ) -> Result<FunctionValue<'ctx>, Error> {
                    let function = self.module.add_function(symbol, like.get_type(), None);
                    // LLVM picks another name if a variable, an alias or an ifunc has this one.
                    if function.get_name().to_bytes() == symbol.as_bytes() {
                        return Ok(function);
                    }
                    // SAFETY: It was added just now, so nothing uses it and no other handle exists.
                    unsafe { function.delete() };
                    Err(invalid(
                        symbol,
                        Slot::Function,
                        "the module has a global of this name that is no function",
                    ))
                }
            }

            fn places(function: FunctionValue<'_>) -> impl Iterator<Item = AttributeLoc> + use<> {
                let parameters = (0..function.count_params()).map(AttributeLoc::Param);
                [AttributeLoc::Function, AttributeLoc::Return].into_iter().chain(parameters)
            }

            /// Adds the attributes of one function to another's, and replaces its header.
            fn copy<'ctx>(from: FunctionValue<'ctx>, to: FunctionValue<'ctx>) {
                for place in places(from) {
                    for attribute in from.attributes(place) {
                        to.add_attribute(place, attribute);
                    }
                }
                to.set_call_conventions(from.get_call_conventions());
                // SAFETY: `from` is a live function. `get_gc` would read the null for "none".
                if !unsafe { ffi::LLVMGetGC(from.as_value_ref()) }.is_null() {
                    to.set_gc(&from.get_gc().to_string_lossy());
                }
                Glue::copy_header(from.as_global_value(), to.as_global_value());
            }
        };
    };
}
