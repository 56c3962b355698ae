<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="2" failures="1" errors="0" time="0.074500">
  <testsuite name="solutions/guess.rs" tests="2" failures="1" errors="0" time="0.074500">
    <testcase classname="solutions/guess.rs" name="1" time="0.031750"></testcase>
    <testcase classname="solutions/guess.rs" name="2" time="0.042750"><failure type="WA" message="pass 2: interactor: 51 is not the number">
  WA  cases/guess/2.in
      pass 2: interactor: 51 is not the number
      input     100 37
      dialogue  interactor: 100
                solution:   ? 50
                interactor: &lt;
                solution:   ! 51
      stderr    1
                2
                3
                4
                5
                6
                guessing 51
      hint      look for a loop that sends queries without end; an interactor should reject a solution as soon as it has sent too many
      hint      only a build with run-time checks shows this, as --debug does</failure></testcase>
  </testsuite>
</testsuites>
