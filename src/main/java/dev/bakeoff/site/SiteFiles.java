package dev.bakeoff.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Set;
import java.util.zip.CRC32;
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

  /** Whether the file is there, and has the content of which this is the checksum. */
  default boolean holds(String path, Checksum expected) throws IOException {
    byte[] content = read(path);
    return content != null && Checksum.crcOf(content) == expected.crc;
  }

  /**
   * Tells a file from a damaged copy. A site's pages may have a gigabyte, and all are checked at
   * each publish.
   *
   * @param crc is quick to compute for a file in a folder
   * @param blob is git's name for the file, so one on a branch need not be read at all
   */
  record Checksum(long crc, String blob) {
    static Checksum of(byte[] content) {
      try {
        MessageDigest digest = MessageDigest.getInstance("SHA-1");
        digest.update(("blob " + content.length + "\0").getBytes(UTF_8));
        return new Checksum(crcOf(content), HexFormat.of().formatHex(digest.digest(content)));
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException(e);
      }
    }

    private static long crcOf(byte[] content) {
      CRC32 crc = new CRC32();
      crc.update(content);
      return crc.getValue();
    }
  }
}
