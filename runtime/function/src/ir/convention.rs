//! LLVM's calling conventions.

#![allow(missing_docs, reason = "each constant has LLVM's name")]

// The numbers of those that attrgen has rules for.
pub const C: u32 = 0;
pub const PRESERVE_MOST: u32 = 14;
pub const PRESERVE_ALL: u32 = 15;
pub const SWIFT: u32 = 16;
pub const SWIFT_TAIL: u32 = 20;
pub const STDCALL: u32 = 64;
pub const FASTCALL: u32 = 65;
pub const AAPCS: u32 = 67;
pub const THISCALL: u32 = 70;
pub const SYSTEM_V: u32 = 78;
pub const WIN64: u32 = 79;

/// Each calling convention's number and name, and the first version from 16 on that has it.
pub(crate) const ALL: &[(u32, &str, u32)] = &[
    (0, "ccc", 16),
    (8, "fastcc", 16),
    (9, "coldcc", 16),
    (10, "ghccc", 16),
    (13, "anyregcc", 16),
    (14, "preserve_mostcc", 16),
    (15, "preserve_allcc", 16),
    (16, "swiftcc", 16),
    (17, "cxx_fast_tlscc", 16),
    (18, "tailcc", 16),
    (19, "cfguard_checkcc", 16),
    (20, "swifttailcc", 16),
    (21, "preserve_nonecc", 19),
    (64, "x86_stdcallcc", 16),
    (65, "x86_fastcallcc", 16),
    (66, "arm_apcscc", 16),
    (67, "arm_aapcscc", 16),
    (68, "arm_aapcs_vfpcc", 16),
    (69, "msp430_intrcc", 16),
    (70, "x86_thiscallcc", 16),
    (71, "ptx_kernel", 16),
    (72, "ptx_device", 16),
    (75, "spir_func", 16),
    (76, "spir_kernel", 16),
    (77, "intel_ocl_bicc", 16),
    (78, "x86_64_sysvcc", 16),
    (79, "win64cc", 16),
    (80, "x86_vectorcallcc", 16),
    (81, "hhvmcc", 16),
    (82, "hhvm_ccc", 16),
    (83, "x86_intrcc", 16),
    (84, "avr_intrcc", 16),
    (85, "avr_signalcc", 16),
    (87, "amdgpu_vs", 16),
    (88, "amdgpu_gs", 16),
    (89, "amdgpu_ps", 16),
    (90, "amdgpu_cs", 16),
    (91, "amdgpu_kernel", 16),
    (92, "x86_regcallcc", 16),
    (93, "amdgpu_hs", 16),
    (95, "amdgpu_ls", 16),
    (96, "amdgpu_es", 16),
    (97, "aarch64_vector_pcs", 16),
    (98, "aarch64_sve_vector_pcs", 16),
    (100, "amdgpu_gfx", 16),
    (102, "aarch64_sme_preservemost_from_x0", 16),
    (103, "aarch64_sme_preservemost_from_x2", 16),
    (104, "amdgpu_cs_chain", 17),
    (105, "amdgpu_cs_chain_preserve", 17),
    (106, "m68k_rtdcc", 18),
    (107, "graalcc", 18),
    (110, "riscv_vector_cc", 19),
    (111, "aarch64_sme_preservemost_from_x1", 19),
    (112, "riscv_vls_cc(32)", 21),
    (113, "riscv_vls_cc(64)", 21),
    (114, "riscv_vls_cc(128)", 21),
    (115, "riscv_vls_cc(256)", 21),
    (116, "riscv_vls_cc(512)", 21),
    (117, "riscv_vls_cc(1024)", 21),
    (118, "riscv_vls_cc(2048)", 21),
    (119, "riscv_vls_cc(4096)", 21),
    (120, "riscv_vls_cc(8192)", 21),
    (121, "riscv_vls_cc(16384)", 21),
    (122, "riscv_vls_cc(32768)", 21),
    (123, "riscv_vls_cc(65536)", 21),
    (124, "amdgpu_gfx_whole_wave", 22),
    (125, "cheriot_compartmentcallcc", 22),
    (126, "cheriot_compartmentcalleecc", 22),
    (127, "cheriot_librarycallcc", 22),
];

pub(crate) fn find(number: u32) -> Option<&'static (u32, &'static str, u32)> {
    ALL.iter().find(|row| row.0 == number)
}
