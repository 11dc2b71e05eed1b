package dev.bakeoff.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/**
 * The files that travel with a Job: the study's folder, or else the study and what {@code
 * --pod-file} lists. {@link ParcelContents} says what of a folder is sent.
 */
public final class Parcel {
  private static final int MOST_PACKED_BYTES = 256 << 10;
  private static final int MOST_SHOWN_NAMES = 20;
  private static final Pattern SECRET_FILE =
      Pattern.compile(".*\\.env|\\.env\\..*|\\.netrc|\\.pgpass|\\.npmrc|.*\\.(p12|pfx|jks)");
  private static final Pattern SETTINGS_FILE =
      Pattern.compile("(?i)[^.]*|.*\\.(json|ya?ml|toml|ini|cfg|conf|properties|tfvars)");
  private static final Pattern LITERAL_VARIABLE =
      Pattern.compile("(?m)^\\h*(?:export\\h+)?([A-Z_][A-Z0-9_]*)=[\"']?([^\\s$`\"'{]{4,})");

  private final Path folder;
  private final Path directory;
  private final ParcelContents contents;
  private final byte[] archive;

  /**
   * Packs the files, and refuses them if they are too large or if one looks like a secret.
   *
   * @param listed the values of {@code --pod-file}
   * @param exports the files that this run will write
   */
  public Parcel(StudySpec study, List<Path> listed, Collection<Path> exports, Masker masker) {
    Path file = requireNonNull(study.file()).toAbsolutePath().normalize();
    folder = requireNonNull(file.getParent());
    directory = study.directory().toAbsolutePath().normalize();
    if (!directory.startsWith(folder)) {
      throw new BadInput(
          "--kubernetes: the study's directory must be inside the folder of its file");
    }
    List<Path> named = new ArrayList<>(List.of(file));
    listed.forEach(path -> named.add(insideFolder(path)));
    if (listed.isEmpty()) {
      requireFolderOfItsOwn();
      named.add(folder);
    }
    contents = new ParcelContents(folder, named, exports);
    if (contents.isTooLarge()) {
      throw tooLarge();
    }
    archive = pack();
    if (archive.length > MOST_PACKED_BYTES) {
      throw tooLarge();
    }
    contents.files().forEach(each -> requireNoSecret(each, masker));
    contents.files().stream()
        .filter(each -> !named.contains(each))
        .forEach(each -> requireNoSecretSetting(each, masker));
  }

  private Path insideFolder(Path listed) {
    Path path = listed.toAbsolutePath().normalize();
    // A link may give the study's folder another name here than it has in the study's path.
    Path top = path;
    while (top != null && !Folders.real(top).equals(Folders.real(folder))) {
      top = top.getParent();
    }
    if (top == null || !(Files.isRegularFile(path) || Files.isDirectory(path))) {
      throw new BadInput(
          "--pod-file: "
              + listed
              + " must be a path from the current folder to something in "
              + folder);
    }
    return folder.resolve(top.relativize(path));
  }

  /** A home folder holds much that has nothing to do with the study, however small it is. */
  private void requireFolderOfItsOwn() {
    Path home = Path.of(requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")));
    if (home.isAbsolute() && Folders.real(home).startsWith(Folders.real(folder))) {
      throw new BadInput(
          "--kubernetes: sending the study's folder would send your home folder; give the study a"
              + " folder of its own, or list what to send with --pod-file, if only the study"
              + " itself");
    }
  }

  /** What to tell the user of the files that go, and of those that do not. */
  public String description() {
    Set<Path> sent = new TreeSet<>(contents.files());
    sent.addAll(contents.links());
    return "These travel with the Job: "
        + shown(sent)
        + "."
        + (contents.leftOut().isEmpty()
            ? ""
            : " These stay here, unless --pod-file names them: " + shown(contents.leftOut()) + ".");
  }

  private String shown(Set<Path> paths) {
    List<String> names = paths.stream().map(this::nameOf).map(Text::printable).toList();
    return String.join(", ", Words.firstFew(names, MOST_SHOWN_NAMES));
  }

  private String nameOf(Path path) {
    return folder.relativize(path).toString();
  }

  private void requireNoSecret(Path file, Masker masker) {
    String text = new String(content(file), UTF_8);
    if (SECRET_FILE.matcher(String.valueOf(file.getFileName())).matches()
        || text.contains("PRIVATE KEY-----")
        || setsASecret(text, masker)) {
      throw new BadInput(
          "--kubernetes: "
              + nameOf(file)
              + " looks like a secret, which is never copied into a Job; put it in a Secret, and"
              + " name that with --pod-secret, or list only the other files with --pod-file");
    }
  }

  /** Credentials may lie beside a study that never uses them, so they go only if asked for. */
  private void requireNoSecretSetting(Path file, Masker masker) {
    if (SETTINGS_FILE.matcher(String.valueOf(file.getFileName())).matches()
        && !Files.isExecutable(file)
        && masker.holdsSecret("", new String(content(file), UTF_8))) {
      throw new BadInput(
          "--kubernetes: "
              + nameOf(file)
              + " seems to hold a password or a token, and whoever can read the Job could read it;"
              + " list what the pods need with --pod-file, and this file too if it may go");
    }
  }

  private static boolean setsASecret(String text, Masker masker) {
    return LITERAL_VARIABLE
        .matcher(text)
        .results()
        .anyMatch(found -> masker.mask(found.group(1), found.group(2)).equals(Masker.MASK));
  }

  private static byte[] content(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }

  private BadInput tooLarge() {
    Path largest =
        Collections.max(contents.files(), Comparator.comparingLong(file -> file.toFile().length()));
    return new BadInput(
        "--kubernetes: the study's files are over the limit of "
            + Amounts.format(MOST_PACKED_BYTES, "B")
            + " compressed; the largest"
            + (contents.isTooLarge() ? " so far is " : " is ")
            + nameOf(largest)
            + " ("
            + Amounts.format((double) largest.toFile().length(), "B")
            + "). List only what the pods need with --pod-file. Put large files in the image and"
            + " name them by their absolute paths, or make them in a setup");
  }

  /** The files as a gzipped tar archive, in Base64. */
  String packed() {
    return Base64.getEncoder().encodeToString(archive);
  }

  private byte[] pack() {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(packed), UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (Path each : innerFolders()) {
        tar.putArchiveEntry(new TarArchiveEntry(nameOf(each) + "/"));
        tar.closeArchiveEntry();
      }
      for (Path file : contents.files()) {
        byte[] content = content(file);
        TarArchiveEntry entry = new TarArchiveEntry(nameOf(file));
        entry.setSize(content.length);
        entry.setMode(Files.isExecutable(file) ? 0755 : 0644);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
      for (Path link : contents.links()) {
        tar.putArchiveEntry(entryOf(link));
        tar.closeArchiveEntry();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  /** The study's directory is among them even if it is not listed, since the study runs there. */
  private Set<Path> innerFolders() {
    Set<Path> folders = new TreeSet<>(contents.folders());
    folders.add(directory);
    folders.remove(folder);
    folders.removeAll(contents.links());
    return folders;
  }

  /** The link is made relative, since the folder has another path in a pod. */
  private TarArchiveEntry entryOf(Path link) {
    Path target = folder.resolve(Folders.real(folder).relativize(Folders.real(link)));
    TarArchiveEntry entry = new TarArchiveEntry(nameOf(link), TarConstants.LF_SYMLINK);
    entry.setLinkName("./" + requireNonNull(link.getParent()).relativize(target));
    return entry;
  }
}
