package dev.bakeoff.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Caveat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CgroupTest {
  @TempDir Path mounts;
  private long now;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(mounts.resolve(name).getParent());
    Files.writeString(mounts.resolve(name), text + "\n");
  }

  @Test
  void theTightestLimitOfAnyParentCountsAndOnlyNewThrottlingIsACaveat() throws IOException {
    write("pod/cpu.max", "50000 100000");
    write("pod/box/cpu.max", "max 100000");
    write("pod/box/memory.max", "536870912");
    write("pod/cpu.stat", "throttled_usec 9000000");
    Cgroup group = new Cgroup("0::/pod/box\n", mounts);
    assertThat(group.describe())
        .containsEntry("memory_limit", "512 MiB")
        .hasEntrySatisfying("cpu_limit", limit -> assertThat(limit).matches("0\\.50* cores"));
    Supplier<Optional<Caveat>> watch = group.watch(() -> now);
    now += 10_000_000_000L;
    assertThat(watch.get()).isEmpty();
    write("pod/cpu.stat", "throttled_usec 11000000");
    write("pod/box/memory.events", "high 0\nmax 3");
    assertThat(watch.get().get().message())
        .contains("held processes back for 2 s", "memory reached");
  }

  @Test
  void versionOneSpellsNoLimitInItsOwnWays() throws IOException {
    write("cpu/cpu.cfs_quota_us", "-1");
    write("cpu/cpu.cfs_period_us", "100000");
    write("memory/memory.limit_in_bytes", "9223372036854771712");
    Cgroup group = new Cgroup("4:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n", mounts);
    assertThat(group.describe()).isEmpty();
    write("cpu/cpu.cfs_quota_us", "200000");
    assertThat(group.describe()).isEqualTo(Map.of("cpu_limit", "2 cores"));
  }
}
