package dev.bakeoff.report.outline;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Block.Paragraph;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.secret.Masker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The files that a page offers for download, and the command that repeats the run beside them. */
final class Repetition {
  private Repetition() {}

  static List<Block> of(Run run) {
    if (run.provenance().commandLine().isEmpty()) {
      // Code started this run, so no command repeats it.
      return List.of();
    }
    Sources sources = run.provenance().sources();
    List<String> words = repeatable(run);
    String inPlace = line(words);
    List<Block> files = new ArrayList<>();
    int studyAt = sources.study() == null ? -1 : studyAt(words);
    if (sources.study() != null) {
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
    if (isExtended(run)) {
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

  private static boolean isExtended(Run run) {
    return run.cases().stream().anyMatch(CaseRecord::extended);
  }

  /**
   * The command line without the journal, which may not be written twice, exports into folders that
   * the reader may lack, and the style, which may hide the report. An extended run asks for all its
   * rounds at once.
   */
  private static List<String> repeatable(Run run) {
    List<String> typed = run.provenance().commandLine();
    int end = typed.contains("--") ? typed.indexOf("--") : typed.size();
    List<String> dropped = new ArrayList<>(List.of("--out", "--style"));
    boolean extended = isExtended(run);
    if (extended) {
      dropped.addAll(List.of("-r", "--runs", "--min-runs", "--max-runs", "--budget"));
      if (run.study().kind().equals(StudyHeader.COMMANDS)) {
        dropped.addAll(List.of("-m", "-M"));
      }
    }
    List<String> words = new ArrayList<>();
    for (int at = 0; at < end; at++) {
      String word = typed.get(at);
      // A value may be joined to its flag, as in --runs=5 and -r5.
      String flag = word.replaceFirst("(?s)^(--[^=]+|-[^-]).*", "$1");
      int last = flag.equals(word) ? Math.min(at + 1, end - 1) : at;
      if (dropped.contains(flag) || (isExport(flag) && typed.get(last).contains("/"))) {
        at = last;
      } else if (!flag.equals("--resume")) {
        words.add(word);
      }
    }
    if (extended) {
      words.addAll(List.of("-r", Integer.toString(mostRounds(run))));
    }
    words.addAll(typed.subList(end, typed.size()));
    return words;
  }

  private static boolean isExport(String flag) {
    return Export.ALL.stream().anyMatch(export -> export.flag().equals(flag));
  }

  private static int mostRounds(Run run) {
    return run.cases().stream()
        .flatMap(record -> record.trials().stream())
        .mapToInt(Trial::round)
        .max()
        .orElse(1);
  }

  /** The place of the study file among the words after {@code study}, or -1. */
  private static int studyAt(List<String> words) {
    return IntStream.range(1, words.size())
        .filter(i -> !words.get(i).startsWith("-") && (i == 1 || isYaml(words.get(i))))
        .findFirst()
        .orElse(-1);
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
