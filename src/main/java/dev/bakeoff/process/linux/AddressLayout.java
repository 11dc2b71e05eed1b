package dev.bakeoff.process.linux;

import com.sun.jna.Native;
import java.io.IOException;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Gives a round's processes the same addresses, and the next round's other ones.
 *
 * <p>Linux places each process's libraries at random, and an unlucky place can halve a program's
 * speed. Without that randomness it places them just below the room that is kept for the stack. So
 * the randomness is turned off, and the stack's limit is chosen for the round.
 */
final class AddressLayout {
  private static final long ONLY_ASK = 0xffffffffL;
  private static final long ADDR_NO_RANDOMIZE = 0x40000;
  private static final int RLIMIT_STACK = 3;
  private static final int THIS_PROCESS = 0;

  /** Linux keeps this much room for any stack, so smaller limits move nothing. */
  private static final long LEAST_ROOM = 128L << 20;

  private static final int PAGE_BYTES = 4096;
  private static final int PLACES = 1 << 14;

  static {
    Native.register(AddressLayout.class, Libc.LIBRARY);
  }

  private AddressLayout() {}

  /** Starts a process. */
  interface Start {
    HeldProcess start() throws IOException;
  }

  private static native int personality(long persona);

  private static native int prlimit(int pid, int resource, long @Nullable [] next, long[] previous);

  /**
   * Starts a process with the layout of this number. It gets a random one if the system forbids
   * that, as Docker's default rules do, or if the user's stack limits leave no room to vary it.
   */
  static HeldProcess start(int number, Start start) throws IOException {
    long room = LEAST_ROOM + (long) PAGE_BYTES * new SplittableRandom(number).nextInt(PLACES);
    long[] limits = new long[2];
    int usual = personality(ONLY_ASK);
    // The limits are unsigned, and "unlimited" is the largest value.
    if (prlimit(THIS_PROCESS, RLIMIT_STACK, null, limits) != 0
        || Long.compareUnsigned(limits[0], LEAST_ROOM) > 0
        || Long.compareUnsigned(limits[1], room) < 0
        || usual < 0
        || personality(usual | ADDR_NO_RANDOMIZE) < 0) {
      return start.start();
    }
    try {
      // A personality belongs to one thread, and passes to the processes that the thread starts.
      HeldProcess held = start.start();
      prlimit(held.pid(), RLIMIT_STACK, new long[] {room, limits[1]}, limits);
      return held;
    } finally {
      personality(usual);
    }
  }
}
