package dev.bakeoff.kind.function;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.TextFile;
import dev.bakeoff.kind.function.tasks.FunctionTasks;
import dev.bakeoff.kind.function.tasks.FunctionTasks.Part;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What one contender's options mean: its code, and the program that runs it. */
record FunctionSettings(ContenderSpec spec) {
  private static final String SNIPPET = "snippet";
  private static final long LARGEST_INIT_FILE = 1 << 20;

  Options options() {
    return spec.options();
  }

  Language language() {
    return FunctionOptions.language(options());
  }

  boolean isJmh() {
    return options().has(FunctionOptions.JMH);
  }

  /** Whether a hook may still make the interpreter, the classes or the files that it needs. */
  boolean awaitsHooks() {
    return TrialOptions.hooks(spec).mayMakeFiles();
  }

  Map<String, String> environment() {
    Map<String, String> environment =
        new HashMap<>(language() == Language.JAVA ? Jvm.ENVIRONMENT : Map.of());
    environment.putAll(options().byName(TrialOptions.ENV));
    return environment;
  }

  /** The interpreter, or the java program. */
  String program() {
    return switch (language()) {
      case PYTHON -> options().find(FunctionOptions.PYTHON).orElse("python3");
      case NODE -> options().find(FunctionOptions.NODE).orElse("node");
      case JAVA -> Jvm.program(options().find(FunctionOptions.JAVA), spec.directory());
    };
  }

  /** What the journal calls its program. */
  String programName() {
    return language() == Language.JAVA
        ? options().find(FunctionOptions.JAVA).orElse("java")
        : program();
  }

  boolean hasProgram() {
    return Shell.find(program(), spec.directory(), environment()).isPresent();
  }

  private Path file(String name) {
    return spec.directory().resolve(name).toAbsolutePath();
  }

  /** The files and folders that the options name, by the names that they give them. */
  Map<String, Path> files() {
    Map<String, Path> files = new LinkedHashMap<>();
    Stream.concat(
            options().all(FunctionOptions.JMH).stream(),
            options().find(FunctionOptions.INIT_FILE).stream())
        .forEach(path -> files.put(path.toString(), file(path.toString())));
    for (String entry : language() == Language.JAVA ? classPathAsGiven() : List.<String>of()) {
      String name = entry.replaceFirst("\\*$", "");
      files.put(name, file(name));
    }
    return files;
  }

  private List<String> classPathAsGiven() {
    return Arrays.stream(
            options().find(FunctionOptions.CLASSPATH).orElse("").split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .toList();
  }

  /** The JMH suite, the entries of --classpath with each {@code *} spelled out, and the folder. */
  List<String> classPath() {
    List<String> entries = new ArrayList<>();
    options()
        .find(FunctionOptions.JMH)
        .ifPresent(jar -> entries.add(file(jar.toString()).toString()));
    entries.addAll(
        Jvm.classPathOf(options().find(FunctionOptions.CLASSPATH).orElse(""), spec.directory()));
    entries.add(file("").toString());
    return entries;
  }

  /** An --init-file that a hook has yet to make is left out. */
  FunctionTasks.Code code() {
    List<Part> init = new ArrayList<>();
    options()
        .find(FunctionOptions.INIT_FILE)
        .map(Path::toString)
        .filter(name -> Files.exists(file(name)))
        .ifPresent(name -> init.add(part(name, read(name))));
    options().find(FunctionOptions.INIT).ifPresent(text -> init.add(part("--init", text)));
    boolean isJava = language() == Language.JAVA;
    return new FunctionTasks.Code(
        init,
        options()
            .find(FunctionOptions.EACH)
            .filter(text -> !text.isBlank())
            .map(text -> part("--each", text))
            .orElse(null),
        part(SNIPPET, spec.subject()),
        isJava ? classPath() : List.of(),
        isJava && options().all(FunctionOptions.JVM_FLAG).contains("--enable-preview"),
        null);
  }

  /** Every compiler then counts lines as Bakeoff does. */
  private static Part part(String name, String text) {
    return new Part(name, text.lines().collect(joining("\n")));
  }

  private String read(String name) {
    try {
      TextFile text = new TextFile(file(name), null);
      if (text.exceeds(LARGEST_INIT_FILE)) {
        throw new BadInput(
            "--init-file: " + name + " is over 1 MiB; import it, or read it as data");
      }
      return text.read();
    } catch (IOException e) {
      throw BadInput.cannot("read " + name, e);
    }
  }

  /** Throws {@link BadInput} if the program or a file that the options name is not there. */
  void requireFiles() {
    if (!hasProgram()) {
      throw new BadInput(
          program()
              + " is not found, or is not executable; name it with --"
              + Words.of(language()));
    }
    files()
        .forEach(
            (name, file) -> {
              if (!Files.exists(file)) {
                throw new BadInput("there is no " + name + "; build it first, or with --setup");
              }
            });
  }

  /** One line that points at a mistake in this contender's code. */
  String describe(FunctionTasks.Mistake mistake) {
    String line =
        code().parts().stream()
            .filter(part -> part.name().equals(mistake.part()))
            .flatMap(part -> part.text().lines().skip(Math.max(0, mistake.line() - 1)))
            .findFirst()
            .orElse("");
    return mistake.part()
        + ":"
        + mistake.line()
        + ":"
        + mistake.column()
        + ": "
        + mistake.message()
        + ", in: "
        + Text.cut(line.strip(), 80);
  }
}
