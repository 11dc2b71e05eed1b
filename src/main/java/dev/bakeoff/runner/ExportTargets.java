package dev.bakeoff.runner;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.plan.Options;
import dev.bakeoff.report.export.CollapsedStacks;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.text.BadInput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The exports that were asked for, and the file that each goes to.
 *
 * @param stacks the folder of {@code --export-stacks}, if there is one
 */
public record ExportTargets(Map<Export, Path> files, @Nullable Path stacks) {
  public static final Path NOWHERE = Path.of("/dev/null");
  private static final Path STANDARD_OUTPUT = Path.of("-");

  public static ExportTargets of(Options options) {
    Map<Export, Path> files = new LinkedHashMap<>();
    for (int i = 0; i < Export.ALL.size(); i++) {
      Export export = Export.ALL.get(i);
      options.find(ReportOptions.EXPORTS.get(i)).ifPresent(file -> files.put(export, file));
    }
    return new ExportTargets(
        files, options.find(ReportOptions.STACKS).filter(dir -> !dir.equals(NOWHERE)).orElse(null));
  }

  /** The files, and those of stacks that are in their folder by now. */
  public List<Path> allFiles() {
    List<Path> all = new ArrayList<>(files.values());
    File[] written = stacks == null ? null : stacks.toFile().listFiles();
    Stream.ofNullable(written)
        .flatMap(Stream::of)
        .filter(file -> file.getName().endsWith(CollapsedStacks.SUFFIX))
        .forEach(file -> all.add(file.toPath()));
    return all;
  }

  public static boolean isStandardOutput(Path file) {
    return file.equals(STANDARD_OUTPUT);
  }

  /** If so, nothing else may be printed there. */
  public boolean takeStandardOutput() {
    return files.containsValue(STANDARD_OUTPUT);
  }

  /** Refuses now whatever could not be written later. */
  public void requireWritable() {
    Map<Path, Export> taken = new HashMap<>();
    files.forEach(
        (export, file) -> {
          Export rival =
              file.equals(NOWHERE) ? null : taken.put(file.toAbsolutePath().normalize(), export);
          if (rival != null) {
            throw new BadInput(
                rival.flag()
                    + " and "
                    + export.flag()
                    + " cannot both write to "
                    + (isStandardOutput(file) ? "standard output" : file));
          }
          if (!isStandardOutput(file)) {
            FileChecks.requireWritable(export.flag(), file);
          }
        });
    if (stacks != null) {
      if (isStandardOutput(stacks) || taken.containsKey(stacks.toAbsolutePath().normalize())) {
        throw new BadInput("--export-stacks writes several files; give it a folder, not " + stacks);
      }
      FileChecks.requireWritableFolder("--export-stacks", stacks);
    }
  }

  /** Refuses an export that would overwrite this journal or input. */
  public void protect(Path precious) {
    files.forEach(
        (export, file) -> {
          if (isSameFile(file, precious)) {
            throw new BadInput(export.flag() + " would overwrite " + precious);
          }
        });
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one.toAbsolutePath().normalize(), other.toAbsolutePath().normalize());
    } catch (IOException oneIsMissing) {
      return false;
    }
  }
}
