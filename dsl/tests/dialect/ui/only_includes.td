include "included.inc"
