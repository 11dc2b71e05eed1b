package dev.bakeoff.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A site's files as they are now, by their paths from its top. Threads may share it. */
interface SiteFiles {
  /** The names of the folders in {@code runs/}. */
  Set<String> runIds() throws IOException;

  /** Null if there is no such file. */
  byte @Nullable [] read(String path) throws IOException;

  /** Empty if there is no such file. */
  default String text(String path) throws IOException {
    byte[] bytes = read(path);
    return bytes == null ? "" : new String(bytes, UTF_8);
  }

  /** The file's {@link #digestOf}; null if there is no such file. */
  default @Nullable String digest(String path) throws IOException {
    byte[] bytes = read(path);
    return bytes == null ? null : digestOf(bytes);
  }

  /** This is the name that git gives a file, so a branch's files are checked without being read. */
  static String digestOf(byte[] bytes) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-1");
      digest.update(("blob " + bytes.length + "\0").getBytes(UTF_8));
      return HexFormat.of().formatHex(digest.digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
