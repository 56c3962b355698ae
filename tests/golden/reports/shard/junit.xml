<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="3" failures="1" errors="0" time="0.038500">
  <testsuite name="solutions/tree.rs" tests="3" failures="1" errors="0" time="0.038500">
    <testcase classname="solutions/tree.rs" name="1-small/a" time="0.005750"><failure type="WA" message="line 2, token 2: expected 30, got 31">
  WA  cases/tree/1-small/a.in
      line 2, token 2: expected 30, got 31
      line 1      3
      line 2    - 10 30 60
                + 10 31 61
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/tree.rs" name="2-medium/b" time="0.032750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree.rs" name="(group 1-small)" time="0.000000"><system-out>1-small WA 0/20</system-out></testcase>
  </testsuite>
</testsuites>
