package dev.bakeoff.profile;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Frame;
import dev.bakeoff.profile.Recorded.Symbol;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JvmProcessTest {
  private static final Symbol PARSE = new Symbol("A", "parse", true);
  private static final Symbol BUILD = new Symbol("A", "build", true);

  private static final List<Recorded> CPU =
      List.of(
          sample("main", 100, PARSE),
          sample("main", 4, PARSE, vm("InterpreterRuntime::resolve_invoke")),
          sample("main", 8, vm("JNI_CreateJavaVM")),
          sample(
              "main",
              50,
              PARSE,
              new Symbol("alloc-libasyncProfiler.so", "VM::ClassPrepare", false)),
          sample("C2 CompilerThre", 40, vm("")),
          sample("", 2, vm("CompileBroker::compiler_thread_loop")),
          sample("G1 Conc#0", 16, vm("GangWorker::run")),
          sample("GC Thread#0", 6, vm("")),
          sample("GC Thread#1", 4, vm("")),
          sample("VM Thread", 2, vm("VM_G1CollectForAllocation::doit")),
          sample("VM Thread", 1, vm("VM_ThreadDump::doit")));

  private static final List<Recorded> ALLOCATIONS =
      List.of(sample("main", 1000, PARSE), sample("main", 3000, BUILD));

  private static Symbol vm(String name) {
    return new Symbol("libjvm.so", name, false);
  }

  private static Recorded sample(String thread, double weight, Symbol... stack) {
    return new Recorded(1, thread, Instant.EPOCH, Stream.of(stack).toList(), weight);
  }

  private static Map<String, Double> seconds(boolean inWallTime, List<Recorded> allocations) {
    return new JvmProcess(JavaStacks::of, inWallTime)
        .samples(CPU, allocations).stream()
            .collect(
                toMap(
                    it -> it.stack().stream().map(Frame::name).collect(joining(";")),
                    Sample::seconds));
  }

  @Test
  void wallTimeHasEachPauseOnceAndNoWorkFromOtherCpus() {
    assertThat(seconds(true, ALLOCATIONS))
        .isEqualTo(
            Map.of(
                "A.parse", 104.0,
                "(start-up)", 8.0,
                "(JVM)", 1.0,
                "A.parse;(garbage collector)", 2.0,
                "A.build;(garbage collector)", 6.0,
                "", 62.0));
  }

  @Test
  void cpuTimeHasEveryThread() {
    assertThat(seconds(false, ALLOCATIONS))
        .containsEntry("(JIT compiler)", 42.0)
        .containsEntry("A.parse;(garbage collector)", 7.0)
        .containsEntry("A.build;(garbage collector)", 21.0)
        .doesNotContainKey("");
  }

  @Test
  void aCollectionThatNoAllocationExplainsStandsAlone() {
    assertThat(seconds(true, List.of())).containsEntry("(garbage collector)", 8.0);
  }
}
