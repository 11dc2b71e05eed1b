package dev.bakeoff.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Sampled;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the profile of a function or a codec covers, and which of its time is waiting. */
class ProfiledCallsIT extends Cli {
  private static final String ONE_ROUND = " -r 3 --explain-time 1ms --out run.jsonl";
  private static final String WAITING = "(waiting)";

  private static final String FUNCTIONS =
      """
      import threading, time

      def compute(seconds):
          end = time.thread_time() + seconds
          while time.thread_time() < end:
              sum(range(2000))

      def in_thread(work, seconds):
          thread = threading.Thread(target=work, args=(seconds,))
          thread.start()
          thread.join()

      def set_up():
          compute(0.05)

      set_up()
      """;

  @BeforeEach
  void needPython() throws Exception {
    Programs.requirePython();
  }

  private Sampled functions(String flags, String... snippets) throws Exception {
    write("init.py", FUNCTIONS);
    bakeoff(
            "functions --lang python --init-file init.py --order rounds --python "
                + Programs.PYTHON
                + ONE_ROUND
                + flags,
            snippets)
        .expect(0);
    return Sampled.in(dir.resolve("run.jsonl"));
  }

  @Test
  void callsWaitOnlyWhileNoThreadWorksForThem() throws Exception {
    Sampled sampled =
        functions(
            "",
            "compute(0.01)",
            "compute(0.002); time.sleep(0.03)",
            "in_thread(compute, 0.02)",
            "in_thread(time.sleep, 0.03)");
    assertThat(sampled.share(0, "compute")).isGreaterThan(0.8);
    assertThat(sampled.share(0, "set_up")).isZero();
    assertThat(sampled.share(1, WAITING)).isGreaterThan(0.6);
    assertThat(sampled.share(2, WAITING)).isLessThan(0.25);
    assertThat(sampled.share(3, WAITING)).isGreaterThan(0.6);
  }

  @Test
  void aSleepInEachIsNoPartOfTheCalls() throws Exception {
    Sampled sampled =
        functions(
            " --each 'time.sleep(0.03)'", "compute(0.02)", "compute(0.002); time.sleep(0.03)");
    assertThat(sampled.share(0, WAITING)).isLessThan(0.4);
    assertThat(sampled.share(1, WAITING)).isGreaterThan(0.6);
  }

  @Test
  void aSleepInTheCallsCountsInFullBesideAnEachThatComputes() throws Exception {
    Sampled sampled =
        functions(" --each 'compute(0.02)'", "compute(0.005)", "compute(0.002); time.sleep(0.015)");
    assertThat(sampled.share(1, WAITING)).isGreaterThan(0.6);
  }

  @Test
  void encodingAndDecodingWeighAsInARoundTrip() throws Exception {
    write("data.json", "[1]");
    write(
        "worker.py",
        FUNCTIONS
            + """
            import json, os, sys

            def encode():
                compute(0.001)

            def decode():
                compute(0.009)

            def say(word, **fields):
                print("@bakeoff", word, json.dumps(fields), flush=True)

            say("start", pid=os.getpid(), jit=False)
            for line in sys.stdin:
                request, *rest = line.split()
                if request == "time":
                    start = time.perf_counter_ns()
                    for _ in range(int(rest[1])):
                        globals()[rest[0]]()
                    say("time", nanos=time.perf_counter_ns() - start)
                else:
                    say(request if request in ("open", "verify") else "unknown", size=1)
            """);
    String worker = Programs.PYTHON + " worker.py";
    bakeoff(
            "formats data.json --codecs a,b --warmup-time 50ms" + ONE_ROUND,
            "--worker=a=" + worker,
            "--worker=b=" + worker)
        .expect(0);
    Sampled sampled = Sampled.in(dir.resolve("run.jsonl"));
    assertThat(sampled.share(0, "decode")).isBetween(0.75, 0.97);
    assertThat(sampled.share(0, "encode")).isBetween(0.03, 0.25);
  }
}
