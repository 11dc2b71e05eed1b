package dev.bakeoff.service;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Hands out free loopback ports, from below the range that outgoing connections take theirs from.
 */
final class Ports {
  private static final int FIRST = 15_000;
  private static final int COUNT = 17_000;

  private int next = ThreadLocalRandom.current().nextInt(COUNT);

  int take() {
    for (int tries = 0; tries < COUNT; tries++) {
      next = (next + 1) % COUNT;
      try (ServerSocket probe = new ServerSocket()) {
        probe.setReuseAddress(false);
        probe.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), FIRST + next));
        return FIRST + next;
      } catch (IOException inUse) {
        // Try the next.
      }
    }
    throw new BadInput("there is no free port on 127.0.0.1");
  }
}
