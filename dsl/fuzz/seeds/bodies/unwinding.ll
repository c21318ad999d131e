declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @p(...)
define void @collect() { fence seq_cst ret void }
define void @initialise(...) { %l = alloca ptr %a = va_arg ptr %l, ptr ret void }
define void @h() #0 personality ptr @p {
  invoke void @__cxa_throw(ptr null, ptr null, ptr null) to label %a unwind label %b
a:
  unreachable
b:
  %s = catchswitch within none [label %c] unwind to caller
c:
  %t = catchpad within %s [ptr null]
  catchret from %t to label %a
}
define ptr @f(ptr %p, ptr %q, i64 %n) personality ptr @p !dbg !1 {
  call void (...) @initialise(ptr %p)
  call void asm sideeffect "nop", "r"(ptr %q), !dbg !2
    #dbg_value(ptr %p, !1, !DIExpression(), !2)
  invoke void %q() to label %1 unwind label %3, !dbg !2
1:
  call void @collect()
  %2 = call ptr @f(ptr %q, ptr %p, i64 0), !dbg !3
  ret ptr %2
3:
  %4 = landingpad { ptr, i32 } cleanup catch ptr null
  call void @h()
  resume { ptr, i32 } %4
}
attributes #0 = { nounwind }
!0 = !DIFile(filename: "f.c", directory: "")
!1 = distinct !DISubprogram(name: "f", linkageName: "_ZN1a1fEv", file: !0, line: 4)
!2 = !DILocation(line: 2, column: 3, scope: !1, inlinedAt: !3)
!3 = !DILocation(line: 5, scope: !1)
