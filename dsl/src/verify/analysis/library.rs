//! What the functions of the C library, the unwinder and LLVM do. Their attributes often say too
//! little, and only say what may happen, which cannot show that a promise is false.
//!
//! A listed function does what its row says and nothing else. So it returns, calls nothing in the
//! runtime, and keeps no pointer. If a module defines the function, its body counts instead.

use Deed::*;

/// One thing that a library function does. Each number is the index of an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Deed {
    Reads(usize),
    Writes(usize),
    /// It copies memory, with any pointers there, to the first from the second.
    Copies(usize, usize),
    /// It reads this argument and all after it as `printf` does, which is taken to have no `%n`.
    Formats(usize),
    Returns(usize),
    /// It returns null, or a pointer into this argument.
    Finds(usize),
    /// It returns a pointer that this argument points to.
    Loads(usize),
    /// It stores a pointer into the second argument in the first, unless that is null.
    PointsInto(usize, usize),
    /// It returns new memory, or null.
    Allocates,
    /// It stores a pointer to new memory here.
    AllocatesInto(usize),
    /// The new memory gets what this argument points to.
    Moves(usize),
    Frees(usize),
    /// It gives this argument to code that is not known.
    Shares(usize),
    /// It stores pointers that are not known here.
    Fills(usize),
    NeverNull,
    /// It reads and changes state of its own. Two readings of a clock differ, so a clock does too.
    HasState,
    /// It only reads state of its own.
    ReadsState,
    SetsErrno,
    LocatesErrno,
    Synchronises,
    /// It may wait for another thread, a device or a lock.
    Waits,
    Throws,
    MayThrow,
    NeverReturns,
}

/// `a*b` stands for each name that starts with `a` and has `b` after that.
const LIBRARY: &[(&str, &[Deed])] = &[
    (
        "llvm.assume llvm.dbg.* llvm.donothing llvm.experimental.noalias.scope.decl llvm.fake.use \
         llvm.invariant.* llvm.lifetime.* llvm.objectsize.* llvm.prefetch* llvm.pseudoprobe \
         llvm.sideeffect llvm.stackrestore* llvm.stacksave* llvm.va_end* llvm.var.annotation* \
         llvm.x86.sse2.pause abs labs llabs isalnum isalpha isdigit islower isspace isupper \
         tolower toupper",
        &[],
    ),
    (
        "llvm.expect.* llvm.launder.invariant.group.* llvm.strip.invariant.group.* \
         llvm.threadlocal.address*",
        &[Returns(0)],
    ),
    ("llvm.ptrmask.*", &[Finds(0)]),
    ("llvm.load.relative.*", &[Reads(0), Loads(0)]),
    ("llvm.va_start*", &[Writes(0), Fills(0)]),
    (
        "llvm.memcpy.* llvm.memmove.* llvm.va_copy* memcpy memmove __memcpy_chk __memmove_chk",
        &[Reads(1), Writes(0), Copies(0, 1), Returns(0)],
    ),
    ("llvm.memset.* memset __memset_chk bzero explicit_bzero", &[Writes(0), Returns(0)]),
    ("strlen strnlen atoi atol", &[Reads(0)]),
    ("memcmp bcmp strcmp strncmp strcasecmp strncasecmp strspn strcspn", &[Reads(0), Reads(1)]),
    ("memchr memrchr strchr strrchr", &[Reads(0), Finds(0)]),
    ("strstr strcasestr strpbrk", &[Reads(0), Reads(1), Finds(0)]),
    ("strcpy strncpy", &[Reads(1), Writes(0), Copies(0, 1), Returns(0)]),
    ("strcat strncat", &[Reads(0), Reads(1), Writes(0), Copies(0, 1), Returns(0)]),
    ("strtol strtoll strtoul strtoull strtod strtof", &[Reads(0), PointsInto(1, 0), SetsErrno]),
    ("sprintf", &[Formats(1), Writes(0), SetsErrno]),
    ("snprintf", &[Formats(2), Writes(0), SetsErrno]),
    (
        "acos asin atan atan2 cbrt cos cosh exp exp2 fmod hypot ldexp log log10 log2 pow sin sinh \
         sqrt tan tanh acosf asinf atanf atan2f cosf expf fmodf logf powf sinf sqrtf tanf",
        &[SetsErrno],
    ),
    ("__errno_location __error __errno _errno", &[LocatesErrno, NeverNull]),
    ("malloc calloc aligned_alloc memalign valloc", &[HasState, Allocates]),
    ("posix_memalign", &[HasState, Writes(0), AllocatesInto(0)]),
    ("strdup strndup", &[HasState, Reads(0), Allocates]),
    ("realloc", &[HasState, Frees(0), Allocates, Moves(0)]),
    ("free _ZdlPv _ZdlPvm _ZdlPvj _ZdaPv _ZdaPvm _ZdaPvj", &[HasState, Frees(0)]),
    ("munmap", &[HasState, Frees(0), SetsErrno]),
    ("_Znwm _Znwj _Znam _Znaj", &[HasState, Allocates, NeverNull, MayThrow]),
    ("__cxa_allocate_exception", &[HasState, Allocates, NeverNull]),
    (
        "__cxa_throw __cxa_rethrow _Unwind_Resume _CxxThrowException llvm.wasm.throw \
         _ZSt*__throw_",
        &[HasState, Shares(0), Throws, NeverReturns],
    ),
    ("_Unwind_RaiseException", &[HasState, Shares(0), Throws]),
    ("abort _exit _Exit llvm.trap llvm.ubsantrap __stack_chk_fail", &[HasState, NeverReturns]),
    ("__assert_fail __assert_rtn", &[HasState, Formats(0), NeverReturns]),
    (
        "clock rand random mach_absolute_time llvm.readcyclecounter llvm.readsteadycounter \
         llvm.x86.rdtsc llvm.x86.tpause llvm.x86.umwait llvm.nvvm.read.ptx.sreg.clock* llvm.nvvm.read.ptx.sreg.globaltimer*",
        &[HasState],
    ),
    ("getpid getuid pthread_self pthread_getspecific", &[ReadsState]),
    ("getenv", &[ReadsState, Reads(0)]),
    ("pthread_setspecific", &[HasState, Shares(1)]),
    ("time gettimeofday timespec_get QueryPerformanceCounter", &[HasState, Writes(0)]),
    ("clock_gettime", &[HasState, Writes(1)]),
    (
        "pthread_mutex_lock pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_spin_lock \
         pthread_barrier_wait sem_wait __cxa_guard_acquire",
        &[Reads(0), Writes(0), Synchronises, Waits],
    ),
    (
        "pthread_mutex_trylock pthread_mutex_unlock pthread_rwlock_unlock pthread_spin_unlock \
         pthread_cond_signal pthread_cond_broadcast sem_post __cxa_guard_release",
        &[Reads(0), Writes(0), Synchronises],
    ),
    (
        "pthread_cond_wait pthread_cond_timedwait",
        &[Reads(0), Writes(0), Reads(1), Writes(1), Reads(2), Synchronises, Waits],
    ),
    ("sched_yield sleep usleep", &[HasState, SetsErrno, Waits]),
    ("printf puts putchar", &[HasState, Formats(0), SetsErrno, Waits]),
    ("fprintf", &[HasState, Reads(0), Writes(0), Formats(1), SetsErrno, Waits]),
    ("fputs fputc putc", &[HasState, Formats(0), Writes(1), SetsErrno, Waits]),
    ("fwrite", &[HasState, Formats(0), Writes(3), SetsErrno, Waits]),
    ("fflush", &[HasState, Reads(0), Writes(0), SetsErrno, Waits]),
    ("write", &[HasState, Reads(1), SetsErrno, Waits]),
    ("read", &[HasState, Writes(1), Fills(1), SetsErrno, Waits]),
];

pub(super) fn deeds_of(symbol: &str) -> Option<&'static [Deed]> {
    let is_match = |name: &str| match name.split_once('*') {
        Some((start, rest)) => symbol.strip_prefix(start).is_some_and(|it| it.contains(rest)),
        None => name == symbol,
    };
    LIBRARY.iter().find(|(names, _)| names.split(' ').any(is_match)).map(|&(_, deeds)| deeds)
}

/// The argument that makes a call's accesses volatile, if it has one.
pub(super) fn volatile_flag(symbol: &str) -> Option<usize> {
    let is_access =
        ["llvm.memcpy.", "llvm.memmove.", "llvm.memset."].iter().any(|it| symbol.starts_with(it));
    is_access.then_some(3)
}
