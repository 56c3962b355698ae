<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="3" failures="0" errors="2" time="0.004750">
  <testsuite name="solutions/sum.rs" tests="1" failures="0" errors="0" time="0.004750">
    <testcase classname="solutions/sum.rs" name="1" time="0.004750"></testcase>
  </testsuite>
  <testsuite name="judge" tests="2" failures="0" errors="2" time="0.000000">
    <testcase classname="judge" name="(error 1)" time="0.000000"><error type="JE" message="cases/tree has no solution">cases/tree has no solution
help: create solutions/tree.rs</error></testcase>
    <testcase classname="judge" name="(error 2)" time="0.000000"><error type="JE" message="interrupted">interrupted</error></testcase>
  </testsuite>
</testsuites>
