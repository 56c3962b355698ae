<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="8" failures="1" errors="0" time="0.707000">
  <testsuite name="solutions/tree.rs" tests="8" failures="1" errors="0" time="0.707000">
    <testcase classname="solutions/tree.rs" name="1-small/a" time="0.005750"><failure type="WA" message="line 2, token 2: expected 30, got 31">
  WA  cases/tree/1-small/a.in
      line 2, token 2: expected 30, got 31
      line 1      3
      line 2    - 10 30 60
                + 10 31 61
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/tree.rs" name="2-medium/a" time="0.026750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree.rs" name="2-medium/b" time="0.032750"><system-out>score 7.5/15</system-out></testcase>
    <testcase classname="solutions/tree.rs" name="3-large/a" time="0.641750"><system-out>score 50/50</system-out></testcase>
    <testcase classname="solutions/tree.rs" name="(group 1-small)" time="0.000000"><system-out>1-small WA 0/20</system-out></testcase>
    <testcase classname="solutions/tree.rs" name="(group 2-medium)" time="0.000000"><system-out>2-medium AC 22.5/30</system-out></testcase>
    <testcase classname="solutions/tree.rs" name="(group 3-large)" time="0.000000"><system-out>3-large WA 0/50, needs 1-small</system-out></testcase>
    <testcase classname="solutions/tree.rs" name="(total)" time="0.000000"><system-out>22.5/100 points</system-out></testcase>
  </testsuite>
</testsuites>
