<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="4" failures="0" errors="0" time="1.860000">
  <testsuite name="solutions/greeting.rs" tests="1" failures="0" errors="0" time="0.002750">
    <testcase classname="solutions/greeting.rs" name="sample" time="0.002750"></testcase>
  </testsuite>
  <testsuite name="solutions/sum.rs" tests="3" failures="0" errors="0" time="1.857250">
    <testcase classname="solutions/sum.rs" name="1" time="0.001750"></testcase>
    <testcase classname="solutions/sum.rs" name="2" time="0.013750"></testcase>
    <testcase classname="solutions/sum.rs" name="large" time="1.841750"><system-out>used 92% of `time_limit`</system-out></testcase>
  </testsuite>
</testsuites>
