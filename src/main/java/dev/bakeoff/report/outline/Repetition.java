package dev.bakeoff.report.outline;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Sources;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Block.Paragraph;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.secret.Masker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The files that a page offers for download, and the command that repeats the run beside them. */
final class Repetition {
  private Repetition() {}

  static List<Block> of(Run run, Display.Command command) {
    if (command.words().isEmpty()) {
      return List.of();
    }
    Sources sources = run.provenance().sources();
    List<String> words = new ArrayList<>(command.words());
    String inPlace = line(words);
    List<Block> files = new ArrayList<>();
    if (sources.study() != null) {
      int studyAt = command.fileAt();
      String name = studyAt < 0 ? "" : savedAs(words.get(studyAt).replaceFirst(".*/", ""));
      // A study that came through a pipe has no name worth keeping.
      name = isYaml(name) ? name : "study.yaml";
      files.add(file("The study", name, sources.study()));
      if (studyAt >= 0) {
        words.set(studyAt, name);
      }
    }
    List<String> lines = new ArrayList<>();
    sources
        .files()
        .forEach(
            (path, text) -> {
              files.add(file("The template " + path, savedAs(path), text));
              placing(path).ifPresent(lines::add);
            });
    lines.add(line(words));
    List<Block> blocks = new ArrayList<>(List.of(new Block.Heading(3, "To repeat it")));
    if (sources.study() != null) {
      blocks.add(
          note(
              "Download the files below, and run this in their folder. Programs and data that the"
                  + " study names must be there too."));
    }
    blocks.add(new Exhibit.Copyable(String.join("\n", lines), "Copy the command"));
    if (run.bisection() == null && run.cases().stream().anyMatch(CaseRecord::extended)) {
      blocks.add(
          note(
              "The run was extended after its first results. This command asks for all its rounds"
                  + " at once."));
    }
    if (inPlace.contains(Masker.MASK)) {
      blocks.add(note("A secret in this command is masked as ***. Put it back before you run it."));
    }
    blocks.addAll(files);
    if (!inPlace.equals(line(words))) {
      blocks.add(note("Or, without downloading, in the folder where it was run:"));
      blocks.add(new Exhibit.Copyable(inPlace, "Copy"));
    }
    return blocks;
  }

  private static Block note(String text) {
    return Paragraph.of(Paragraph.Tone.QUIET, text);
  }

  private static String line(List<String> words) {
    return "bakeoff " + Shell.join(words);
  }

  private static boolean isYaml(String name) {
    return name.matches("(?i).+\\.ya?ml");
  }

  /** A name that a browser saves as it is. It would change a slash, a colon or a leading dot. */
  private static String savedAs(String path) {
    return path.replaceFirst("^[-./]+", "").replaceAll("[^\\p{L}\\p{N}._ -]", "_");
  }

  /**
   * The line that copies a downloaded template to where the study looks for it. It overwrites
   * nothing, and there is none for a place outside the study's folder.
   */
  private static Optional<String> placing(String path) {
    String inside = path.replaceFirst("^(\\./)+", "");
    if (inside.equals(savedAs(path)) || inside.startsWith("/") || inside.contains("../")) {
      return Optional.empty();
    }
    String target = "./" + inside;
    return Optional.of(
        Shell.join(List.of("test", "-e", target))
            + " || { "
            + Shell.join(List.of("mkdir", "-p", target.replaceFirst("/[^/]*$", "")))
            + " && "
            + Shell.join(List.of("cp", savedAs(path), target))
            + "; }");
  }

  private static Block file(String caption, String name, String text) {
    return new Exhibit.Download(
        caption, name, text, text.contains(Masker.MASK) ? "Secrets are masked as ***." : "");
  }
}
