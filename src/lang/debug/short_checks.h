/* libstdc++'s debug mode reads the whole range at each binary search and each change of a heap,
   which makes a right solution quadratic. Here only short ranges, such as a sample's, are read.
   wrapper_headers.rs installs this file under the name of a system header, and writes that name
   into the #include_next line. */
#include_next THE_REAL_HEADER

#if defined(_GLIBCXX_DEBUG) && !defined(JUDGE_IF_SHORT)
#define JUDGE_IF_SHORT(first, last) if (std::distance(first, last) <= 32)

#undef __glibcxx_requires_partitioned_lower
#define __glibcxx_requires_partitioned_lower(first, last, value) \
    JUDGE_IF_SHORT(first, last) { __glibcxx_check_partitioned_lower(first, last, value); }

#undef __glibcxx_requires_partitioned_upper
#define __glibcxx_requires_partitioned_upper(first, last, value) \
    JUDGE_IF_SHORT(first, last) { __glibcxx_check_partitioned_upper(first, last, value); }

#undef __glibcxx_requires_partitioned_lower_pred
#define __glibcxx_requires_partitioned_lower_pred(first, last, value, order) \
    JUDGE_IF_SHORT(first, last) { __glibcxx_check_partitioned_lower_pred(first, last, value, order); }

#undef __glibcxx_requires_partitioned_upper_pred
#define __glibcxx_requires_partitioned_upper_pred(first, last, value, order) \
    JUDGE_IF_SHORT(first, last) { __glibcxx_check_partitioned_upper_pred(first, last, value, order); }

#undef __glibcxx_requires_heap
#define __glibcxx_requires_heap(first, last) \
    JUDGE_IF_SHORT(first, last) { __glibcxx_check_heap(first, last); }

#undef __glibcxx_requires_heap_pred
#define __glibcxx_requires_heap_pred(first, last, order) \
    JUDGE_IF_SHORT(first, last) { __glibcxx_check_heap_pred(first, last, order); }
#endif
