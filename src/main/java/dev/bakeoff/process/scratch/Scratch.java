package dev.bakeoff.process.scratch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.Proc;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Looks after the scratch folders in {@code $TMPDIR}. A run holds a lock on a file in each of its
 * folders. The system drops the lock however the run ends, so a later run can tell which folders
 * are abandoned, even from another container.
 */
public final class Scratch {
  static final String PREFIX = "bakeoff-";
  private static final String LOCK = ".bakeoff-lock";
  private static final int PROBE_BYTES = 1 << 16;
  private static final Map<Path, FileChannel> HELD = new HashMap<>();

  private Scratch() {}

  /** Marks a new folder as in use, and removes the abandoned ones beside it. */
  static synchronized void claim(Path folder) {
    try {
      // The file gets its name only once it is locked, or another run could take it for abandoned.
      Path draft = folder.resolve(LOCK + ".new");
      FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE);
      HELD.put(folder, channel);
      channel.lock();
      Files.move(draft, folder.resolve(LOCK));
    } catch (IOException noLocksHere) {
      // Without a lock file the folder is never treated as abandoned, so it is safe to go on.
      return;
    }
    for (String name : Proc.list(String.valueOf(folder.getParent()))) {
      // Closing any channel to a file drops this process's lock on it, so ours are not opened.
      if (name.startsWith(PREFIX) && !HELD.containsKey(folder.resolveSibling(name))) {
        removeIfAbandoned(folder.resolveSibling(name), folder);
      }
    }
  }

  private static void removeIfAbandoned(Path other, Path ours) {
    Path lock = other.resolve(LOCK);
    try {
      if (Files.isDirectory(other, NOFOLLOW_LINKS)
          && Files.isRegularFile(lock, NOFOLLOW_LINKS)
          && Files.getOwner(other, NOFOLLOW_LINKS).equals(Files.getOwner(ours))) {
        try (FileChannel channel = FileChannel.open(lock, WRITE)) {
          if (channel.tryLock() != null) {
            Folders.delete(other);
          }
        }
      }
    } catch (IOException e) {
      // Another run has removed it meanwhile, or it is not ours to remove.
    }
  }

  /** Whether this is the scratch folder of some run. */
  public static boolean isOurs(Path folder) {
    return Files.exists(folder.resolve(LOCK));
  }

  /** Forgets a folder that has been deleted, if it was a scratch folder. */
  static synchronized void release(Path folder) {
    FileChannel channel = HELD.remove(folder);
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      // Nothing was written to the lock file, so a failed close loses nothing.
    }
  }

  /**
   * Ends the run if scratch files cannot be written. Workers, hooks and services write there on
   * Bakeoff's behalf, so their failure may then be Bakeoff's own.
   */
  public static synchronized void requireRoom() {
    for (Path folder : HELD.keySet()) {
      Path probe = folder.resolve(".probe");
      try {
        Files.write(probe, new byte[PROBE_BYTES]);
      } catch (IOException e) {
        throw OwnFault.cannot("write scratch files in " + folder.getParent() + " ($TMPDIR)", e);
      } finally {
        probe.toFile().delete();
      }
    }
  }
}
