#ifndef JUDGE_PRELUDE
#define JUDGE_PRELUDE
/* Only the code after the pragma is unoptimised, so the precompiled header still fits. */
#ifdef __clang__
#pragma clang optimize off
#else
#pragma GCC optimize("O0")
#endif
/* Including a header for getenv could clash with the solution's own names and macros. */
#define JUDGE_QUOTED(text) #text
#define JUDGE_SYMBOL(prefix, name) JUDGE_QUOTED(prefix) name
char *judge_getenv(const char *) __asm__(JUDGE_SYMBOL(__USER_LABEL_PREFIX__, "getenv"));
static signed judge_chosen_number(void) {
    const char *judge_digit = judge_getenv("JUDGE_MUTANT");
    signed judge_number = 0;
    while (judge_digit && *judge_digit) judge_number = judge_number * 10 + (*judge_digit++ - '0');
    return judge_number;
}
#ifdef __cplusplus
static const signed judge_mutant = judge_chosen_number();
#else
static signed judge_mutant;
__attribute__((constructor)) static void judge_start(void) { judge_mutant = judge_chosen_number(); }
#endif
#endif
