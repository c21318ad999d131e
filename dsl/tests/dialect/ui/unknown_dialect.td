include "base.inc"

// flags: --dialect e
