package dev.bakeoff.process.linux;

import com.sun.jna.Native;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/**
 * Gives a round's processes the same addresses, and the next round's other ones.
 *
 * <p>Linux places each process's libraries at random, and an unlucky place can halve a program's
 * speed. Without that randomness it places them just below the room that is kept for the stack. So
 * the randomness is turned off, and the stack's limit is chosen for the round.
 */
public final class AddressLayout {
  private static final long ONLY_ASK = 0xffffffffL;
  private static final long ADDR_NO_RANDOMIZE = 0x40000;
  private static final int RLIMIT_STACK = 3;

  /** Linux keeps this much room for any stack, so smaller limits move nothing. */
  private static final long LEAST_ROOM = 128L << 20;

  private static final int PAGE_BYTES = 4096;
  private static final int PLACES = 1 << 14;

  static {
    Native.register(AddressLayout.class, Libc.LIBRARY);
  }

  private AddressLayout() {}

  /** Starts a process, whose stack must get this limit in KiB before it runs its program. */
  public interface Start<T> {
    T start(OptionalLong stackKib) throws IOException;
  }

  private static native int personality(long persona);

  private static native int getrlimit(int resource, long[] limits);

  /**
   * Starts a process with the layout of this number. It gets a random one if the system forbids
   * that, as Docker's default rules do, or if the user's stack limits leave no room to vary it.
   */
  public static <T> T start(int number, Start<T> start) throws IOException {
    long room = LEAST_ROOM + (long) PAGE_BYTES * new SplittableRandom(number).nextInt(PLACES);
    long[] limits = new long[2];
    int usual = personality(ONLY_ASK);
    // The limits are unsigned, and "unlimited" is the largest value.
    if (getrlimit(RLIMIT_STACK, limits) != 0
        || Long.compareUnsigned(limits[0], LEAST_ROOM) > 0
        || Long.compareUnsigned(limits[1], room) < 0
        || usual < 0
        || personality(usual | ADDR_NO_RANDOMIZE) < 0) {
      return start.start(OptionalLong.empty());
    }
    try {
      // A personality belongs to one thread, and passes to the processes that the thread starts.
      return start.start(OptionalLong.of(room / 1024));
    } finally {
      personality(usual);
    }
  }

  /** What a shell's script must begin with, to set that limit. */
  public static String limitInShell(OptionalLong stackKib) {
    return stackKib.isPresent() ? "ulimit -Ss " + stackKib.getAsLong() + "; " : "";
  }
}
