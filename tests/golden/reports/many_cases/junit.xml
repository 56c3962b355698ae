<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="52" failures="7" errors="0" time="17.728000">
  <testsuite name="solutions/many.rs" tests="52" failures="7" errors="0" time="17.728000">
    <testcase classname="solutions/many.rs" name="1" time="0.004750"></testcase>
    <testcase classname="solutions/many.rs" name="2" time="0.007750"></testcase>
    <testcase classname="solutions/many.rs" name="3" time="0.010750"></testcase>
    <testcase classname="solutions/many.rs" name="4" time="0.013750"></testcase>
    <testcase classname="solutions/many.rs" name="5" time="0.016750"></testcase>
    <testcase classname="solutions/many.rs" name="6" time="0.019750"></testcase>
    <testcase classname="solutions/many.rs" name="7" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/many/7.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/many.rs" name="8" time="0.025750"></testcase>
    <testcase classname="solutions/many.rs" name="9" time="0.028750"></testcase>
    <testcase classname="solutions/many.rs" name="10" time="0.031750"></testcase>
    <testcase classname="solutions/many.rs" name="11" time="0.034750"></testcase>
    <testcase classname="solutions/many.rs" name="12" time="0.037750"></testcase>
    <testcase classname="solutions/many.rs" name="13" time="0.040750"></testcase>
    <testcase classname="solutions/many.rs" name="14" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/many/14.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/many.rs" name="15" time="0.046750"></testcase>
    <testcase classname="solutions/many.rs" name="16" time="0.049750"></testcase>
    <testcase classname="solutions/many.rs" name="17" time="0.052750"></testcase>
    <testcase classname="solutions/many.rs" name="18" time="0.055750"></testcase>
    <testcase classname="solutions/many.rs" name="19" time="0.058750"></testcase>
    <testcase classname="solutions/many.rs" name="20" time="0.061750"></testcase>
    <testcase classname="solutions/many.rs" name="21" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/many/21.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/many.rs" name="22" time="0.067750"></testcase>
    <testcase classname="solutions/many.rs" name="23" time="0.070750"></testcase>
    <testcase classname="solutions/many.rs" name="24" time="0.073750"></testcase>
    <testcase classname="solutions/many.rs" name="25" time="0.076750"></testcase>
    <testcase classname="solutions/many.rs" name="26" time="0.079750"></testcase>
    <testcase classname="solutions/many.rs" name="27" time="0.082750"></testcase>
    <testcase classname="solutions/many.rs" name="28" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/many/28.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/many.rs" name="29" time="0.088750"></testcase>
    <testcase classname="solutions/many.rs" name="30" time="0.091750"></testcase>
    <testcase classname="solutions/many.rs" name="31" time="0.094750"></testcase>
    <testcase classname="solutions/many.rs" name="32" time="0.097750"></testcase>
    <testcase classname="solutions/many.rs" name="33" time="0.100750"></testcase>
    <testcase classname="solutions/many.rs" name="34" time="0.103750"></testcase>
    <testcase classname="solutions/many.rs" name="35" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/many/35.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/many.rs" name="36" time="0.109750"></testcase>
    <testcase classname="solutions/many.rs" name="37" time="0.112750"></testcase>
    <testcase classname="solutions/many.rs" name="38" time="0.115750"></testcase>
    <testcase classname="solutions/many.rs" name="39" time="0.118750"></testcase>
    <testcase classname="solutions/many.rs" name="40" time="0.121750"></testcase>
    <testcase classname="solutions/many.rs" name="41" time="0.124750"></testcase>
    <testcase classname="solutions/many.rs" name="42" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/many/42.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/many.rs" name="43" time="0.130750"></testcase>
    <testcase classname="solutions/many.rs" name="44" time="0.133750"></testcase>
    <testcase classname="solutions/many.rs" name="45" time="0.136750"></testcase>
    <testcase classname="solutions/many.rs" name="46" time="0.139750"></testcase>
    <testcase classname="solutions/many.rs" name="47" time="0.142750"></testcase>
    <testcase classname="solutions/many.rs" name="48" time="0.145750"></testcase>
    <testcase classname="solutions/many.rs" name="49" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/many/49.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/many.rs" name="50" time="0.151750"></testcase>
    <testcase classname="solutions/many.rs" name="51" time="0.154750"></testcase>
    <testcase classname="solutions/many.rs" name="52" time="0.157750"></testcase>
  </testsuite>
</testsuites>
