package dev.bakeoff.kind.format.binding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.kind.format.codec.GeneratedClasses;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.mapping.SchemaCompiler;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.Proc;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;

/**
 * Generated code, compiled once and kept in the user's cache folder. An entry's name is a hash of
 * all that decides its content, and it appears whole or not at all.
 */
final class CodeCache {
  private CodeCache() {}

  /** The generator refused the schema, or wrote code that does not compile or load. */
  static final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unusable(String message) {
      super(message);
    }
  }

  /**
   * The folder of the classes or modules. Without a cache that can be written, it is in scratch.
   */
  static Path codeFor(SchemaFile schema, SchemaUse use, Path scratch) throws IOException {
    String key =
        Hashes.sha256(
            String.join(
                "\n",
                Hashes.sha256(schema.definition()),
                schema.root(),
                schema.generator(),
                use.code().name(),
                library(use),
                Runtime.version().toString(),
                GeneratedClasses.LINKER_SOURCE));
    Path entry = folder().resolve(key);
    if (Files.isDirectory(entry) && !Proc.list(entry.toString()).isEmpty()) {
      return entry;
    }
    Path built = Files.createDirectory(scratch.resolve("code"));
    if (use.code() == SchemaUse.Code.PYTHON) {
      schema.generate(built);
    } else {
      Path sources = Files.createDirectory(scratch.resolve("sources"));
      compile(schema.generate(sources), sources, built);
      requireLoads(schema, use, built);
    }
    keep(built, entry);
    return built;
  }

  /** The name and version of the Java library that the code runs on. */
  static String library(SchemaUse use) {
    String name =
        switch (use.language()) {
          case PROTO -> "protobuf-java";
          case THRIFT -> "libthrift";
          case AVRO -> "avro";
        };
    return name + Jvm.libraryVersion(name).map(version -> " " + version).orElse("");
  }

  private static Path folder() {
    String cache = requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
    String home = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    return (cache.startsWith("/") ? Path.of(cache) : Path.of(home, ".cache"))
        .resolve("bakeoff/generated");
  }

  private static void keep(Path built, Path entry) {
    Path draft = entry.resolveSibling("draft." + UUID.randomUUID());
    try {
      FileUtils.copyDirectory(built.toFile(), draft.toFile());
      Files.move(draft, entry, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // Another run has made the entry, or the cache is read-only. This run has its own copy.
      FileUtils.deleteQuietly(draft.toFile());
    }
  }

  private static void compile(List<Path> needed, Path sources, Path classes) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new BadInput(
          "generated code must be compiled, and this Java has no compiler; install a JDK and set"
              + " JAVA_HOME, or choose other codecs with --codecs");
    }
    List<Path> files = new ArrayList<>(needed);
    files.add(
        Files.writeString(
            sources.resolve(GeneratedClasses.LINKER + ".java"), GeneratedClasses.LINKER_SOURCE));
    List<String> options =
        List.of(
            "-nowarn",
            "-proc:none",
            "-cp",
            Jvm.classPath(),
            "-sourcepath",
            sources.toString(),
            "-d",
            classes.toString());
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    try (StandardJavaFileManager manager =
        javac.getStandardFileManager(problems, Locale.ROOT, UTF_8)) {
      if (!javac
          .getTask(
              Writer.nullWriter(),
              manager,
              problems,
              options,
              null,
              manager.getJavaFileObjectsFromPaths(files))
          .call()) {
        throw new Unusable(
            problems.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .map(problem -> problem.getMessage(Locale.ROOT).replaceAll("\\s+", " "))
                .findFirst()
                .orElse("javac failed"));
      }
    }
  }

  /** protoc's classes check the library's version when they are first used. */
  private static void requireLoads(SchemaFile schema, SchemaUse use, Path classes)
      throws IOException {
    try {
      if (use.language() != SchemaLanguage.AVRO) {
        new GeneratedClasses(classes).load(schema.root());
      }
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new Unusable(String.valueOf(e.getCause() == null ? e : e.getCause().getMessage()));
    }
  }

  /** For a run of a compiler on a schema that it has parsed before. */
  static void requireGenerated(SchemaCompiler.Output output) {
    if (!output.succeeded()) {
      throw new Unusable(String.join(" ", output.lines()));
    }
  }

  static List<Path> javaFilesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".java")).toList();
    }
  }
}
