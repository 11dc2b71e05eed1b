package dev.bakeoff.mapping.proto;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Message;
import dev.bakeoff.io.Resources;
import dev.bakeoff.mapping.SchemaCompiler;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Has protoc read {@code .proto} files. A mistake in one is thrown as bad input. */
public final class Protoc {
  public static final String HOW_TO_INSTALL =
      "install protoc 3.21 or later (Debian's protobuf-compiler), no newer than Bakeoff's"
          + " protobuf-java, or name one with --protoc";

  private final SchemaCompiler compiler;
  private final Path include;
  private final Path descriptorSet;

  /** It keeps its files in the scratch folder. */
  public Protoc(String program, Path scratch) throws IOException {
    compiler = new SchemaCompiler(program, "libprotoc ", HOW_TO_INSTALL);
    descriptorSet = scratch.resolve("descriptors.pb");
    include = scratch.resolve("include");
    Files.createDirectories(include.resolve("google/protobuf"));
    for (String name : ProtoFiles.WELL_KNOWN.keySet()) {
      Files.writeString(include.resolve(name), Resources.text(Message.class, "/" + name));
    }
  }

  public SchemaCompiler compiler() {
    return compiler;
  }

  /** Where the last file that was parsed is kept, with all that it imports. */
  public Path descriptorSet() {
    return descriptorSet;
  }

  /** The given folders, the file's own unless one of them holds it, and the working folder. */
  public static List<Path> importFolders(Path file, List<Path> given, Path working) {
    List<Path> folders = new ArrayList<>(given);
    if (given.stream().noneMatch(each -> plain(file).startsWith(plain(each)))) {
      folders.add(requireNonNullElse(file.getParent(), working));
    }
    folders.add(working);
    return folders;
  }

  private static Path plain(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /** The file's imports, and then the file. */
  public List<FileDescriptorProto> parse(Path file, List<Path> importFolders) throws IOException {
    List<String> arguments = new ArrayList<>();
    importFolders.forEach(each -> arguments.add("--proto_path=" + plain(each)));
    arguments.addAll(
        List.of(
            "--proto_path=" + plain(include),
            "--include_imports",
            "--descriptor_set_out=" + descriptorSet,
            plain(file).toString()));
    SchemaCompiler.Output output = compiler.run(arguments);
    if (!output.succeeded()) {
      throw new BadInput(firstError(output.lines(), file, importFolders));
    }
    return ProtoFiles.readSet(descriptorSet);
  }

  /** The file that an import of this name reads. */
  public static Optional<Path> find(String name, List<Path> importFolders) {
    return importFolders.stream()
        .map(each -> each.resolve(name).normalize())
        .filter(Files::exists)
        .findFirst();
  }

  /** protoc names a file as imports do, so the user's own path is put back. */
  private String firstError(List<String> lines, Path file, List<Path> importFolders) {
    Pattern placed = Pattern.compile("(.+?)(:\\d+:\\d+: (?!warning).*)");
    for (String line : lines) {
      Matcher error = placed.matcher(line);
      if (error.matches()) {
        String name = error.group(1);
        return find(name, importFolders).map(Path::toString).orElse(name)
            + error.group(2)
            + (line.contains("was not found")
                ? " Give the folder that imports start from with --proto-path."
                : "")
            + (line.matches(".*(edition|[Uu]nrecognized syntax|top-level statement).*")
                ? " It was read by " + compiler.version() + "; --protoc names another."
                : "");
      }
    }
    return file + ": protoc failed: " + String.join(" ", lines);
  }
}
