/* Stands in for libubsan, which MinGW lacks. When one of GCC's checks for undefined behaviour
   fails, the program calls a handler here, which prints a line as libubsan would and exits.
   This file is compiled with the solution, as C or as C++. */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every handler's first argument points to data that starts with these fields. */
struct source_location {
    const char *file;
    unsigned line, column;
};

__attribute__((noreturn)) static void report_and_exit(const void *data, const char *fault) {
    const struct source_location *location = (const struct source_location *)data;
    fprintf(stderr, "%s:%u:%u: runtime error: %s\n", location->file, location->line, location->column, fault);
    fflush(NULL);
    _Exit(1);
}

/* The operands are not used, but g++ knows each handler by its parameters too. */
#define HANDLER(name, fault) \
    void __ubsan_handle_##name(void *data) { report_and_exit(data, fault); }
#define UNARY_HANDLER(name, fault) \
    void __ubsan_handle_##name(void *data, void *value) { report_and_exit(data, fault); }
#define BINARY_HANDLER(name, fault) \
    void __ubsan_handle_##name(void *data, void *left, void *right) { report_and_exit(data, fault); }

#pragma GCC diagnostic ignored "-Wunused-parameter"
BINARY_HANDLER(add_overflow_abort, "signed integer overflow in +")
BINARY_HANDLER(sub_overflow_abort, "signed integer overflow in -")
BINARY_HANDLER(mul_overflow_abort, "signed integer overflow in *")
UNARY_HANDLER(negate_overflow_abort, "signed integer overflow in a negation")
BINARY_HANDLER(divrem_overflow_abort, "division by zero, or of the smallest integer by -1")
BINARY_HANDLER(shift_out_of_bounds_abort, "a shift is too far, or of a negative number")
UNARY_HANDLER(out_of_bounds_abort, "an index is out of bounds")
HANDLER(missing_return, "a function ended without returning a value")

#ifdef __cplusplus
}
#endif
