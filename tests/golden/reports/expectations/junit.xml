<?xml version="1.0" encoding="UTF-8"?>
<!-- A report written by judge. -->
<testsuites name="judge" tests="47" failures="3" errors="0" time="6.326000">
  <testsuite name="solutions/tree/model.cpp" tests="8" failures="0" errors="0" time="0.704000">
    <testcase classname="solutions/tree/model.cpp" name="1-small/a" time="0.002750"><system-out>score 20/20</system-out></testcase>
    <testcase classname="solutions/tree/model.cpp" name="2-medium/a" time="0.026750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree/model.cpp" name="2-medium/b" time="0.032750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree/model.cpp" name="3-large/a" time="0.641750"><system-out>score 50/50</system-out></testcase>
    <testcase classname="solutions/tree/model.cpp" name="(group 1-small)" time="0.000000"><system-out>1-small AC 20/20</system-out></testcase>
    <testcase classname="solutions/tree/model.cpp" name="(group 2-medium)" time="0.000000"><system-out>2-medium AC 30/30</system-out></testcase>
    <testcase classname="solutions/tree/model.cpp" name="(group 3-large)" time="0.000000"><system-out>3-large AC 50/50</system-out></testcase>
    <testcase classname="solutions/tree/model.cpp" name="(total)" time="0.000000"><system-out>100/100 points</system-out></testcase>
  </testsuite>
  <testsuite name="solutions/tree/brute.py" tests="8" failures="0" errors="0" time="2.077000">
    <testcase classname="solutions/tree/brute.py" name="1-small/a" time="0.002750"><system-out>score 20/20</system-out></testcase>
    <testcase classname="solutions/tree/brute.py" name="2-medium/a" time="0.026750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree/brute.py" name="2-medium/b" time="0.032750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree/brute.py" name="3-large/a" time="2.014750"><system-out>
  TLE cases/tree/3-large/a.in
      used over 2 s of CPU time
      input     3
                10 20 30</system-out></testcase>
    <testcase classname="solutions/tree/brute.py" name="(group 1-small)" time="0.000000"><system-out>1-small AC 20/20</system-out></testcase>
    <testcase classname="solutions/tree/brute.py" name="(group 2-medium)" time="0.000000"><system-out>2-medium AC 30/30</system-out></testcase>
    <testcase classname="solutions/tree/brute.py" name="(group 3-large)" time="0.000000"><system-out>3-large TLE 0/50</system-out></testcase>
    <testcase classname="solutions/tree/brute.py" name="(total)" time="0.000000"><system-out>50/100 points</system-out></testcase>
  </testsuite>
  <testsuite name="solutions/tree/weak.cpp" tests="9" failures="1" errors="0" time="0.704000">
    <testcase classname="solutions/tree/weak.cpp" name="1-small/a" time="0.002750"><system-out>score 20/20</system-out></testcase>
    <testcase classname="solutions/tree/weak.cpp" name="2-medium/a" time="0.026750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree/weak.cpp" name="2-medium/b" time="0.032750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree/weak.cpp" name="3-large/a" time="0.641750"><system-out>score 50/50</system-out></testcase>
    <testcase classname="solutions/tree/weak.cpp" name="(group 1-small)" time="0.000000"><system-out>1-small AC 20/20</system-out></testcase>
    <testcase classname="solutions/tree/weak.cpp" name="(group 2-medium)" time="0.000000"><system-out>2-medium AC 30/30</system-out></testcase>
    <testcase classname="solutions/tree/weak.cpp" name="(group 3-large)" time="0.000000"><system-out>3-large AC 50/50</system-out></testcase>
    <testcase classname="solutions/tree/weak.cpp" name="(total)" time="0.000000"><system-out>100/100 points</system-out></testcase>
    <testcase classname="solutions/tree/weak.cpp" name="(expected verdict)" time="0.000000"><failure type="AC" message="it should get TLE or RE, yet passes every case: the cases are too weak">it should get TLE or RE, yet passes every case: the cases are too weak</failure></testcase>
  </testsuite>
  <testsuite name="solutions/tree/half.cpp" tests="8" failures="0" errors="0" time="2.077000">
    <testcase classname="solutions/tree/half.cpp" name="1-small/a" time="0.002750"><system-out>score 20/20</system-out></testcase>
    <testcase classname="solutions/tree/half.cpp" name="2-medium/a" time="0.026750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree/half.cpp" name="2-medium/b" time="0.032750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree/half.cpp" name="3-large/a" time="2.014750"><system-out>
  TLE cases/tree/3-large/a.in
      used over 2 s of CPU time
      input     3
                10 20 30</system-out></testcase>
    <testcase classname="solutions/tree/half.cpp" name="(group 1-small)" time="0.000000"><system-out>1-small AC 20/20</system-out></testcase>
    <testcase classname="solutions/tree/half.cpp" name="(group 2-medium)" time="0.000000"><system-out>2-medium AC 30/30</system-out></testcase>
    <testcase classname="solutions/tree/half.cpp" name="(group 3-large)" time="0.000000"><system-out>3-large TLE 0/50</system-out></testcase>
    <testcase classname="solutions/tree/half.cpp" name="(total)" time="0.000000"><system-out>50/100 points</system-out></testcase>
  </testsuite>
  <testsuite name="solutions/tree/greedy.cpp" tests="9" failures="1" errors="0" time="0.764000">
    <testcase classname="solutions/tree/greedy.cpp" name="1-small/a" time="0.002750"><system-out>score 20/20</system-out></testcase>
    <testcase classname="solutions/tree/greedy.cpp" name="2-medium/a" time="0.026750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree/greedy.cpp" name="2-medium/b" time="0.032750"><system-out>score 15/15</system-out></testcase>
    <testcase classname="solutions/tree/greedy.cpp" name="3-large/a" time="0.701750"><system-out>score 12.5/50</system-out></testcase>
    <testcase classname="solutions/tree/greedy.cpp" name="(group 1-small)" time="0.000000"><system-out>1-small AC 20/20</system-out></testcase>
    <testcase classname="solutions/tree/greedy.cpp" name="(group 2-medium)" time="0.000000"><system-out>2-medium AC 30/30</system-out></testcase>
    <testcase classname="solutions/tree/greedy.cpp" name="(group 3-large)" time="0.000000"><system-out>3-large AC 12.5/50</system-out></testcase>
    <testcase classname="solutions/tree/greedy.cpp" name="(total)" time="0.000000"><system-out>62.5/100 points</system-out></testcase>
    <testcase classname="solutions/tree/greedy.cpp" name="(expected verdict)" time="0.000000"><failure type="AC" message="it should score 70 to 90, yet scores 62.5/100">it should score 70 to 90, yet scores 62.5/100</failure></testcase>
  </testsuite>
  <testsuite name="solutions/tree/typo.cpp" tests="5" failures="1" errors="0" time="0.000000">
    <testcase classname="solutions/tree/typo.cpp" name="(group 1-small)" time="0.000000"><system-out>1-small CE 0/20</system-out></testcase>
    <testcase classname="solutions/tree/typo.cpp" name="(group 2-medium)" time="0.000000"><system-out>2-medium CE 0/30</system-out></testcase>
    <testcase classname="solutions/tree/typo.cpp" name="(group 3-large)" time="0.000000"><system-out>3-large CE 0/50</system-out></testcase>
    <testcase classname="solutions/tree/typo.cpp" name="(total)" time="0.000000"><system-out>0/100 points</system-out></testcase>
    <testcase classname="solutions/tree/typo.cpp" name="(compilation)" time="0.000000"><failure type="CE" message="error: expected ';'">error: expected ';'</failure></testcase>
  </testsuite>
</testsuites>
