// How much of the native heap is in use, which Swift's own C library module cannot tell on Linux.

#ifdef __APPLE__
#include <malloc/malloc.h>
static inline long bytes_in_use(void) { return mstats().bytes_used; }
#else
#include <malloc.h>
static inline long bytes_in_use(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }
#endif
