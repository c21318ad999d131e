@shared = external global ptr
@own = internal global [2 x ptr] [ptr @g, ptr getelementptr (i8, ptr @shared, i64 8)]
@g = alias ptr (ptr), ptr @same
declare noalias ptr @malloc(i64)
declare void @free(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define internal ptr @same(ptr %0) { ret ptr %0 }
define ptr @f(ptr %p, ptr %q, i64 %n) {
entry:
  %s = alloca ptr, align 8
  store ptr %p, ptr %s
  %m = call ptr @malloc(i64 8)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %j, %loop ], [ 1, %loop ]
  %a = load ptr, ptr %s, !nonnull !{}
  %b = getelementptr inbounds i8, ptr %a, i64 %i
  %x = cmpxchg weak ptr %b, ptr null, ptr %m acq_rel monotonic
  %y = extractvalue { ptr, i1 } %x, 0
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %y, i64 8, i1 false)
  %j = add nuw i64 %i, u0x1
  switch i64 %j, label %loop [ i64 7, label %end i64 9, label %loop ]
end:
  %k = ptrtoint ptr %m to i64
  %l = inttoptr i64 %k to ptr
  %c = icmp eq ptr %l, null
  %r = select i1 %c, ptr @own, ptr %l
  %t = tail call ptr @g(ptr nonnull %r) [ "deopt"(ptr %p) ]
  ret ptr %t
}
