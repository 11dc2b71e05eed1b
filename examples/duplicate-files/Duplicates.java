import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints groups of equal files. Usage: Duplicates hash-all|hash-same-size|blocks FOLDER */
public final class Duplicates {
  private static final int FIRST_BLOCK = 1 << 12;
  private static final int LARGEST_BLOCK = 1 << 20;
  private static final int BYTES_HELD = 32 << 20;

  private Duplicates() {}

  public static void main(String[] arguments) throws IOException {
    List<Path> files;
    try (Stream<Path> tree = Files.walk(Path.of(arguments[1]))) {
      files = tree.filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)).toList();
    }
    Stream<List<Path>> groups =
        switch (arguments[0]) {
          case "hash-all" -> split(files, Duplicates::hash);
          case "hash-same-size" ->
              split(files, Duplicates::size).flatMap(group -> split(group, Duplicates::hash));
          case "blocks" ->
              split(files, Duplicates::size).toList().parallelStream()
                  .flatMap(Duplicates::compareBlocks);
          default -> throw new IllegalArgumentException("no such strategy: " + arguments[0]);
        };
    StringBuilder text = new StringBuilder();
    for (List<Path> group : groups.toList()) {
      group.forEach(file -> text.append(file).append('\n'));
      text.append('\n');
    }
    System.out.print(text);
  }

  /** The groups of two or more files that share a key. */
  private static Stream<List<Path>> split(List<Path> files, Function<Path, Object> key) {
    return files.stream().collect(Collectors.groupingBy(key)).values().stream()
        .filter(group -> group.size() > 1);
  }

  /**
   * Reads files of one size in step. A group splits where it differs, and a lone file is dropped.
   */
  private static Stream<List<Path>> compareBlocks(List<Path> files) {
    long size = size(files.get(0));
    List<List<Path>> groups = List.of(files);
    int length = FIRST_BLOCK;
    for (long offset = 0; offset < size && !groups.isEmpty(); ) {
      long from = offset;
      int count = (int) Math.min(length, size - offset);
      List<List<Path>> still = new ArrayList<>();
      groups.forEach(group -> split(group, file -> block(file, from, count)).forEach(still::add));
      groups = still;
      offset += count;
      int largest = groups.stream().mapToInt(List::size).max().orElse(1);
      length =
          Math.max(
              FIRST_BLOCK, Math.min(Math.min(4 * length, LARGEST_BLOCK), BYTES_HELD / largest));
    }
    return groups.stream();
  }

  /** Opened for each block, so that any number of files fits any limit on descriptors. */
  private static ByteBuffer block(Path file, long offset, int length) {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[length];
      in.seek(offset);
      in.readFully(bytes);
      return ByteBuffer.wrap(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long size(Path file) {
    return file.toFile().length();
  }

  private static ByteBuffer hash(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new DigestInputStream(in, digest).transferTo(OutputStream.nullOutputStream());
      return ByteBuffer.wrap(digest.digest());
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
