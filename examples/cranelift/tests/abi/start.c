// What the generated program needs, with no C library.

typedef _Bool bool;
typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef __SIZE_TYPE__ usize;
typedef __int128 i128;
typedef unsigned __int128 u128;
typedef char c_char;
typedef long c_long;
typedef _Float16 f16;
typedef float f32;
typedef double f64;
typedef long double c_longdouble;
typedef _Complex float complex_f32;
typedef _Complex double complex_f64;
typedef float vector __attribute__((vector_size(16)));
typedef void *ptr;
typedef void (*callback)(void);

void **slots;

enum { WRITE, EXIT };

static void system_call(int which, i64 first, const void *second, i64 third) {
#if defined(__x86_64__)
  i64 number = which == WRITE ? 1 : 60;
  __asm__ volatile("syscall" : "+a"(number) : "D"(first), "S"(second), "d"(third) : "rcx", "r11", "memory");
#else
#if defined(__aarch64__)
#define CALL(step) step("svc 0", "x8", "x0", "x1", "x2", 64, 93)
#elif defined(__riscv)
#define CALL(step) step("ecall", "a7", "a0", "a1", "a2", 64, 93)
#else
#define CALL(step) step("svc 0", "r1", "r2", "r3", "r4", 4, 1)
#endif
#define IN_REGISTERS(instruction, r, r0, r1, r2, write, exit)          \
  register i64 number __asm__(r) = which == WRITE ? write : exit;      \
  register i64 a __asm__(r0) = first, c __asm__(r2) = third;           \
  register const void *b __asm__(r1) = second;                         \
  __asm__ volatile(instruction : "+r"(a) : "r"(number), "r"(b), "r"(c) : "memory");
  CALL(IN_REGISTERS)
#endif
}

__attribute__((noinline)) static void print(const char *text) {
  for (; *text; text++) system_call(WRITE, 1, text, 1);
}

void *memcpy(void *to, const void *from, usize size) {
  while (size--) ((volatile u8 *)to)[size] = ((const u8 *)from)[size];
  return to;
}

void *memset(void *to, int byte, usize size) {
  while (size--) ((volatile u8 *)to)[size] = byte;
  return to;
}

__attribute__((noinline)) static void compare(const void *one, const void *other, usize size, const char *fault) {
  while (size--)
    if (((const u8 *)one)[size] != ((const u8 *)other)[size]) return print(fault);
}

// An integer is widened first, so that clang relies on its extension. Any other value is compared
// by its bytes, which needs no library. An x87 float has 10 that count.
#define WIDE(value) _Generic(value, bool: 0LL, i8: 0LL, u8: 0LL, c_char: 0LL, i16: 0LL, u16: 0LL, i32: 0LL, u32: 0LL, default: value)
#define CHECK(function, place, constant)                                                   \
  {                                                                                        \
    __typeof__(WIDE(constant)) found = place;                                              \
    static const __typeof__(found) expected = constant;                                    \
    usize size = _Generic(found, c_longdouble: 10, default: sizeof found);                 \
    compare(&found, &expected, size, #function ": " #place " is not " #constant "\n");     \
  }

#define ALIGNED(function, value)                                                           \
  if (__alignof__(value) > 8) {                                                            \
    volatile usize address = (usize)&value;                                                \
    if (address % __alignof__(value)) print(#function ": " #value " is not aligned\n");    \
  }

void run(void);

#if defined(__x86_64__)
__attribute__((force_align_arg_pointer))
#endif
void start(void) {
  run();
  print("done\n");
  system_call(EXIT, 0, 0, 0);
}

// A caller on s390x leaves 160 bytes for its callee's registers.
#if defined(__s390x__)
__asm__(".globl _start\n_start: aghi %r15, -160\n jg start");
#else
void _start(void) __attribute__((alias("start")));
#endif
