// A small runtime of strings. ../tests/verify.rs holds it against text.def.
#include <stdlib.h>
#include <string.h>

typedef struct {
  size_t length;
  char bytes[56];
} Text;

static void measure(Text *text) {
  text->length = strlen(text->bytes);
}

size_t rt_length(Text *text) {
  if (text->length == 0)
    measure(text);
  return text->length;
}

Text *rt_new(void) { return calloc(1, sizeof(Text)); }

char rt_at(const Text *text, size_t index) {
  if (index >= sizeof text->bytes)
    abort();
  return text->bytes[index];
}
