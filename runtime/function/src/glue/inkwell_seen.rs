//! The part of `inkwell_glue!` that tells whether a global has changed since it was checked.
//!
//! Holding a function against its table takes some forty times as long as building a call, so the
//! glue does it once. But users and passes edit and delete functions, and LLVM tells nobody. So the
//! glue keeps no handle: each use finds the symbol again, and compares all that the check had read.
//!
//! This goes through LLVM's C API, since inkwell allocates for each list of attributes.

#[doc(hidden)]
#[macro_export]
macro_rules! __inkwell_seen {
    () => {
        /// How a global looked when it agreed with its table.
        struct Seen {
            symbol: ::std::ffi::CString,
            /// Types and attributes are unique in their context and last as long, so each is
            /// given by its address.
            state: ::std::vec::Vec<usize>,
            locality: $crate::__private::inkwell_support::Locality,
        }

        const _: () = {
            use ::core::ffi::{CStr, c_char};
            use ::core::option::Option;
            use inkwell::llvm_sys::{LLVMAttributeFunctionIndex, core as ffi};
            use inkwell::module::Module;
            use inkwell::values::{AsValueRef, FunctionValue, GlobalValue};
            use $crate::__private::inkwell_support::{Locality, Room};

            impl Seen {
                fn new(symbol: &str, global: impl State, locality: Locality) -> Self {
                    let mut state = ::std::vec::Vec::new();
                    global.read(&mut |word| state.push(word));
                    let symbol = ::std::ffi::CString::new(symbol).expect("a symbol holds no NUL");
                    Self { symbol, state, locality }
                }

                fn of_function(symbol: &str, function: FunctionValue<'_>, at: Locality) -> Self {
                    Self::new(symbol, function, at)
                }

                fn of_variable(symbol: &str, variable: GlobalValue<'_>, at: Locality) -> Self {
                    Self::new(symbol, variable, at)
                }

                /// The module's function, if it is as it was.
                fn function_in<'ctx>(&self, module: &Module<'ctx>) -> Option<FunctionValue<'ctx>> {
                    // SAFETY: The module is alive, and gives one of its functions or null.
                    let function = unsafe {
                        let symbol = self.symbol.as_ptr();
                        FunctionValue::new(ffi::LLVMGetNamedFunction(module.as_mut_ptr(), symbol))?
                    };
                    self.renew(function, || function.as_global_value()).then_some(function)
                }

                /// The module's variable, if it is as it was.
                fn variable_in<'ctx>(&self, module: &Module<'ctx>) -> Option<GlobalValue<'ctx>> {
                    let variable = module.get_global(self.symbol.to_str().ok()?)?;
                    self.renew(variable, || variable).then_some(variable)
                }

                fn renew<'ctx>(
                    &self,
                    value: impl State,
                    global: impl FnOnce() -> GlobalValue<'ctx>,
                ) -> bool {
                    // The state lacks `dso_local`, which the C API cannot read.
                    let mut is_same = self.locality != Locality::Preemptable;
                    let mut before = self.state.iter();
                    value.read(&mut |word| is_same &= before.next() == Some(&word));
                    if is_same && self.locality == Locality::Local {
                        Glue::set_dso_local(global());
                    }
                    is_same
                }
            }

            /// Gives a global's state word by word. No state is the start of a longer one.
            trait State: Copy {
                fn read(self, add: &mut impl FnMut(usize));
            }

            impl State for FunctionValue<'_> {
                #[inline(always)]
                fn read(self, add: &mut impl FnMut(usize)) {
                    let function = self.as_value_ref();
                    // SAFETY: It is a live function, and a list has room for its count of pointers.
                    unsafe {
                        read_header(function, add);
                        read_text(ffi::LLVMGetGC(function), add);
                        add(ffi::LLVMGetFunctionCallConv(function) as usize);
                        let mut room = Room::default();
                        // The result is at 0, and the function at the index that wraps round to it.
                        for position in 0..ffi::LLVMCountParams(function) + 2 {
                            let place = LLVMAttributeFunctionIndex.wrapping_add(position);
                            let count = ffi::LLVMGetAttributeCountAtIndex(function, place) as usize;
                            add(count);
                            if count > 0 {
                                let list = room.list(count);
                                ffi::LLVMGetAttributesAtIndex(function, place, list.as_mut_ptr());
                                list.iter().for_each(|attribute| add(attribute.addr()));
                            }
                        }
                    }
                }
            }

            impl State for GlobalValue<'_> {
                fn read(self, add: &mut impl FnMut(usize)) {
                    let variable = self.as_value_ref();
                    // SAFETY: The glue makes a `Seen` of a `GlobalValue` only for a live variable.
                    unsafe {
                        read_header(variable, add);
                        add(ffi::LLVMTypeOf(variable).addr());
                        add(ffi::LLVMGetThreadLocalMode(variable) as usize);
                        add(ffi::LLVMIsGlobalConstant(variable) as usize);
                    }
                }
            }

            /// # Safety
            ///
            /// `global` is a live function or variable.
            #[inline(always)]
            unsafe fn read_header(
                global: inkwell::llvm_sys::prelude::LLVMValueRef,
                add: &mut impl FnMut(usize),
            ) {
                // SAFETY: Functions and variables have all of these.
                unsafe {
                    add(ffi::LLVMGlobalGetValueType(global).addr());
                    add(ffi::LLVMIsDeclaration(global) as usize);
                    add(ffi::LLVMGetLinkage(global) as usize);
                    add(ffi::LLVMGetVisibility(global) as usize);
                    add(ffi::LLVMGetDLLStorageClass(global) as usize);
                    add(ffi::LLVMGetUnnamedAddress(global) as usize);
                    add(ffi::LLVMGetAlignment(global) as usize);
                    read_text(ffi::LLVMGetSection(global), add);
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
        };
    };
}
