package dev.bakeoff.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Proc;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * The files that travel with a Job: the study, those beside it that it names, and those that they
 * name in turn, as a script does its modules. Nothing else in the folder leaves the machine.
 */
public final class Parcel {
  static final int MOST_PACKED_BYTES = 256 << 10;

  /** More than this is refused before it is read. */
  private static final long MOST_BYTES = 16 << 20;

  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_./+-]+");
  private static final Pattern QUOTED = Pattern.compile("'([^'\n]+)'|\"([^\"\n]+)\"");
  private static final Pattern SCRIPT =
      Pattern.compile(".*\\.(sh|bash|py|js|mjs|cjs|proto|thrift|conf|ini)|[^.]*");
  private static final Pattern SECRET_FILE =
      Pattern.compile(".*\\.env|\\.env\\..*|\\.netrc|\\.pgpass|\\.npmrc|.*\\.(p12|pfx|jks)");
  private static final Pattern LITERAL_VARIABLE =
      Pattern.compile("(?m)^\\h*(?:export\\h+)?([A-Z_][A-Z0-9_]*)=[\"']?([^\\s$`\"'{]{4,})");
  private static final Set<String> SKIPPED_FOLDERS = Set.of(".git", "__pycache__");

  private final Masker masker;
  private final Path home;
  private final Path directory;
  private final Set<Path> files = new TreeSet<>();
  private final Set<String> seen = new HashSet<>();
  private long bytes;

  /** {@code more} is what the user asks to send besides. */
  public Parcel(StudySpec study, List<Path> more, Masker masker) {
    this.masker = masker;
    Path file = requireNonNull(study.file()).toAbsolutePath().normalize();
    home = requireNonNull(file.getParent());
    directory = study.directory().toAbsolutePath().normalize();
    if (!directory.startsWith(home)) {
      throw new BadInput(
          "--kubernetes: the study's directory must be inside the folder of its file");
    }
    add(file);
    for (Path path : more) {
      if (!path.toAbsolutePath().normalize().startsWith(home) || !Files.exists(path)) {
        throw new BadInput(
            "--pod-file: "
                + path
                + " must be a path from the current folder to something in "
                + home);
      }
      add(path.toAbsolutePath().normalize());
    }
    for (CaseSpec spec : study.cases()) {
      List<String> texts = new ArrayList<>(List.of(requireNonNullElse(spec.input(), "")));
      spec.sharedServices().forEach(service -> texts.addAll(service.describe().values()));
      for (ContenderSpec contender : spec.contenders()) {
        texts.add(contender.subject());
        texts.addAll(contender.header().settings().values());
      }
      texts.stream().filter(seen::add).forEach(text -> addNamedIn(text, directory, true));
    }
  }

  public List<String> names() {
    return files.stream().map(file -> home.relativize(file).toString()).toList();
  }

  /** In a script, many a word is also the name of a folder, so there only files count. */
  private void addNamedIn(String text, Path folder, boolean foldersToo) {
    String plain = text.replace("{dir}/", "");
    Set<String> words = new HashSet<>(plain.lines().toList());
    NAME.matcher(plain).results().forEach(word -> words.add(word.group()));
    QUOTED
        .matcher(plain)
        .results()
        .forEach(
            word -> words.add(requireNonNullElse(word.group(1), String.valueOf(word.group(2)))));
    words.removeIf(word -> word.isBlank() || word.length() > 255 || word.contains("\0"));
    for (String word : words) {
      // Python spells a module's path with dots.
      String module = word.replace('.', '/');
      for (String name : List.of(word, word + ".js", module + ".py", module + "/__init__.py")) {
        Path path = folder.resolve(name).normalize();
        boolean isPart =
            path.startsWith(home) && !directory.startsWith(path) && !Path.of(name).isAbsolute();
        if (isPart && (Files.isRegularFile(path) || (foldersToo && Files.isDirectory(path)))) {
          add(path);
        }
      }
    }
  }

  private void add(Path path) {
    String name = String.valueOf(path.getFileName());
    if (Files.isDirectory(path)) {
      if (!SKIPPED_FOLDERS.contains(name)) {
        Proc.list(path.toString()).stream()
            .map(path::resolve)
            .filter(each -> !(Files.isSymbolicLink(each) && Files.isDirectory(each)))
            .forEach(this::add);
      }
      return;
    }
    if (!Files.isRegularFile(path) || !files.add(path)) {
      return;
    }
    bytes += path.toFile().length();
    if (bytes > MOST_BYTES) {
      throw tooLarge();
    }
    String text = new String(content(path), UTF_8);
    if (SECRET_FILE.matcher(name).matches()
        || text.contains("PRIVATE KEY-----")
        || setsASecret(text)) {
      throw new BadInput(
          "--kubernetes: "
              + home.relativize(path)
              + " looks like a secret, which is never copied into a Job; put it in a Secret, and"
              + " name that with --pod-secret");
    }
    if (SCRIPT.matcher(name).matches() && !text.contains("\0")) {
      addNamedIn(text, requireNonNull(path.getParent()), false);
      addNamedIn(text, directory, false);
    }
  }

  private boolean setsASecret(String text) {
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
    Path largest = Collections.max(files, Comparator.comparingLong(file -> file.toFile().length()));
    return new BadInput(
        "--kubernetes: the study's files are over the limit of "
            + Amounts.format(MOST_PACKED_BYTES, "B")
            + " compressed; the largest is "
            + home.relativize(largest)
            + " ("
            + Amounts.format((double) largest.toFile().length(), "B")
            + "). Put large files in the image and name them by their absolute paths, or make them"
            + " in a setup");
  }

  /** The files as a gzipped tar archive, in Base64. */
  String packed() {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(packed), UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      if (!directory.equals(home)) {
        tar.putArchiveEntry(new TarArchiveEntry(home.relativize(directory) + "/"));
        tar.closeArchiveEntry();
      }
      for (Path file : files) {
        byte[] content = content(file);
        TarArchiveEntry entry = new TarArchiveEntry(home.relativize(file).toString());
        entry.setSize(content.length);
        entry.setMode(Files.isExecutable(file) ? 0755 : 0644);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (packed.size() > MOST_PACKED_BYTES) {
      throw tooLarge();
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }
}
