package dev.bakeoff.kind.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The folder that {@code --emit} names. The user did not choose the names of the files, so a file
 * is replaced only if an earlier run wrote it and nobody has changed it since.
 */
final class EmitFolder {
  /** It has a line for each file that was ever emitted here: a hash of its name and content. */
  private static final String RECEIPTS = ".bakeoff-emitted";

  private final Path folder;

  EmitFolder(Path folder) {
    this.folder = folder;
  }

  /** Takes over all the files under {@code drafts}, or refuses before it has written any. */
  void receive(Path drafts) {
    try (Stream<Path> walk = Files.walk(drafts)) {
      List<Path> changed = new ArrayList<>();
      for (Path draft : walk.filter(Files::isRegularFile).sorted().toList()) {
        Path target = folder.resolve(drafts.relativize(draft));
        if (!Files.isRegularFile(target) || Files.mismatch(draft, target) >= 0) {
          changed.add(drafts.relativize(draft));
        }
      }
      requireReplaceable(changed);
      Files.createDirectories(folder);
      for (Path name : changed) {
        // The receipt comes first, so that an interrupted run leaves no file without one.
        Files.writeString(
            folder.resolve(RECEIPTS),
            receipt(drafts, name) + "\n",
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
        Path target = folder.resolve(name);
        Files.createDirectories(target.getParent());
        Files.copy(drafts.resolve(name), target, StandardCopyOption.REPLACE_EXISTING);
      }
    } catch (IOException e) {
      throw BadInput.cannot("write into the --emit folder " + folder, e);
    }
  }

  private void requireReplaceable(List<Path> names) throws IOException {
    Path file = folder.resolve(RECEIPTS);
    Set<String> receipts =
        new HashSet<>(Files.exists(file) ? Files.readAllLines(file, ISO_8859_1) : List.of());
    List<String> others =
        names.stream()
            .filter(name -> Files.exists(folder.resolve(name), NOFOLLOW_LINKS))
            .filter(
                name ->
                    !Files.isRegularFile(folder.resolve(name), NOFOLLOW_LINKS)
                        || !receipts.contains(receipt(folder, name)))
            .map(Path::toString)
            .toList();
    if (!others.isEmpty()) {
      throw new BadInput(
          "--emit would overwrite "
              + String.join(", ", Words.firstFew(others, 5))
              + " in "
              + folder
              + ", which Bakeoff did not write or which changed since; name another folder, or"
              + " move what is in the way");
    }
  }

  private static String receipt(Path parent, Path name) {
    return Hashes.sha256(name + "\n" + Hashes.sha256(parent.resolve(name)));
  }
}
