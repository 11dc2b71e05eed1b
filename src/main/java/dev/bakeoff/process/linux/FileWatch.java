package dev.bakeoff.process.linux;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import dev.bakeoff.process.OsText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Learns from the kernel (inotify) which files are used. It cannot tell by which process. Java's
 * own watch service reports only changes.
 */
public final class FileWatch implements AutoCloseable {
  private static final int IN_ACCESS = 0x1;
  private static final int IN_OPEN = 0x20;
  private static final int IN_ISDIR = 0x40000000;
  private static final int IN_ONESHOT = 0x80000000;
  private static final int ENOSPC = 28;

  // The offsets in a struct inotify_event, which starts with the number of its watch.
  private static final int MASK = 4;
  private static final int NAME_LENGTH = 12;
  private static final int NAME = 16;

  static {
    Native.register(FileWatch.class, Libc.LIBRARY);
  }

  private final int descriptor = inotify_init1(Libc.O_NONBLOCK | Libc.O_CLOEXEC);
  private final Map<Integer, Path> watched = new HashMap<>();
  private final Memory buffer = new Memory(1 << 16);
  private boolean complete = descriptor >= 0;

  private static native int inotify_init1(int flags);

  private static native int inotify_add_watch(int descriptor, byte[] path, int mask);

  /** Reports each file directly in a folder whenever it is opened. */
  public void opensIn(Path folder) {
    add(folder, IN_OPEN);
  }

  /** Reports the next time that a folder, or anything directly in it, is opened. */
  public void nextOpenIn(Path folder) {
    add(folder, IN_OPEN | IN_ONESHOT);
  }

  /** Reports the next read of a file, and no other, so that the reader is not slowed. */
  public void nextRead(Path file) {
    add(file, IN_ACCESS | IN_ONESHOT);
  }

  private void add(Path path, int mask) {
    int watch = inotify_add_watch(descriptor, OsText.encode(path.toString()), mask);
    if (watch >= 0) {
      watched.put(watch, path);
    } else if (Native.getLastError() == ENOSPC) {
      complete = false;
    }
  }

  /** False if the system's limits have kept something from being watched. */
  public boolean isComplete() {
    return complete;
  }

  /** Whether anything was reported, be it about a folder. It then forgets what. */
  public boolean hasEvents() {
    return Libc.read(descriptor, buffer, buffer.size()) > 0;
  }

  /** The files that were used since the last call. */
  public Set<Path> drain() {
    Set<Path> files = new LinkedHashSet<>();
    long size;
    while ((size = Libc.read(descriptor, buffer, buffer.size())) > 0) {
      for (long at = 0; at < size; at += NAME + buffer.getInt(at + NAME_LENGTH)) {
        Path path = watched.get(buffer.getInt(at));
        int mask = buffer.getInt(at + MASK);
        if (path != null && (mask & (IN_OPEN | IN_ACCESS)) != 0 && (mask & IN_ISDIR) == 0) {
          boolean named = buffer.getInt(at + NAME_LENGTH) > 0;
          files.add(named ? path.resolve(buffer.getString(at + NAME, "UTF-8")) : path);
        }
      }
    }
    return files;
  }

  @Override
  public void close() {
    Libc.close(descriptor);
  }
}
