package dev.bakeoff.kind.load.generator;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Protocol;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import java.lang.management.ManagementFactory;

/** Refuses more connections than Bakeoff itself could hold open. */
public final class ClientLimits {
  private static final int SPARE_DESCRIPTORS = 64;
  private static final int MOST_BLOCKING_CONNECTIONS = 1000;

  private ClientLimits() {}

  public static void require(int connections, Protocol protocol) {
    if (connections > MOST_BLOCKING_CONNECTIONS && protocol.has(Feature.BLOCKING)) {
      throw new BadInput(
          protocol.scheme() + " takes a thread for each connection, so its limit is 1,000");
    }
    if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
        && system.getOpenFileDescriptorCount() + connections + SPARE_DESCRIPTORS
            > system.getMaxFileDescriptorCount()) {
      throw new BadInput(
          Amounts.grouped(connections)
              + " connections need more file descriptors than the client's limit of "
              + Amounts.grouped(system.getMaxFileDescriptorCount())
              + " allows; raise ulimit -n, or lower --connections");
    }
  }
}
