target triple = "x86_64-unknown-linux-gnu"
%pair = type { i32, [2 x ptr] }
; A comment.
declare noundef i32 @f(ptr nocapture align 4 %p, i32 range(i32 0, 9)) #0
declare void @g(...)
declare extern_weak hidden fastcc void @"a b"(ptr byval(%pair), <2 x float> nofpclass(nan)) unnamed_addr
define void @h() #0 {
  ret void
}
attributes #0 = { nosync memory(argmem: read) "a"="b" }
