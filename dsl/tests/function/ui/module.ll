declare void @clash(ptr readnone readonly)
declare void @grouped() noinline #0
declare void @misspelt() nounwnd
declare void @no_group() #7
declare void @open(ptr
declare void @unnamed(%absent)
attributes #0 = { alwaysinline }
declar void @lost()
