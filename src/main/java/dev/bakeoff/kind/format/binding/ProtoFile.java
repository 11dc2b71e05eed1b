package dev.bakeoff.kind.format.binding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.GeneratorNames;
import com.google.protobuf.Message;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.Resources;
import dev.bakeoff.kind.format.schema.ProtoFiles;
import dev.bakeoff.kind.format.schema.Type;
import dev.bakeoff.kind.format.tree.Trees;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code .proto} file, read by protoc. */
final class ProtoFile implements SchemaFile {
  /** The files that protobuf-java's jar has, with classes for them. Debian's protoc lacks them. */
  private static final List<String> WELL_KNOWN =
      Stream.of(
              "any",
              "api",
              "descriptor",
              "duration",
              "empty",
              "field_mask",
              "java_features",
              "source_context",
              "struct",
              "timestamp",
              "type",
              "wrappers")
          .map(name -> "google/protobuf/" + name + ".proto")
          .toList();

  /**
   * For a message with extensions, protoc 3.21 overrides a method with a wildcard where
   * protobuf-java 4 has a type variable, which does not compile. The bytecode is the same with
   * either.
   */
  private static final Pattern OLD_CLEAR_EXTENSION =
      Pattern.compile("(public <Type> Builder clearExtension\\([^)?]*)\\?>");

  private final SchemaUse use;
  private final SchemaCompiler protoc;
  private final Path definition;
  private final List<Path> importFolders = new ArrayList<>();
  private final ProtoFiles files;
  private final Descriptor root;
  private final ProtoFit fit;

  ProtoFile(SchemaUse use, ByteFields bytes, Path folder) throws IOException {
    this.use = use;
    protoc = new SchemaCompiler(use);
    definition = folder.resolve("descriptors.pb");
    Path file = Path.of(use.choice().file());
    use.importFolders().forEach(each -> importFolders.add(Path.of(each)));
    if (importFolders.stream().noneMatch(each -> isIn(file, each))) {
      importFolders.add(requireNonNullElse(file.getParent(), Path.of(".")));
    }
    Path home = importFolders.stream().filter(each -> isIn(file, each)).findFirst().orElseThrow();
    importFolders.addAll(List.of(Path.of("."), unpackWellKnown(folder)));
    String name = plain(home).relativize(plain(file)).toString();
    ProtoFiles parsed = parse(name, home);
    Descriptor chosen = choose(parsed);
    if (use.batched()) {
      Path batch = Files.writeString(Binder.batchSchema(folder, use), batchOf(chosen));
      importFolders.add(folder);
      parsed = parse(batch.getFileName().toString(), folder);
      chosen = requireNonNull(parsed.messages().get(BATCH));
    }
    files = parsed;
    root = chosen;
    fit = new ProtoFit(files, bytes, use.omitDefaults());
  }

  private static Path plain(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private static boolean isIn(Path file, Path folder) {
    return plain(file).startsWith(plain(folder));
  }

  private static Path unpackWellKnown(Path folder) throws IOException {
    Path include = folder.resolve("include");
    Files.createDirectories(include.resolve("google/protobuf"));
    for (String name : WELL_KNOWN) {
      Files.writeString(include.resolve(name), Resources.text(Message.class, "/" + name));
    }
    return include;
  }

  private ProtoFiles parse(String name, Path home) throws IOException {
    List<String> arguments = new ArrayList<>();
    importFolders.forEach(each -> arguments.add("--proto_path=" + plain(each)));
    arguments.addAll(
        List.of(
            "--include_imports",
            "--descriptor_set_out=" + definition,
            plain(home).resolve(name).toString()));
    SchemaCompiler.Output output = protoc.run(arguments);
    if (!output.succeeded()) {
      throw new BadInput(firstError(output.lines()));
    }
    return new ProtoFiles(definition);
  }

  /** protoc names a file as imports do, so the user's own path is put back. */
  private String firstError(List<String> lines) {
    Pattern placed = Pattern.compile("(.+?)(:\\d+:\\d+: (?!warning).*)");
    for (String line : lines) {
      Matcher error = placed.matcher(line);
      if (error.matches()) {
        String name = error.group(1);
        String path =
            importFolders.stream()
                .map(each -> each.resolve(name).normalize())
                .filter(Files::exists)
                .map(Path::toString)
                .findFirst()
                .orElse(name);
        return path
            + error.group(2)
            + (line.contains("was not found")
                ? " Give the folder that imports start from with --proto-path."
                : "")
            + (line.matches(".*(edition|[Uu]nrecognized syntax|top-level statement).*")
                ? " It was read by " + protoc.version() + "; --protoc names another."
                : "");
      }
    }
    return use.choice().file() + ": protoc failed: " + String.join(" ", lines);
  }

  private Descriptor choose(ProtoFiles parsed) {
    FileDescriptor file = parsed.files().get(parsed.files().size() - 1);
    Set<String> unused = new LinkedHashSet<>();
    file.getMessageTypes().forEach(message -> unused.add(message.getFullName()));
    for (Descriptor message : parsed.messages().values()) {
      for (FieldDescriptor field : message.getFields()) {
        FieldDescriptor value =
            field.isMapField() ? field.getMessageType().findFieldByNumber(2) : field;
        if (value.getJavaType() == FieldDescriptor.JavaType.MESSAGE
            && !(message.getFullName() + ".")
                .startsWith(value.getMessageType().getFullName() + ".")) {
          unused.remove(value.getMessageType().getFullName());
        }
      }
    }
    List<String> all =
        parsed.messages().values().stream()
            .filter(message -> !WELL_KNOWN.contains(message.getFile().getName()))
            .map(Descriptor::getFullName)
            .toList();
    return requireNonNull(
        parsed.messages().get(use.choice().rootAmong(all, unused, use.language())));
  }

  private static String batchOf(Descriptor record) {
    return """
    syntax = "proto2";

    import %s;

    option optimize_for = %s;

    message %s {
      repeated .%s %s = 1;
    }
    """
        .formatted(
            Json.line(record.getFile().getName()),
            record.getFile().getOptions().getOptimizeFor(),
            BATCH,
            record.getFullName(),
            BATCH_FIELD);
  }

  @Override
  public Path definition() {
    return definition;
  }

  @Override
  public String root() {
    return use.code() == SchemaUse.Code.JAVA
        ? GeneratorNames.getBytecodeClassName(root)
        : root.getFullName();
  }

  @Override
  public Type.Struct type() {
    return ProtoTypes.of(root);
  }

  /** A list fits a message whose only field is repeated, which is how the format holds one. */
  @Override
  public Object fit(@Nullable Object message) {
    if (!(message instanceof List)) {
      return fit.message(root, message);
    }
    List<FieldDescriptor> fields = root.getFields();
    if (fields.size() != 1 || !fields.get(0).isRepeated() || fields.get(0).isMapField()) {
      throw Misfit.listOf(root.getName());
    }
    return Trees.list(message).isEmpty()
        ? Map.of()
        : Map.of(fields.get(0).getName(), fit.field(fields.get(0), message));
  }

  @Override
  public String generator() {
    return protoc.version().replace("libprotoc", "protoc");
  }

  @Override
  public List<Path> generate(Path folder) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--descriptor_set_in=" + definition,
                "--" + Words.of(use.code()) + "_out=" + folder));
    files.files().stream()
        .map(FileDescriptor::getName)
        .filter(name -> !WELL_KNOWN.contains(name))
        .forEach(arguments::add);
    protoc.generate(arguments);
    List<Path> sources = CodeCache.javaFilesIn(folder);
    for (Path source : sources) {
      String code = Files.readString(source, ISO_8859_1);
      Files.writeString(
          source, OLD_CLEAR_EXTENSION.matcher(code).replaceAll("$1Type>"), ISO_8859_1);
    }
    return sources;
  }
}
