package dev.bakeoff.kind.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Snippets in all three languages. Only outcomes are checked, and times that are far apart. */
class FunctionsIT extends Cli {
  private static final String BRIEF = "functions --warmup-time 5ms -z 10ms --summary - ";

  private Result run(String language, String flags, String... more) throws Exception {
    String runtime =
        switch (language) {
          case "python" -> "--python " + Programs.require(Programs.PYTHON);
          case "node" -> "--node " + Programs.require("node");
          default -> "--lang java";
        };
    return bakeoff(BRIEF + runtime + " " + flags, more);
  }

  private static List<String> warned(JsonNode result, String code) {
    List<String> names = new ArrayList<>();
    for (JsonNode caveat : result.get("caveats")) {
      if (caveat.get("code").asText().equals(code)) {
        names.add(caveat.get("contender").asText());
      }
    }
    return names;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          python | xs = list(range(999)) | sum(xs) | print('\\nready'); t = sum(xs); t * 1.0 | sum(xs) + 1
          node | const xs = [...Array(999).keys()] | xs.reduce((a, b) => a + b) | console.log('ready'); let t = 0; for (const x of xs) { t += x } t | 7
          java | var xs = IntStream.range(0, 999).toArray(); | Arrays.stream(xs).sum() | System.out.println("ready"); long t = 0; for (int x : xs) t += x; t | 7
          """)
  void resultsAreComparedByValueWhateverIsPrinted(
      String language, String init, String one, String same, String other) throws Exception {
    JsonNode result =
        run(language, "-r 2 --same-output --init", init, one, same, other).expect(1).first();
    assertThat(each(result, "status")).containsExactly("ok", "ok", "wrong");
    assertThat(result.get("order").asText()).isEqualTo("slices");
    assertThat(mean(result, 0, "call_time")).isBetween(1e-8, 1e-2);
    assertThat(mean(result, 0, "peak_rss")).isGreaterThan(1e6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          python | x = 1 | x +* 2 | snippet:1:4
          python | x = = 1 | x | --init:1:5
          python | x = 1 | break | snippet:1:1
          node | let x = 1 | x +* 2 | snippet:1:4
          java | int x = 1; | x +* 2 | snippet:1:4
          java | int x = 1; | x + y | snippet:1:5: cannot find symbol
          java | int x = "a"; | x | --init:1:9: incompatible types
          """)
  void aMistakeIsRefusedAtItsPlaceBeforeAnythingRuns(
      String language, String init, String code, String place) throws Exception {
    run(language, "--out j --init", init, "x", code).expectRefusal(place);
    assertThat(dir.resolve("j")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          python | def bad(): raise ValueError("no good") | import os; os._exit(3) | while True: pass
          node | function bad() { throw new Error("no good") } | process.exit(3) | for (;;) {}
          java | int bad() { throw new Error("no good"); } | System.exit(3) | while (true) {}
          """)
  @Tag("alone")
  void anExceptionAnExitOrATimeOutFailsThatContenderAlone(
      String language, String init, String exit, String endless) throws Exception {
    JsonNode result =
        run(language, "-r 2 --timeout 2s --init", init, "1", "bad()", exit, endless)
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "failed", "failed", "failed");
    assertThat(each(result, "trials").get(0)).isEqualTo("2");
    List<String> reasons = each(result, "reason");
    assertThat(reasons.get(1))
        .contains("no good", "bad (--init:1)", "snippet:1")
        .doesNotContain("akeoff");
    assertThat(reasons.get(2)).contains("exit");
    assertThat(reasons.get(3)).startsWith("timed out after 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          python | xs = [3, 1, 2] | xs = [3, 1, 2] | xs.sort()
          node | let xs = [3, 1, 2] | xs = [3, 1, 2] | xs.sort()
          java | int[] xs = {3, 1, 2}; | xs = new int[] {3, 1, 2}; | Arrays.sort(xs)
          """)
  void aSortInPlaceIsInvalidUnlessItsInputIsRenewed(
      String language, String init, String each, String sort) throws Exception {
    JsonNode result =
        run(language, "-r 1 -n stale -n fresh --each '' --each", each, "--init", init, sort, sort)
            .expect(1)
            .first();
    assertThat(warned(result, "input_used_up")).containsExactly("stale");
    assertThat(each(result, "status")).containsExactly("invalid", "ok");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          python | import asyncio | await asyncio.sleep(0.02) | asyncio.sleep(0.02)
          node | import { setTimeout as nap } from 'node:timers/promises' | await nap(20) | nap(20)
          """)
  @Tag("alone")
  void whatIsAwaitableIsAwaitedAndEachIsNotTimed(
      String language, String init, String awaited, String returned) throws Exception {
    JsonNode result =
        run(
                language,
                "-r 1 --each '' --each '' --each",
                awaited,
                "--init",
                init,
                awaited,
                returned,
                "1")
            .expect(0)
            .first();
    assertThat(List.of(mean(result, 0, "call_time"), mean(result, 1, "call_time")))
        .allMatch(time -> time > 0.015);
    assertThat(mean(result, 2, "call_time")).isLessThan(0.01);
  }

  @Test
  @Tag("alone")
  void theJitMayDropOnlyWorkThatIsWarnedOfAndNoPrimitiveIsBoxed() throws Exception {
    JsonNode result =
        bakeoff(
                "functions --lang java -r 1 -z 50ms --summary - -n used -n dead -n array --init",
                "static final double x = Math.PI;",
                "Math.tan(Math.log(x))",
                "double y = x * x;",
                "new long[100]")
            .expect(0)
            .first();
    assertThat(warned(result, "near_empty_loop")).containsExactly("dead");
    assertThat(mean(result, 0, "allocated_bytes")).isZero();
    assertThat(mean(result, 2, "allocated_bytes")).isEqualTo(816);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          python | d = {"xs": [3, 1, 2]} | '' | d["xs"].sort() | input_used_up
          python | xs = [3, 1, 2] | ys = xs | ys.sort() | input_used_up
          python | it = iter([1, 2]) | '' | for x in it: pass | input_used_up
          node | const d = {xs: [3, 1, 2]} | const ys = d.xs | ys.sort() | input_used_up
          java | int[][] d = {{3, 1, 2}}; | int[] ys = d[0]; | Arrays.sort(ys) | input_used_up
          python | async def f(): pass | '' | [f(), f()] | lazy_result
          node | const f = async () => 1 | '' | [1, 2].map(f) | lazy_result
          """)
  void trapsInsideContainersAreInvalid(
      String language, String init, String each, String code, String caveat) throws Exception {
    assertThat(caveats(run(language, "-r 1 --init", init, "--each", each, code).expect(1).first()))
        .contains(caveat);
  }

  @Test
  void aVariableThatASnippetSetsFirstIsItsOwnAndOneThatItUpdatesIsShared() throws Exception {
    String own = "s: int = 0; n += 1; assert 's' in locals() and 'n' not in locals()";
    run("python", "-r 1 --init", "s = n = 5", own).expect(0);
  }

  @Test
  void aPoolOfSpawnedProcessesFindsWhatInitDefines() throws Exception {
    String init =
        "import multiprocessing as mp\n"
            + "def square(x): return x * x\n"
            + "pool = mp.get_context('spawn').Pool(1)";
    run("python", "-r 1 --timeout 30s --same-output --init", init, "pool.map(square, [3])", "[9]")
        .expect(0);
  }

  @Test
  void objectsThatHideTheirFieldsDoNotPassAsEqual() throws Exception {
    String init = "class A { #v; kind = 1; constructor(v) { this.#v = v } }";
    assertThat(
            each(
                run("node", "-r 1 --same-output --init", init, "new A(1)", "new A(2)")
                    .expect(1)
                    .first(),
                "status"))
        .containsOnly("failed");
  }

  @Test
  void aPlaceholderWhereTheCodeWouldInterpolateIsRefused() throws Exception {
    run("python", "-r 1 -L n 5 --init n={n}", "f'{n}!'").expectRefusal("write { n }");
    run("node", "-r 1 -L n 5", "`v${n}`").expectRefusal("write { n }");
    run("python", "-r 1 -L n 5 --same-output --init n={n}", "f'{ n }!'", "'5!'").expect(0);
    write("s.yaml", "functions: {lang: python, init: \"p = f'{tmp}'\"}\ncontenders: {a: p}");
    bakeoff("study s.yaml").expectRefusal("s.yaml:1: {tmp}");
  }

  @Test
  void aGeneratorIsInvalidAndCannotPassAsTheSameOutput() throws Exception {
    String lazy = "(x for x in range(9))";
    assertThat(warned(run("python", "-r 1 -n lazy", lazy).expect(1).first(), "lazy_result"))
        .containsExactly("lazy");
    assertThat(each(run("python", "-r 1 --same-output", lazy, "None").expect(1).first(), "status"))
        .containsOnly("failed");
  }

  @Test
  void aRoundsWorkersShareAHashSeedThatChangesBetweenRounds() throws Exception {
    String init = "print(hash('a'), file=open('hashes', 'a'), flush=True)";
    run("python", "-r 3 --init", init, "1", "2").expect(0);
    List<String> hashes = lines("hashes");
    assertThat(Set.copyOf(hashes)).hasSize(3);
    assertThat(hashes.get(hashes.size() - 1)).isEqualTo(hashes.get(hashes.size() - 2));
  }

  @Test
  @Tag("alone")
  void eachRevisionImportsItsOwnCodeAndTheGateTrips() throws Exception {
    Programs.require("git");
    shell(
            """
            git init -q . && git config user.name t && git config user.email t@localhost
            for n in 100 1000; do
              echo "def tally(): return sum(range($n))" >lib.py; git add .; git commit -qm $n
            done\
            """)
        .expect(0);
    Result result =
        run(
            "python",
            "-r 6 --git-rev HEAD~,HEAD --fail-if-worse 5% --init",
            "from lib import tally",
            "tally()");
    assertThat(result.expect(3).json().at("/gate/outcome").asText()).isEqualTo("tripped");
  }

  @Test
  void aSetupBuildsClassesAndAMethodIsCalledByItsName() throws Exception {
    write(
        "Sums.java",
        "package app; class Sums { static int one() { return 1; } int other() { return 1; } }");
    JsonNode result =
        run(
                "java",
                "-r 1 --same-output --setup 'javac -d out Sums.java' --classpath out app.Sums#one"
                    + " app.Sums#other app.Sums#none")
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "ok", "failed");
  }

  @Test
  void parametersMakeCasesAndARunGoesOnUnlessItsInitFileChanged() throws Exception {
    write("init.py", "\uFEFFdef f(n):\r\n    return sum(range(n))\r\n");
    String flags =
        "-r 2 --out j --resume -L n 5,50 --init-file init.py --export-html r.html --export-csv"
            + " r.csv 'f({n})' 'f({n}) + 0'";
    run("python", flags).expect(0);
    List<String> whole = lines("j");
    write("j", String.join("\n", whole.subList(0, 6)) + "\n");
    assertThat(run("python", flags).expect(0).json().findValuesAsText("rounds"))
        .containsExactly("2", "2");
    assertThat(read("r.html")).contains("call_time", "f(50)");
    write("j", String.join("\n", whole.subList(0, 6)) + "\n");
    write("init.py", "def f(n): return 0");
    run("python", flags).expectRefusal("init.py");
  }

  @Test
  void valuesAreEqualAcrossLanguagesAndAServiceIsInReach() throws Exception {
    Programs.require("node");
    Programs.require("python3");
    write(
        "s.yaml",
        """
        services: {s: {start: 'echo >{tmp}/up; sleep 99', ready: 'path://{tmp}/up'}}
        functions: {same-output: true, runs: 1, warmup-time: 1ms, duration: 2ms}
        contenders:
          python:
            lang: python
            init: open('{s.tmp}/up')
            code: "dict(a=(1, 0.1, 2**70), b=set('yx'), c=b'hi', d=None)"
          node:
            lang: node
            code: "({d: null, c: Buffer.from('hi'), b: new Set('xy'), a: [1, 0.1, 2n ** 70n]})"
          java:
            lang: java
            init: record R(List<Object> a, Set<Character> b, byte[] c, Optional<String> d) {}
            code: new R(List.of(1L, 0.1, BigInteger.TWO.pow(70)), Set.of('x', 'y'), "hi".getBytes(), Optional.empty())
        """);
    assertThat(each(bakeoff("study s.yaml --summary -").first(), "reason"))
        .containsExactly("null", "null", "null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  void aSignalLeavesNoWorker(String signal) throws Exception {
    Running running =
        start(
            "functions --python " + Programs.require(Programs.PYTHON),
            "import os, time; print(os.getpid(), file=open('pids', 'a'), flush=True);"
                + " time.sleep(99)");
    await("a worker", () -> !lines("pids").isEmpty());
    running.signal(signal);
    await("its end", () -> alive("pids").isEmpty());
  }
}
