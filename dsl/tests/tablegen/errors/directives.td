#ifdef A extra
#endif
#ifndef B
#else
#else
#endif
