target triple = "x86_64-unknown-linux-gnu"
@depth = external thread_local global i32, align 4
declare { ptr, i64 } @concat(ptr, i64, i1)
declare void @unwind(i32, ptr)
define i32 @f(ptr %p, i32 %n) {
  %span = call { ptr, i64 } @concat(ptr %p, i64 0, i1 true)
  tail call void @unwind(i32 %n, ptr @depth)
  ret i32 0
}
