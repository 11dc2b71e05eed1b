package dev.bakeoff.kind.format.binding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.SchemaCompiler;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code .thrift} file, read by Thrift's compiler. */
final class ThriftFile implements SchemaFile {
  private static final Pattern COMPLAINT =
      Pattern.compile("\\[(ERROR|FAILURE|WARNING):(.+?):(\\d+)] *(.*)");

  private final SchemaUse use;
  private final SchemaCompiler thrift;
  private final Path original;
  private final Path output;
  private final Path file;
  private final ThriftModel model;
  private final ThriftModel.Struct root;
  private final ThriftFit fit;

  ThriftFile(SchemaUse use, ByteFields bytes, Path folder) throws IOException {
    this.use = use;
    thrift = new SchemaCompiler(use.compiler(), "Thrift version ", use.language().howToInstall());
    original = Path.of(use.choice().file());
    output = Files.createDirectory(folder.resolve("parsed"));
    ThriftModel parsed = parse(original);
    String chosen =
        use.choice().rootAmong(parsed.structNames(), parsed.unusedStructNames(), use.language());
    if (use.batched()) {
      String text =
          "%s\n\nstruct %s {\n  1: required list<%s> %s\n}\n"
              .formatted(Files.readString(original, ISO_8859_1), BATCH, chosen, BATCH_FIELD);
      file = Files.writeString(Binder.batchSchema(folder, use), text, ISO_8859_1);
      model = parse(file);
      root = model.struct(BATCH);
    } else {
      file = original;
      model = parsed;
      root = model.struct(chosen);
    }
    fit = new ThriftFit(model, use, bytes);
  }

  private List<String> arguments(String generator, Path into, Path schema) {
    String home = String.valueOf(original.toAbsolutePath().getParent());
    return List.of(
        "-r",
        "-I",
        home,
        "-I",
        ".",
        "--gen",
        generator,
        "-out",
        into.toString(),
        schema.toAbsolutePath().toString());
  }

  /** The compiler's JSON would not do, since it calls an enum an i32. */
  private ThriftModel parse(Path schema) throws IOException {
    SchemaCompiler.Output result = thrift.run(arguments("xml:merge,no_namespaces", output, schema));
    for (int i = 0; i < result.lines().size(); i++) {
      Matcher complaint = COMPLAINT.matcher(result.lines().get(i));
      // A missing include is only a warning to the compiler.
      if (complaint.matches()
          && (!complaint.group(1).equals("WARNING")
              || complaint.group(4).startsWith("Could not find include"))) {
        boolean goesOn =
            i + 1 < result.lines().size() && !result.lines().get(i + 1).startsWith("[");
        throw new BadInput(
            shown(complaint.group(2))
                + ":"
                + complaint.group(3)
                + ": "
                + (goesOn ? result.lines().get(i + 1) + " " : "")
                + complaint.group(4));
      }
    }
    if (!result.succeeded()) {
      throw new BadInput(original + ": thrift failed: " + String.join(" ", result.lines()));
    }
    return new ThriftModel(definitionOf(schema), original);
  }

  private String shown(String path) throws IOException {
    Path named = Path.of(path);
    return Files.exists(named) && !Files.isSameFile(named, original) ? path : original.toString();
  }

  private Path definitionOf(Path schema) {
    return output.resolve(schema.getFileName().toString().replaceFirst("\\.[^.]*$", "") + ".xml");
  }

  @Override
  public Path definition() {
    return definitionOf(file);
  }

  @Override
  public String root() {
    return model.className(root.name(), use.code());
  }

  @Override
  public Type.Struct type() {
    return new ThriftTypes(model, use).struct(root);
  }

  /** A list fits a struct whose only field is one. */
  @Override
  public Object fit(@Nullable Object message) {

    if (!(message instanceof List)) {
      return fit.struct(root, message);
    }
    if (root.fields().size() != 1
        || !(root.fields().get(0).shape() instanceof ThriftModel.Items items)) {
      throw Misfit.listOf(root.name());
    }
    return Map.of(root.fields().get(0).name(), fit.value(items, message));
  }

  @Override
  public Optional<Caveat> caveat() {
    return fit.zeroed()
        .map(
            field ->
                CaveatCode.FILLED_FIELDS.general(
                    "Where the data lacks "
                        + field
                        + ", Thrift's Java writes a zero and its Python nothing. Make such fields"
                        + " optional to leave them out in both."));
  }

  @Override
  public String generator() {
    return thrift.version().replace("Thrift version", "thrift");
  }

  /** Services are left out of the Java, since theirs suits only one version of the library. */
  @Override
  public List<Path> generate(Path folder) {
    boolean java = use.code() == SchemaUse.Code.JAVA;
    CodeCache.requireGenerated(
        thrift.run(arguments(java ? "java:generated_annotations=suppress" : "py", folder, file)));
    return List.of(folder.resolve(root().replace('.', '/') + ".java"));
  }
}
