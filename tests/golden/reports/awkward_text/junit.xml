<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="4" failures="3" errors="1" time="2.023500">
  <testsuite name="solutions/a&amp;b/&lt;x&gt;\x07.cpp" tests="2" failures="2" errors="0" time="2.023500">
    <testcase classname="solutions/a&amp;b/&lt;x&gt;\x07.cpp" name="&lt;a&gt; &amp; &quot;b&quot;\x1b[1m" time="0.008750"><failure type="WA" message="checker: &lt;b&gt;&amp;amp; &quot;two&quot; 'one' ]]&gt; \ é\t\x00\x07\x1b[31m\r\u{a0}.">
  WA  cases/a&amp;b/&lt;a&gt; &amp; &quot;b&quot;\x1b[1m.in
      checker: &lt;b&gt;&amp;amp; &quot;two&quot; 'one' ]]&gt; \ é\t\x00\x07\x1b[31m\r\u{a0}.
      line 1234567 - a &lt; b &amp;&amp; &quot;c&quot;
                   + a &lt; b &lt;/u&gt;\x00 &quot;c&quot;
      input     &lt;b&gt;&amp;amp; &quot;two&quot; 'one' ]]&gt; \ é    \x00\x07\x1b[31m\r\u{a0}.
                second line
      output    &lt;script&gt;alert(1)&lt;/script&gt;\xff
      stderr    &lt;b&gt;&amp;amp; &quot;two&quot; 'one' ]]&gt; \ é    \x00\x07\x1b[31m\r\u{a0}.
      hint      &lt;b&gt;&amp;amp; &quot;two&quot; 'one' ]]&gt; \ é\t\x00\x07\x1b[31m\r\u{a0}.</failure></testcase>
    <testcase classname="solutions/a&amp;b/&lt;x&gt;\x07.cpp" name="it's\x07&lt;2&gt;" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/a&amp;b/it's\x07&lt;2&gt;.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
  </testsuite>
  <testsuite name="solutions/a&amp;b/&quot;y&quot;.cpp" tests="1" failures="1" errors="0" time="0.000000">
    <testcase classname="solutions/a&amp;b/&quot;y&quot;.cpp" name="(compilation)" time="0.000000"><failure type="CE" message="error: &lt;b&gt;&amp;amp; &quot;two&quot; 'one' ]]&gt; \ é    \x00\x07\x1b[31m\r\u{a0}.">error: &lt;b&gt;&amp;amp; &quot;two&quot; 'one' ]]&gt; \ é    \x00\x07\x1b[31m\r\u{a0}.</failure></testcase>
  </testsuite>
  <testsuite name="judge" tests="1" failures="0" errors="1" time="0.000000">
    <testcase classname="judge" name="(error 1)" time="0.000000"><error type="JE" message="cannot read &lt;b&gt;&amp;amp; &quot;two&quot; 'one' ]]&gt; \ é    \x00\x07\x1b[31m\r\u{a0}.">cannot read &lt;b&gt;&amp;amp; &quot;two&quot; 'one' ]]&gt; \ é    \x00\x07\x1b[31m\r\u{a0}.
second line
help: &lt;b&gt;&amp;amp; &quot;two&quot; 'one' ]]&gt; \ é    \x00\x07\x1b[31m\r\u{a0}.</error></testcase>
  </testsuite>
</testsuites>
