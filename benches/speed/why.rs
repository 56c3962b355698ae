//! Measures how long `judge why` takes on a usual C++ solution that fails a case, against the time
//! that `g++ -O2` takes just to compile it.

use crate::commands::{run, run_failing};
use crate::cpp::{compile_alone, wait_for_headers};
use crate::timing::{Ratio, Target};
use crate::workspace::Workspace;

/// This prints the length of the shortest way from vertex 1 to vertex `n`, with one edge at half
/// its length.
const RIGHT: &str = r#"#include <bits/stdc++.h>
using namespace std;
#define rep(i, n) for (int i = 0; i < (n); i++)
using ll = long long;
const ll INF = 1e18;

struct Edge { int to; ll length; };

vector<ll> distances(const vector<vector<Edge>>& edges, int start) {
    vector<ll> best(edges.size(), INF);
    priority_queue<pair<ll, int>, vector<pair<ll, int>>, greater<>> queue;
    best[start] = 0;
    queue.push({0, start});
    while (!queue.empty()) {
        auto [distance, vertex] = queue.top();
        queue.pop();
        if (distance > best[vertex]) continue;
        for (auto& edge : edges[vertex]) {
            if (distance + edge.length < best[edge.to]) {
                best[edge.to] = distance + edge.length;
                queue.push({best[edge.to], edge.to});
            }
        }
    }
    return best;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<Edge>> forward(n), backward(n);
    rep(i, m) {
        int a, b; ll c;
        cin >> a >> b >> c;
        forward[a - 1].push_back({b - 1, c});
        backward[b - 1].push_back({a - 1, c});
    }
    auto from_first = distances(forward, 0);
    auto to_last = distances(backward, n - 1);
    ll answer = INF;
    rep(a, n) for (auto& edge : forward[a]) {
        answer = min(answer, from_first[a] + edge.length / 2 + to_last[edge.to]);
    }
    cout << (answer >= INF ? -1 : answer) << '\n';
}
"#;
const SPEC: &str =
    "n m\nrepeat m: a b c\n\n2 <= n <= 1e5\n1 <= m <= 2e5\n1 <= a, b <= n\n1 <= c <= 1e9\n";

pub fn measure() {
    let workspace = Workspace::empty();
    workspace.write("cases/p/1.in", "3 4\n1 2 3\n2 3 1\n1 3 7\n2 1 5\n");
    workspace.write("cases/p/1.out", "2\n");
    workspace.write("cases/p/input.spec", SPEC);
    workspace.write("cases/p/reference.cpp", RIGHT);
    workspace.write("solutions/p.cpp", RIGHT);
    run(&mut workspace.judge(&["-j2"]));
    wait_for_headers(&workspace);

    // The revision goes into a comment, so that the judge has no cached build of the solution.
    let mut revision = 0;
    let mut write_with = |right: &str, wrong: &str| {
        revision += 1;
        let source = RIGHT.replace(right, wrong);
        workspace.write("solutions/p.cpp", format!("{source}// {revision}\n"));
    };
    // With this slip, three edits get a build of their own, which is as many as there can be at
    // once.
    let mend_a_slip = || {
        write_with("distance > best", "distance >= best");
        run(&mut workspace.judge(&["why", "p", "-j2"]));
    };
    Ratio {
        name: "why on C++ with a slip / g++ -O2",
        target: Target::AtMost(5.0),
        rounds: 5,
    }
    .of_work(mend_a_slip, || compile_alone(&workspace));

    let try_every_edit = || {
        write_with("edge.length / 2", "edge.length");
        run_failing(
            &mut workspace.judge(&["why", "p", "-j2"]),
            "more than a slip",
        );
    };
    Ratio {
        name: "why on C++ that no edit mends / g++ -O2",
        target: Target::AtMost(5.0),
        rounds: 5,
    }
    .of_work(try_every_edit, || compile_alone(&workspace));
}
