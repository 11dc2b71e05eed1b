package dev.bakeoff.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.process.linux.Affinity;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class AffinityTest {
  @Test
  @EnabledOnOs(OS.LINUX)
  void aNamedThreadIsLeftOneCpu() throws IOException {
    Process child = new ProcessBuilder("cat").start();
    try {
      // An echo shows that the child has its name.
      child.getOutputStream().write('x');
      child.getOutputStream().flush();
      assertThat(child.getInputStream().read()).isEqualTo('x');
      Affinity.pinThreads((int) child.pid(), "cat", 7);
      assertThat(Proc.value(Proc.read("/proc/" + child.pid() + "/status"), "Cpus_allowed_list"))
          .matches("\\d+");
    } finally {
      child.destroyForcibly();
    }
  }
}
