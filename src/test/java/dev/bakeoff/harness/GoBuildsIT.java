package dev.bakeoff.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Go's builds are like: their layouts, and when two of them count as identical. */
class GoBuildsIT {
  @TempDir Path dir;
  private final RunContext context = new RunContext(new Interruption(), notice -> {}, false);

  @BeforeEach
  void requireGo() {
    Programs.require("go");
  }

  @AfterEach
  void close() {
    context.close();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(dir.resolve(name).getParent());
    Files.write(dir.resolve(name), text.getBytes(UTF_8));
  }

  /** Writes a package whose one benchmark runs {@code body}. */
  private void writePackage(String folder, String imports, String declarations, String body)
      throws IOException {
    write(
        folder + "/b_test.go",
        "package p\nimport (\"testing\"; %s)\n%s\nfunc BenchmarkIt(b *testing.B) { %s }\n"
            .formatted(imports, declarations, body));
  }

  private GoHarness harness(String folder, Map<String, String> variables, String... words) {
    return new GoHarness(
        new Project(
            List.of("./..."),
            List.of(words),
            List.of(),
            Map.of(),
            dir.resolve(folder),
            variables,
            Duration.ofSeconds(60),
            context));
  }

  private static double figure(GoHarness harness, Benchmark benchmark, String metric) {
    Attempt.Length once = new Attempt.Length(0.001, 1, false);
    Outcome outcome =
        harness.run(benchmark, new Attempt(once, Attempt.Way.FREE, 0, 1, Turns.WHOLE));
    assertThat(outcome.reason()).isNull();
    return outcome.values().entrySet().stream()
        .filter(entry -> entry.getKey().name().equals(metric))
        .findFirst()
        .orElseThrow()
        .getValue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for b.Loop() { time.Sleep(20e6) }",
        "for range b.N { lock.Lock(); time.AfterFunc(20e6, lock.Unlock) }"
      })
  void aSampledSleepOrLockIsWaiting(String body) throws IOException {
    write("m/go.mod", "module example.com/m\ngo 1.24\n");
    writePackage("m", "\"sync\"; \"time\"", "var lock sync.Mutex", body);
    GoHarness harness = harness("m", Map.of());
    Benchmark benchmark = harness.build().benchmarks().get(0);
    assertThat(harness.layOutProfiled(benchmark, 7)).isEmpty();
    Attempt.Length length = new Attempt.Length(0.6, 30, false);
    Outcome outcome =
        harness.run(benchmark, new Attempt(length, Attempt.Way.FREE, 0, 1, Turns.PROFILED));
    Profile profile = outcome.get(Fact.PROFILE).orElseThrow();
    assertThat(profile.seconds().get(List.of(Frame.WAITING))).isGreaterThan(0.8 * profile.total());
  }

  @Test
  void aLayoutMovesTheCodeAndKeepsTheUsersLinkerFlags() throws IOException {
    write("m/go.mod", "module example.com/m\ngo 1.23\n");
    writePackage(
        "m",
        "\"reflect\"",
        "var given = \"\"",
        """
        distance := int(reflect.ValueOf(testing.Verbose).Pointer() - reflect.ValueOf(testing.Short).Pointer())
        b.ReportMetric(float64(distance), "at")
        b.ReportMetric(float64(len(given)), "given")
        """);
    GoHarness harness =
        harness("m", Map.of("GOFLAGS", "'-ldflags=-X \"example.com/m.given=a c\"'"));
    Benchmark benchmark = harness.build().benchmarks().get(0);
    assertThat(harness.layouts()).isEqualTo(Harness.Layouts.MANY);
    List<Double> places = new ArrayList<>();
    for (int layout : List.of(1, 2, 1)) {
      assertThat(harness.layOut(benchmark, layout)).isEmpty();
      places.add(figure(harness, benchmark, "at"));
      write("m/b_test.go", "An edit in the middle of a run must not reach the program.");
    }
    assertThat(places.get(0)).isNotEqualTo(places.get(1)).isEqualTo(places.get(2));
    assertThat(figure(harness, benchmark, "given")).isEqualTo(3);
  }

  @Test
  void onlyAPackageWhoseProgramAndDataAreKnownToAgreeIsIdentical() throws IOException {
    Map<String, Optional<String>> before = digests("before");
    Map<String, Optional<String>> after = digests("after");
    Map<String, String> verdicts = new TreeMap<>();
    before.forEach(
        (part, digest) ->
            verdicts.put(
                part,
                digest.isEmpty() ? "unknown" : digest.equals(after.get(part)) ? "same" : "other"));
    assertThat(verdicts)
        .isEqualTo(
            Map.of(
                "untouched", "same",
                "code", "other",
                "early", "other",
                "series", "other",
                "child", "unknown",
                "failing", "unknown",
                "caller", "unknown",
                "server", "unknown",
                "outside", "unknown"));
  }

  private Map<String, Optional<String>> digests(String side) throws IOException {
    write(side + "/go.mod", "module example.com/m\ngo 1.23\n");
    write(side + "/README.md", side);
    write(side + "/data/changed.txt", side);
    write(side + "/untouched/testdata/in.txt", "kept");
    write(side + "/series/0.txt", "kept");
    write(side + "/series/1.txt", side);
    write("shared.txt", side);
    String os = "\"os\"";
    writePackage(
        side + "/untouched",
        os,
        "",
        "os.ReadFile(\"testdata/in.txt\"); os.WriteFile(b.TempDir()+\"/x\", nil, 0o600)");
    writePackage(side + "/code", "", "", "b.Log(\"" + side + "\")");
    writePackage(side + "/early", os, "var _, _ = os.ReadFile(\"../data/changed.txt\")", "");
    writePackage(
        side + "/series",
        os + "; \"fmt\"",
        "",
        "for i := range b.N { os.ReadFile(fmt.Sprint(i%2, \".txt\")) }");
    writePackage(
        side + "/child", "\"os/exec\"", "", "exec.Command(\"cat\", \"../data/changed.txt\").Run()");
    writePackage(
        side + "/caller",
        os + "; \"runtime\"; \"path\"",
        "",
        "_, file, _, _ := runtime.Caller(0); os.ReadFile(path.Dir(file) + \"/../README.md\")");
    writePackage(
        side + "/server",
        "\"net\"",
        "",
        "l, _ := net.Listen(\"tcp\", \"127.0.0.1:0\"); net.Dial(\"tcp\", l.Addr().String())");
    writePackage(side + "/outside", os, "", "os.ReadFile(\"../../shared.txt\")");
    writePackage(side + "/failing", os, "func TestMain(m *testing.M) { m.Run(); os.Exit(1) }", "");
    GoHarness harness = harness(side, Map.of());
    Listing listing = harness.build();
    assertThat(listing.broken()).isEmpty();
    Map<String, Optional<String>> digests = new TreeMap<>();
    listing.benchmarks().forEach(each -> digests.put(each.part(), harness.digest(each)));
    return digests;
  }
}
