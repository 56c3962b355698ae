/* In libstdc++'s debug mode, the policy-based containers, such as the tree behind `ordered_set`,
   check all their elements at each step. This includes one of their headers with that mode off.
   wrapper_headers.rs installs this file under the name of a system header, and writes that name
   into the #include_next line. */
#ifdef _GLIBCXX_DEBUG
/* The standard containers that they use have to be read first, while the mode is still on. */
#include <algorithm>
#include <functional>
#include <iostream>
#include <iterator>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <string>
#include <vector>

#pragma push_macro("_GLIBCXX_DEBUG")
#pragma push_macro("_GLIBCXX_DEBUG_ASSERT")
#pragma push_macro("_GLIBCXX_DEBUG_ONLY")
#undef _GLIBCXX_DEBUG
#undef _GLIBCXX_DEBUG_ASSERT
#undef _GLIBCXX_DEBUG_ONLY
#define _GLIBCXX_DEBUG_ASSERT(condition)
#define _GLIBCXX_DEBUG_ONLY(statement)
#include_next THE_REAL_HEADER
#pragma pop_macro("_GLIBCXX_DEBUG")
#pragma pop_macro("_GLIBCXX_DEBUG_ASSERT")
#pragma pop_macro("_GLIBCXX_DEBUG_ONLY")
#else
#include_next THE_REAL_HEADER
#endif
