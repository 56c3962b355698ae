//! Supplies a small stand-in for `bits/stdc++.h`. The real one takes seconds to compile, and most
//! tests of precompiling do not depend on what is in it.

use super::Workspace;

const STAND_IN: &str = "#include <cassert>\n#include <climits>\n#include <cstdio>\n#include <utility>\n#include <vector>\n";

impl Workspace {
    /// Makes g++ find the stand-in before the real header. The stand-in is kept in `home`, so that
    /// all workspaces with that home share one precompiled header.
    pub fn with_small_standard_header(self, home: &Workspace) -> Self {
        // Writing it again would make the precompiled header stale.
        if !home.path("include").exists() {
            home.write("include/bits/stdc++.h", STAND_IN);
        }
        self.with_variable("CPLUS_INCLUDE_PATH", home.path("include"))
    }
}
