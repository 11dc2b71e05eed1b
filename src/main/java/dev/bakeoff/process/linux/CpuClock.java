package dev.bakeoff.process.linux;

import com.sun.jna.Native;

/** The CPU time of another process to the nanosecond, where /proc has only ticks of 10 ms. */
public final class CpuClock {
  private static final int CLOCK_MONOTONIC_COARSE = 6;

  static {
    Native.register(CpuClock.class, Libc.LIBRARY);
  }

  private CpuClock() {}

  private static native int clock_getcpuclockid(int pid, int[] clock);

  private static native int clock_gettime(int clock, long[] time);

  private static native int clock_getres(int clock, long[] time);

  /** The time between two of the kernel's ticks, which is the step of its coarse clock. */
  public static double tickSeconds() {
    long[] time = new long[2];
    clock_getres(CLOCK_MONOTONIC_COARSE, time);
    return (double) time[1] / 1e9;
  }

  /** Of all its threads, those that have ended too. It is 0 if the process is gone. */
  public static double secondsOf(int pid) {
    int[] clock = new int[1];
    long[] time = new long[2];
    return clock_getcpuclockid(pid, clock) == 0 && clock_gettime(clock[0], time) == 0
        ? (double) time[0] + (double) time[1] / 1e9
        : 0;
  }
}
