package dev.bakeoff.process.linux;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.OwnFault;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The C library's calls and Linux's constants for 64-bit machines. */
final class Libc {
  static final int SIGKILL = 9;
  static final int SIGCONT = 18;
  static final int SIGSTOP = 19;

  /** The same on every architecture. */
  private static final int SYS_PIDFD_OPEN = 434;

  static final int EINTR = 4;
  static final int O_RDONLY = 0;
  static final int O_WRITE_AFRESH = 0x1 | 0x40 | 0x200;
  static final int O_CLOEXEC = 0x80000;
  static final int O_NONBLOCK = 0x800;
  static final int F_SETFL = 4;
  static final int F_SETPIPE_SZ = 1031;
  static final int P_PID = 1;
  static final int WNOHANG = 1;
  static final int WSTOPPED = 2;
  static final int WEXITED = 4;
  static final int WNOWAIT = 0x1000000;
  static final int PR_SET_CHILD_SUBREAPER = 36;

  // The offsets of si_code and si_status in a siginfo_t, and the code of a child that has stopped.
  private static final int INFO_CODE = 8;
  private static final int INFO_STATUS = 24;
  private static final int CLD_STOPPED = 5;

  static final NativeLibrary LIBRARY = NativeLibrary.getProcess();

  static {
    Native.register(Libc.class, LIBRARY);
  }

  private Libc() {}

  static native int posix_spawn(
      int[] pid,
      byte[] path,
      Pointer actions,
      Pointer attributes,
      Pointer arguments,
      Pointer environment);

  static native int posix_spawn_file_actions_init(Pointer actions);

  static native int posix_spawn_file_actions_destroy(Pointer actions);

  static native int posix_spawn_file_actions_addopen(
      Pointer actions, int fd, byte[] path, int flags, int mode);

  static native int posix_spawn_file_actions_adddup2(Pointer actions, int from, int to);

  static native int posix_spawn_file_actions_addclose(Pointer actions, int fd);

  static native int posix_spawnattr_init(Pointer attributes);

  static native int posix_spawnattr_setflags(Pointer attributes, short flags);

  static native int posix_spawnattr_setsigmask(Pointer attributes, Pointer signals);

  static native int posix_spawnattr_setsigdefault(Pointer attributes, Pointer signals);

  static native int sigfillset(Pointer signals);

  static native int pipe2(int[] ends, int flags);

  static native int fcntl(int fd, int command, int argument);

  static native int poll(Pointer descriptors, long count, int milliseconds);

  static native long read(int fd, Pointer buffer, long count);

  static native long write(int fd, Pointer buffer, long count);

  static native int close(int fd);

  static native int kill(int pid, int signal);

  static native int getpgid(int pid);

  static native int setsid();

  static native long syscall(long number, long first, long second);

  static native int prctl(int option, long second, long third, long fourth, long fifth);

  static native int waitid(int kind, int id, Pointer info, int options);

  static native int wait4(int pid, int[] status, int options, long[] usage);

  static native String strerror(int number);

  static int[] pipe() throws IOException {
    int[] ends = new int[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
      throw new OwnFault(strerror(Native.getLastError()));
    }
    return ends;
  }

  /** Waits for a child to end, and leaves it a zombie so that its pid and counters stay. */
  static void awaitEnd(int pid, Pointer info) {
    await(pid, info, WEXITED);
  }

  /** Like {@link #awaitEnd}, but also returns if the child stops; see {@link #stopSignal}. */
  static void awaitEndOrStop(int pid, Pointer info) {
    await(pid, info, WEXITED | WSTOPPED);
  }

  /** The signal that stopped the child that was waited for; 0 if it ended. */
  static int stopSignal(Pointer info) {
    return info.getInt(INFO_CODE) == CLD_STOPPED ? info.getInt(INFO_STATUS) : 0;
  }

  private static void await(int pid, Pointer info, int events) {
    while (waitid(P_PID, pid, info, events | WNOWAIT) != 0) {
      if (Native.getLastError() != EINTR) {
        throw new IllegalStateException("waitid: " + strerror(Native.getLastError()));
      }
    }
  }

  /** Reaps a child, and returns its wait status; {@code usage} gets its {@code struct rusage}. */
  static int reap(int pid, long[] usage) {
    int[] status = new int[1];
    int result;
    do {
      result = wait4(pid, status, 0, usage);
    } while (result < 0 && Native.getLastError() == EINTR);
    return status[0];
  }

  static int reap(int pid) {
    return reap(pid, newUsage());
  }

  /** Returns whether the child is gone. */
  static boolean reapIfEnded(int pid) {
    return wait4(pid, new int[1], WNOHANG, newUsage()) != 0;
  }

  /** A descriptor that becomes readable when the process ends; negative before Linux 5.3. */
  static int openPidfd(int pid) {
    return (int) syscall(SYS_PIDFD_OPEN, pid, 0);
  }

  static long[] newUsage() {
    return new long[18];
  }

  static void adoptOrphans(boolean adopt) {
    prctl(PR_SET_CHILD_SUBREAPER, adopt ? 1 : 0, 0, 0, 0);
  }

  /** A NULL-terminated array of C strings, in one block. */
  static Memory strings(List<String> texts) {
    List<byte[]> encoded = texts.stream().map(OsText::encode).toList();
    long offset = (texts.size() + 1L) * Native.POINTER_SIZE;
    Memory block = new Memory(offset + encoded.stream().mapToLong(bytes -> bytes.length).sum());
    block.clear();
    for (int i = 0; i < encoded.size(); i++) {
      block.write(offset, encoded.get(i), 0, encoded.get(i).length);
      block.setLong((long) i * Native.POINTER_SIZE, Pointer.nativeValue(block) + offset);
      offset += encoded.get(i).length;
    }
    return block;
  }

  static Memory environment(Map<String, String> variables) {
    return strings(
        variables.entrySet().stream()
            .map(entry -> entry.getKey() + "=" + entry.getValue())
            .toList());
  }
}
