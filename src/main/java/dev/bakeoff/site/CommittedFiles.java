package dev.bakeoff.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.bakeoff.process.Git;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A site's files in a commit. One git process reads them all, since there may be thousands. */
final class CommittedFiles implements SiteFiles, AutoCloseable {
  private static final int SHA_1_DIGITS = 40;

  private final Map<String, String> blobs = new HashMap<>();
  private final Process reader;

  /** {@code commit} is empty if the branch has none yet. */
  CommittedFiles(Git git, String commit, String prefix) throws IOException {
    if (!commit.isEmpty()) {
      for (String entry : git.list("ls-tree", "-r", "-z", "--full-tree", commit)) {
        // An entry is "MODE TYPE ID", a tab and the path.
        String[] fields = entry.split("[ \t]", 4);
        if (fields[1].equals("blob") && fields[3].startsWith(prefix)) {
          blobs.put(fields[3].substring(prefix.length()), fields[2]);
        }
      }
    }
    reader =
        git.command("cat-file", "--batch=%(objectsize)")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  @Override
  public Set<String> runIds() {
    return blobs.keySet().stream()
        .map(path -> path.split("/", -1))
        .filter(parts -> parts.length == 3 && parts[0].equals("runs"))
        .map(parts -> parts[1])
        .collect(toSet());
  }

  @Override
  public synchronized byte @Nullable [] read(String path) throws IOException {
    String blob = blobs.get(path);
    if (blob == null) {
      return null;
    }
    reader.getOutputStream().write((blob + "\n").getBytes(UTF_8));
    reader.getOutputStream().flush();
    // The answer is the size, a line break, the content and another line break.
    int size = 0;
    int next = reader.getInputStream().read();
    for (; Character.isDigit(next); next = reader.getInputStream().read()) {
      size = size * 10 + Character.digit(next, 10);
    }
    byte[] content = next == '\n' ? reader.getInputStream().readNBytes(size) : null;
    if (content == null || reader.getInputStream().read() != '\n') {
      throw new IOException("git cannot read the site's " + path);
    }
    return content;
  }

  @Override
  public boolean holds(String path, Checksum expected) throws IOException {
    String blob = blobs.getOrDefault(path, "");
    return blob.length() == SHA_1_DIGITS
        ? blob.equals(expected.blob())
        : SiteFiles.super.holds(path, expected);
  }

  @Override
  public void close() {
    reader.destroy();
  }
}
