<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="10" failures="1" errors="0" time="8.133000">
  <testsuite name="solutions/tour/annealing.rs" tests="5" failures="0" errors="0" time="6.012000">
    <testcase classname="solutions/tour/annealing.rs" name="0000" time="1.501750"><system-out>score 1,200</system-out></testcase>
    <testcase classname="solutions/tour/annealing.rs" name="0001" time="1.511750"><system-out>score 48,250.5</system-out></testcase>
    <testcase classname="solutions/tour/annealing.rs" name="0002" time="1.491750"><system-out>score 9,100</system-out></testcase>
    <testcase classname="solutions/tour/annealing.rs" name="0003" time="1.506750"><system-out>score 21,000</system-out></testcase>
    <testcase classname="solutions/tour/annealing.rs" name="(total)" time="0.000000"><system-out>score 79,550.5
of best: 97.13%, with 1 new best
previous: +25.45% of best: 2 better, 1 worse, 1 the same
gained: 0003 (failed → 21,000), 0000 (1,350 → 1,200)
lost: 0001 (46,000 → 48,250.5)</system-out></testcase>
  </testsuite>
  <testsuite name="solutions/tour/greedy.rs" tests="5" failures="1" errors="0" time="2.121000">
    <testcase classname="solutions/tour/greedy.rs" name="0000" time="0.009750"><system-out>score 1,900</system-out></testcase>
    <testcase classname="solutions/tour/greedy.rs" name="0001" time="0.061750"><system-out>score 61,000</system-out></testcase>
    <testcase classname="solutions/tour/greedy.rs" name="0002" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/tour/0002.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/tour/greedy.rs" name="0003" time="0.034750"><system-out>score 26,400</system-out></testcase>
    <testcase classname="solutions/tour/greedy.rs" name="(total)" time="0.000000"><system-out>score 89,300
of best: 53.17%; the total leaves out 1 case that failed</system-out></testcase>
  </testsuite>
</testsuites>
