/* In a debug build, a template's freopen("input.txt", "r", stdin) must not lose the case.
   This stands for both <stdio.h> and <cstdio>, since the second undefines the macro.
   wrapper_headers.rs installs this file under the name of a system header, and writes that name
   into the #include_next line. */
#include_next THE_REAL_HEADER

/* Old versions of glibc include <stdio.h> for single types, and then declare nothing else. */
#ifdef EOF
#ifndef JUDGE_HAS_FREOPEN
#define JUDGE_HAS_FREOPEN
static __inline__ FILE *judge_freopen(const char *__path, const char *__mode, FILE *__stream) {
    if (__path && (__stream == stdin || __stream == stdout || __stream == stderr)) return __stream;
    return freopen(__path, __mode, __stream);
}
#ifdef __cplusplus
extern "C++" {
namespace std {
using ::judge_freopen;
}
}
#endif
#endif
#undef freopen
#define freopen(path, mode, stream) judge_freopen(path, mode, stream)
#endif
