package dev.bakeoff.kind.suite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Go's own benchmarks, run by the real toolchain. */
class GoSuiteIT extends Cli {
  private static final String COMMIT =
      "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm change";

  /** The sub-benchmarks with awkward names each report their own number. */
  private static final String SUITE =
      """
      package m

      import ("fmt"; "os"; "testing"; "time")

      func BenchmarkNames(b *testing.B) {
        b.Run("panics", func(b *testing.B) { panic("boom") })
        b.Run("hangs", func(b *testing.B) { time.Sleep(time.Hour) })
        b.Run("fails", func(b *testing.B) { b.Fatal("wrong sum") })
        b.Run("exits", func(b *testing.B) { os.Exit(0) })
        b.Run("skips", func(b *testing.B) { b.Skip("no database") })
        for i, name := range []string{"x", "x/y", "x", "a (b|é+", "size-2"} {
          b.Run(name, func(b *testing.B) {
            fmt.Print("no line break 1")
            for range b.N { time.Sleep(time.Millisecond) }
            b.ReportMetric(float64(i), "number")
          })
        }
      }

      func BenchmarkPlanted(b *testing.B) {
        for range b.N { time.Sleep(%d * time.Millisecond) }
      }

      func Benchmark%s(b *testing.B) { BenchmarkPlanted(b) }
      """;

  @BeforeEach
  void writeModule() throws Exception {
    Programs.require("go");
    write("go.mod", "module example.com/m\ngo 1.23\n");
  }

  @Test
  void twoRevisionsAreComparedWhateverBefallsSomeBenchmarks() throws Exception {
    write("m_test.go", SUITE.formatted(1, "Gone"));
    write("plain/plain.go", "package plain");
    write(
        "kept/k_test.go",
        "package kept_test\nimport \"testing\"\nfunc BenchmarkKept(b *testing.B) {}");
    shell("git init -q && " + COMMIT).expect(0);
    write("m_test.go", SUITE.formatted(200, "New"));
    write("bad/b_test.go", "package bad\nfunc BenchmarkBad(b *missing.B) {}");
    shell(COMMIT).expect(0);
    Result result =
        bakeoff(
            "suite go ./... --git-rev HEAD~1,HEAD -r 3 -z 2ms --timeout 4s --fail-if-worse 5%"
                + " --summary -");
    assertThat(result.code()).as(result.text()).isEqualTo(1);
    Map<String, JsonNode> cases = Benchmarks.byName(result);
    assertThat(cases).hasSize(15);
    int number = 0;
    for (String name : new String[] {"x", "x/y", "x#01", "a_(b|é+", "size-2"}) {
      assertThat(mean(cases.get("BenchmarkNames/" + name), 1, "number")).isEqualTo(number++);
    }
    Map.of(
            "BenchmarkNames/panics", "panic: boom",
            "BenchmarkNames/hangs", "timed out",
            "BenchmarkNames/fails", "wrong sum",
            "BenchmarkNames/exits", "os.Exit(0)",
            "BenchmarkNames/skips", "no database",
            "BenchmarkGone", "gone",
            "BenchmarkNew", "new",
            "bad", "undefined: missing")
        .forEach(
            (name, why) -> assertThat(each(cases.get(name), "reason").toString()).contains(why));
    JsonNode planted = cases.get("BenchmarkPlanted");
    assertThat(mean(planted, 1, "call_time"))
        .isGreaterThan(0.2)
        .isGreaterThan(3 * mean(planted, 0, "call_time"));
    assertThat(cases.get("kept.BenchmarkKept").get("identical").asBoolean()).isTrue();
    assertThat(shell("git status --porcelain").out()).isEmpty();
  }

  @Test
  void shortTrialsMissNoRareWorkAndNoWait() throws Exception {
    String suite =
        """
        package m

        import ("testing"; "time")

        var sum, calls = 1, 0

        func work(n int) { for range n { sum = sum*31 + 7 } }

        func every(b *testing.B, rare func()) {
          for range b.N {
            work(10_000)
            if calls++; calls%%10_000 == 0 && %b { rare() }
          }
        }

        func BenchmarkSteady(b *testing.B) { for range b.N { work(%d) } }
        func BenchmarkRareWork(b *testing.B) { every(b, func() { work(600_000_000) }) }
        func BenchmarkRareSleep(b *testing.B) { every(b, func() { time.Sleep(time.Second) }) }
        """;
    write("m_test.go", suite.formatted(false, 10_000));
    shell("git init -q && " + COMMIT).expect(0);
    write("m_test.go", suite.formatted(true, 80_000));
    Map<String, JsonNode> cases =
        Benchmarks.byName(bakeoff("suite go --git-rev HEAD,. -r 1 --summary -"));
    assertThat(cases).hasSize(3);
    cases.forEach(
        (name, each) ->
            assertThat(mean(each, 1, "call_time"))
                .as(name)
                .isGreaterThan(2 * mean(each, 0, "call_time")));
  }

  @Test
  void wordsReachTheBuildAndTheProgramOfAnotherModule() throws Exception {
    write("inner/go.mod", "module example.com/inner\ngo 1.23\n");
    write("inner/testdata/in.txt", "four");
    write(
        "inner/i_test.go",
        """
        //go:build extra
        package inner

        import ("flag"; "os"; "runtime"; "testing"; "time")

        var size = flag.Int("size", 0, "")
        var data []byte

        func TestMain(m *testing.M) { data, _ = os.ReadFile("testdata/in.txt"); os.Exit(m.Run()) }
        func TestNever(t *testing.T) { t.Fatal("tests do not run") }
        func BenchmarkOther(b *testing.B) {}

        func BenchmarkChosen(b *testing.B) {
          b.RunParallel(func(pb *testing.PB) { for pb.Next() { time.Sleep(time.Millisecond) } })
          if testing.Short() { b.ReportMetric(float64(*size * len(data) + runtime.GOMAXPROCS(0)), "sum") }
        }
        """);
    Map<String, JsonNode> cases =
        Benchmarks.byName(
            bakeoff(
                    "suite go inner -r 1 -z 2ms --summary - -- -tags extra -short -bench Chosen"
                        + " -cpu 1,3 -size 10")
                .expect(0));
    assertThat(cases).containsOnlyKeys("BenchmarkChosen-1", "BenchmarkChosen-3");
    assertThat(mean(cases.get("BenchmarkChosen-1"), 0, "sum")).isEqualTo(41);
    assertThat(mean(cases.get("BenchmarkChosen-3"), 0, "sum")).isEqualTo(43);
    bakeoff("suite go inner").expectRefusal("no benchmark");
    // From a folder that is in no module, the pattern reaches the modules below it.
    shell("rm go.mod").expect(0);
    bakeoff("suite go ./... -- -tags extra -bench '('").expectRefusal("invalid regexp");
    // One module that cannot be read must not go unseen beside another that works.
    write("unread/go.mod", "nonsense\n");
    cases =
        Benchmarks.byName(
            bakeoff("suite go ./... -r 1 -z 2ms --summary - -- -tags extra -bench Other")
                .expect(1));
    assertThat(each(cases.get("(the rest of the suite)"), "reason").toString())
        .contains("nonsense");
  }
}
