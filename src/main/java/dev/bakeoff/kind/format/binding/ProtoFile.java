package dev.bakeoff.kind.format.binding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.GeneratorNames;
import dev.bakeoff.io.Json;
import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.mapping.proto.ProtoFiles;
import dev.bakeoff.mapping.proto.ProtoFit;
import dev.bakeoff.mapping.proto.ProtoTypes;
import dev.bakeoff.mapping.proto.Protoc;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code .proto} file, read by protoc. */
final class ProtoFile implements SchemaFile {
  /**
   * For a message with extensions, protoc 3.21 overrides a method with a wildcard where
   * protobuf-java 4 has a type variable, which does not compile. The bytecode is the same with
   * either.
   */
  private static final Pattern OLD_CLEAR_EXTENSION =
      Pattern.compile("(public <Type> Builder clearExtension\\([^)?]*)\\?>");

  private final SchemaUse use;
  private final Protoc protoc;
  private final ProtoFiles files;
  private final Descriptor root;
  private final ProtoFit fit;

  ProtoFile(SchemaUse use, ByteFields bytes, Path folder) throws IOException {
    this.use = use;
    protoc = new Protoc(use.compiler(), folder);
    List<Path> given = use.importFolders().stream().map(Path::of).toList();
    Path file = Path.of(use.choice().file());
    List<Path> importFolders = Protoc.importFolders(file, given, Path.of("."));
    ProtoFiles parsed = new ProtoFiles(protoc.parse(file, importFolders));
    Descriptor chosen = choose(parsed);
    if (use.batched()) {
      Path batch = Files.writeString(Binder.batchSchema(folder, use), batchOf(chosen));
      importFolders.add(folder);
      parsed = new ProtoFiles(protoc.parse(batch, importFolders));
      chosen = requireNonNull(parsed.messages().get(BATCH));
    }
    files = parsed;
    root = chosen;
    fit = new ProtoFit(files, bytes, use.omitDefaults());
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
            .filter(message -> !ProtoFiles.WELL_KNOWN.containsKey(message.getFile().getName()))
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
    return protoc.descriptorSet();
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

  @Override
  public Object fit(@Nullable Object message) {
    if (message instanceof List && !ProtoFit.holdsList(root)) {
      throw Misfit.listOf(root.getName());
    }
    return fit.document(root, message);
  }

  @Override
  public String generator() {
    return protoc.compiler().version().replace("libprotoc", "protoc");
  }

  @Override
  public List<Path> generate(Path folder) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--descriptor_set_in=" + definition(),
                "--" + Words.of(use.code()) + "_out=" + folder));
    files.files().stream()
        .map(FileDescriptor::getName)
        .filter(name -> !ProtoFiles.WELL_KNOWN.containsKey(name))
        .forEach(arguments::add);
    CodeCache.requireGenerated(protoc.compiler().run(arguments));
    List<Path> sources = CodeCache.javaFilesIn(folder);
    for (Path source : sources) {
      String code = Files.readString(source, ISO_8859_1);
      Files.writeString(
          source, OLD_CLEAR_EXTENSION.matcher(code).replaceAll("$1Type>"), ISO_8859_1);
    }
    return sources;
  }
}
