#all = [#geo.view<centre = <1, "a", 2>, layers = "roads, towns", inset = <up = back>>, #geo.route<<1, "a"> [1, 2] max: 3 -> #geo.pin<1, "b">>, #geo.span<1 to 2 by low, height = 1 m, open = no>, #geo.zero : !geo.grid<2x?xf32>]
#again = [#all]
