package dev.bakeoff.process.linux;

import com.sun.jna.Memory;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.Prelude;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code posix_spawn}. The child gets default signal handlers, no blocked signals, and
 * only the descriptors that are set up here.
 */
final class Spawn implements AutoCloseable {
  private static final short NEW_GROUP = 2;
  private static final short RESET_SIGNALS = 4 | 8;
  private static final int STRUCT_BYTES = 512;

  // glibc has these two only since 2.29 and 2.34.
  private static final com.sun.jna.@Nullable Function CHANGE_DIRECTORY =
      find("posix_spawn_file_actions_addchdir_np");
  private static final com.sun.jna.@Nullable Function CLOSE_FROM =
      find("posix_spawn_file_actions_addclosefrom_np");

  private final Memory actions = new Memory(STRUCT_BYTES);
  private int firstUnused = 3;

  Spawn() {
    Libc.posix_spawn_file_actions_init(actions);
  }

  private static com.sun.jna.@Nullable Function find(String name) {
    try {
      return Libc.LIBRARY.getFunction(name);
    } catch (UnsatisfiedLinkError olderLibrary) {
      return null;
    }
  }

  void open(int fd, Path file, int flags) {
    Libc.posix_spawn_file_actions_addopen(
        actions, fd, OsText.encode(file.toAbsolutePath().toString()), flags, 0666);
  }

  void copy(int ours, int theirs) {
    Libc.posix_spawn_file_actions_adddup2(actions, ours, theirs);
    firstUnused = Math.max(firstUnused, theirs + 1);
  }

  int start(List<String> command, Path directory, Map<String, String> environment, boolean newGroup)
      throws IOException {
    String folder = directory.toAbsolutePath().toString();
    if (CHANGE_DIRECTORY == null) {
      String script = "cd " + Shell.join(List.of(folder)) + " && exec \"$@\"";
      return start(Prelude.through(script, command, environment), environment, newGroup);
    }
    CHANGE_DIRECTORY.invokeInt(new Object[] {actions, OsText.encode(folder)});
    return start(command, environment, newGroup);
  }

  private int start(List<String> command, Map<String, String> environment, boolean newGroup)
      throws IOException {
    closeTheRest();
    try (Memory attributes = new Memory(STRUCT_BYTES);
        Memory signals = new Memory(STRUCT_BYTES);
        Memory arguments = Libc.strings(command);
        Memory variables = Libc.environment(environment)) {
      Libc.posix_spawnattr_init(attributes);
      Libc.posix_spawnattr_setflags(
          attributes, (short) (RESET_SIGNALS | (newGroup ? NEW_GROUP : 0)));
      signals.clear();
      Libc.posix_spawnattr_setsigmask(attributes, signals);
      Libc.sigfillset(signals);
      Libc.posix_spawnattr_setsigdefault(attributes, signals);
      int[] pid = new int[1];
      int error =
          Libc.posix_spawn(
              pid, OsText.encode(command.get(0)), actions, attributes, arguments, variables);
      if (error != 0) {
        String cause = Libc.strerror(error);
        throw OwnFault.isShortage(error) ? new OwnFault(cause) : new IOException(cause);
      }
      return pid[0];
    }
  }

  private void closeTheRest() {
    if (CLOSE_FROM != null) {
      CLOSE_FROM.invokeInt(new Object[] {actions, firstUnused});
      return;
    }
    for (String name : Proc.list("/proc/self/fd")) {
      if (Integer.parseInt(name) >= firstUnused) {
        Libc.posix_spawn_file_actions_addclose(actions, Integer.parseInt(name));
      }
    }
  }

  @Override
  public void close() {
    Libc.posix_spawn_file_actions_destroy(actions);
    actions.close();
  }
}
