package dev.bakeoff.process.linux;

import com.sun.jna.Memory;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.Prelude;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.ThreadTimes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A command held just before its {@code exec}, in a process whose accounts are clean.
 *
 * <p>A child of the JVM would inherit the JVM's peak memory. So a shell is spawned; its subshell
 * says that it is ready and blocks; the shell is killed, and Bakeoff adopts the subshell.
 */
final class HeldProcess implements AutoCloseable {
  /**
   * The subshell writes one byte to say that it is ready, and reads one to be released. These bytes
   * are not part of the command's I/O.
   */
  static final int OWN_BYTES = 1;

  // Without "|| exit", the command would run if Bakeoff died before releasing it. The last ":"
  // stops the shell from running the subshell in its own process instead of forking.
  private static final String SCRIPT =
      "(echo >&4; read bakeoff_gate <&3 || exit; exec \"$@\" 3<&- 4>&-); :";

  private final Memory scratch = new Memory(128);
  private final int release;
  private final int group;
  private final int pid;

  HeldProcess(
      Spawn spawn,
      List<String> command,
      Path directory,
      Map<String, String> environment,
      OptionalLong stackKib)
      throws IOException {
    int[] held = Libc.pipe();
    int[] ready = Libc.pipe();
    release = held[1];
    try {
      spawn.copy(held[0], 3);
      spawn.copy(ready[1], 4);
      try {
        group =
            spawn.start(
                Prelude.through(
                    AddressLayout.limitInShell(stackKib) + SCRIPT, command, environment),
                directory,
                environment,
                true);
      } finally {
        Libc.close(held[0]);
        Libc.close(ready[1]);
      }
      List<Integer> subshells =
          Libc.read(ready[0], scratch, 1) == 1 ? Proc.children(group) : List.of();
      Libc.kill(group, Libc.SIGKILL);
      Libc.reap(group);
      if (subshells.size() != 1) {
        throw new OwnFault("/bin/sh could not fork; processes, memory or open files are short");
      }
      pid = subshells.get(0);
      scratch.setByte(0, (byte) '\n');
    } catch (IOException e) {
      close();
      throw e;
    } finally {
      Libc.close(ready[0]);
    }
  }

  int group() {
    return group;
  }

  int pid() {
    return pid;
  }

  /** Before the release these are the subshell's, which must not be counted as the command's. */
  ThreadTimes timesSoFar() {
    return ThreadTimes.of("/proc/" + pid);
  }

  void release() {
    Libc.write(release, scratch, 1);
  }

  /** Lets the command go, and returns the seconds until it ended or stopped. It is not reaped. */
  double runToEnd() {
    long start = System.nanoTime();
    release();
    Libc.awaitEndOrStop(pid, scratch);
    return (System.nanoTime() - start) / 1e9;
  }

  /** After {@link #runToEnd}, the signal that stopped the command; 0 if it ended. */
  int stopSignal() {
    return Libc.stopSignal(scratch);
  }

  void kill() {
    Libc.kill(-group, Libc.SIGKILL);
    Libc.kill(pid, Libc.SIGKILL);
  }

  @Override
  public void close() {
    Libc.close(release);
    scratch.close();
  }
}
