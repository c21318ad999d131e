include "../geo/geo.td"
