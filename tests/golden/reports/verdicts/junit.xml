<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="12" failures="9" errors="1" time="4.470250">
  <testsuite name="solutions/right.rs" tests="1" failures="0" errors="0" time="0.002750">
    <testcase classname="solutions/right.rs" name="1" time="0.002750"></testcase>
  </testsuite>
  <testsuite name="solutions/wrong.rs" tests="4" failures="3" errors="0" time="2.029000">
    <testcase classname="solutions/wrong.rs" name="1" time="0.003750"></testcase>
    <testcase classname="solutions/wrong.rs" name="2" time="0.005750"><failure type="WA" message="line 2, token 2: expected 30, got 31">
  WA  cases/wrong/2.in
      line 2, token 2: expected 30, got 31
      line 1      3
      line 2    - 10 30 60
                + 10 31 61
      input     3
                10 20 30
      hint      passes at `tolerance = 1e-6`; the largest error is 2.5e-7
      hint      if the statement allows that, set it in cases/wrong/problem.toml</failure></testcase>
    <testcase classname="solutions/wrong.rs" name="3" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/wrong/3.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
    <testcase classname="solutions/wrong.rs" name="new" time="0.004750"><failure type="NA" message="there is no answer">
  NA  cases/wrong/new.in
      there is no answer
      input     3
                10 20 30
      output    60
      hint      add new.out; `judge accept` writes it from this output</failure></testcase>
  </testsuite>
  <testsuite name="solutions/crash.rs" tests="1" failures="1" errors="0" time="0.003750">
    <testcase classname="solutions/crash.rs" name="-1" time="0.003750"><failure type="RE" message="panicked at solutions/crash.rs:2:5: index out of bounds">
  RE  cases/crash/-1.in
      panicked at solutions/crash.rs:2:5: index out of bounds
      input     3
                10 20 30
      stderr    step 2
                step 3
                step 4
                thread 'main' panicked at solutions/crash.rs:2:5:
                index out of bounds: the len is 3 but the index is 3</failure></testcase>
  </testsuite>
  <testsuite name="solutions/loud.rs" tests="1" failures="1" errors="0" time="0.096750">
    <testcase classname="solutions/loud.rs" name="1" time="0.096750"><failure type="OLE" message="wrote over 64 MiB of output">
  OLE cases/loud/1.in
      wrote over 64 MiB of output
      input     3
                10 20 30
      output    xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx…
                … (64 MiB in all)</failure></testcase>
  </testsuite>
  <testsuite name="solutions/invalid.rs" tests="1" failures="0" errors="1" time="0.006750">
    <testcase classname="solutions/invalid.rs" name="1" time="0.006750"><error type="JE" message="cases/invalid/validator.rs rejects the input: n is too large">
  JE  cases/invalid/1.in
      cases/invalid/validator.rs rejects the input: n is too large
      input     3
                10 20 30
      hint      the solution got WA, which says nothing until the input is known to be valid</error></testcase>
  </testsuite>
  <testsuite name="solutions/slow.rs" tests="1" failures="1" errors="0" time="2.014750">
    <testcase classname="solutions/slow.rs" name="1" time="2.014750"><failure type="TLE" message="used over 2 s of CPU time">
  TLE cases/slow/1.in
      used over 2 s of CPU time
      input     3
                10 20 30</failure></testcase>
  </testsuite>
  <testsuite name="solutions/large.rs" tests="1" failures="1" errors="0" time="0.311750">
    <testcase classname="solutions/large.rs" name="1" time="0.311750"><failure type="MLE" message="used over 256 MiB of memory">
  MLE cases/large/1.in
      used over 256 MiB of memory
      input     3
                10 20 30</failure></testcase>
  </testsuite>
  <testsuite name="solutions/unanswered.rs" tests="1" failures="1" errors="0" time="0.004750">
    <testcase classname="solutions/unanswered.rs" name="new" time="0.004750"><failure type="NA" message="there is no answer">
  NA  cases/unanswered/new.in
      there is no answer
      input     3
                10 20 30
      output    60
      hint      add new.out; `judge accept` writes it from this output</failure></testcase>
  </testsuite>
  <testsuite name="solutions/typo.rs" tests="1" failures="1" errors="0" time="0.000000">
    <testcase classname="solutions/typo.rs" name="(compilation)" time="0.000000"><failure type="CE" message="error: expected `;`">error: expected `;`</failure></testcase>
  </testsuite>
</testsuites>
