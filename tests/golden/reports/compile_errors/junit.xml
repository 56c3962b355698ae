<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="3" failures="1" errors="2" time="0.000000">
  <testsuite name="solutions/typo.rs" tests="1" failures="1" errors="0" time="0.000000">
    <testcase classname="solutions/typo.rs" name="(compilation)" time="0.000000"><failure type="CE" message="solutions/typo.rs: In function 'main':">solutions/typo.rs: In function 'main':
solutions/typo.rs:1:5: error: 'x1' was not declared
    1 |     x1 = a &lt; b &amp;&amp; c;
      |     ^~
solutions/typo.rs:2:5: error: 'x2' was not declared
    2 |     x2 = a &lt; b &amp;&amp; c;
      |     ^~
solutions/typo.rs:3:5: error: 'x3' was not declared
    3 |     x3 = a &lt; b &amp;&amp; c;
      |     ^~
solutions/typo.rs:4:5: error: 'x4' was not declared
    4 |     x4 = a &lt; b &amp;&amp; c;
      |     ^~
solutions/typo.rs:5:5: error: 'x5' was not declared
    5 |     x5 = a &lt; b &amp;&amp; c;
      |     ^~
solutions/typo.rs:6:5: error: 'x6' was not declared
    6 |     x6 = a &lt; b &amp;&amp; c;
      |     ^~
solutions/typo.rs:7:5: error: 'x7' was not declared
    7 |     x7 = a &lt; b &amp;&amp; c;
      |     ^~</failure></testcase>
  </testsuite>
  <testsuite name="solutions/tour/a.cpp" tests="1" failures="0" errors="1" time="0.000000">
    <testcase classname="solutions/tour/a.cpp" name="(compilation)" time="0.000000"><error type="JE" message="cases/tour/checker.rs does not compile">cases/tour/checker.rs does not compile

error: not yet</error></testcase>
  </testsuite>
  <testsuite name="solutions/tour/b.py" tests="1" failures="0" errors="1" time="0.000000">
    <testcase classname="solutions/tour/b.py" name="(compilation)" time="0.000000"><error type="JE" message="cases/tour/checker.rs does not compile">cases/tour/checker.rs does not compile

error: not yet</error></testcase>
  </testsuite>
</testsuites>
