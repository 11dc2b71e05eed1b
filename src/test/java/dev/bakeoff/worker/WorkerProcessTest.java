package dev.bakeoff.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.process.Proc;
import java.io.IOException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class WorkerProcessTest {
  private static String cpusOf(Object thread) {
    return Proc.value(Proc.read("/proc/" + thread + "/status"), "Cpus_allowed_list");
  }

  @Test
  void aNamedThreadIsLeftOneCpuAndTheOthersKeepTheirs() throws Exception {
    String before = cpusOf("self");
    FutureTask<String> pinned =
        new FutureTask<>(
            () -> {
              WorkerProcess.claiming(Proc.self(), Proc.self(), true).pin(7);
              return cpusOf("thread-self");
            });
    new Thread(pinned, Protocol.THREAD_NAME).start();
    assertThat(pinned.get()).matches("\\d+");
    assertThat(cpusOf("self")).isEqualTo(before);
  }

  @Test
  void aProcessIsPinnedAndMeasuredOnlyIfBakeoffsChildLeadsToIt() throws IOException {
    Process child = new ProcessBuilder("cat").start();
    try {
      String before = cpusOf("thread-self");
      WorkerProcess stranger = WorkerProcess.claiming(Proc.self(), (int) child.pid(), true);
      stranger.pin(7);
      assertThat(stranger.peakBytes()).isEmpty();
      assertThat(cpusOf("thread-self")).isEqualTo(before);

      WorkerProcess.claiming(child.pid(), (int) child.pid(), true).pin(7);
      assertThat(cpusOf(child.pid())).matches("\\d+");
    } finally {
      child.destroyForcibly();
    }
  }
}
