package dev.bakeoff.kind.load.traffic;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.bakeoff.io.FileChecks;
import dev.bakeoff.mapping.proto.ProtoFiles;
import dev.bakeoff.mapping.proto.Protoc;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The schema that {@code --proto} gives a contender. It is compiled again only if a file changes.
 *
 * @param files each a {@code .proto} file or a descriptor set; empty if the server is to be asked
 * @param directory the contender's own, which under {@code --git-rev} is its checkout
 */
public record ProtoSource(List<Path> files, List<Path> importRoots, String protoc, Path directory) {
  private static final Map<ProtoSource, Compiled> COMPILED = new ConcurrentHashMap<>();

  /** A schema, with the version of each file that it was made from. */
  private record Compiled(ProtoFiles schema, Map<Path, String> versions) {
    boolean isCurrent() {
      return versions.keySet().stream().allMatch(file -> version(file).equals(versions.get(file)));
    }
  }

  private static String version(Path file) {
    return file.toFile().lastModified() + " " + file.toFile().length();
  }

  /** Throws {@link BadInput} for a mistake in a file, or if protoc is needed and missing. */
  public ProtoFiles read() {
    return compiled().schema;
  }

  /** The files with all that they import, but for the well-known types. */
  public List<Path> sources() {
    return files.isEmpty() ? files : List.copyOf(compiled().versions.keySet());
  }

  private Compiled compiled() {
    return COMPILED.compute(
        this, (same, known) -> known != null && known.isCurrent() ? known : compile());
  }

  private Compiled compile() {
    Map<Path, String> versions = new LinkedHashMap<>();
    List<List<FileDescriptorProto>> sets = new ArrayList<>();
    for (Path file : files) {
      FileChecks.requireReadable("the --proto file", file);
      versions.put(file.normalize(), version(file));
      try {
        sets.add(
            file.toString().endsWith(".proto") ? parse(file, versions) : ProtoFiles.readSet(file));
      } catch (InvalidProtocolBufferException e) {
        throw new BadInput("--proto: " + file + " neither ends in .proto nor is a descriptor set");
      } catch (IOException e) {
        throw BadInput.cannot("read " + file, e);
      }
    }
    return new Compiled(ProtoFiles.ofSets(sets), versions);
  }

  /** Imports start from a root somewhere above the file, so each of those folders is offered. */
  private List<FileDescriptorProto> parse(Path file, Map<Path, String> versions)
      throws IOException {
    List<Path> folders = Protoc.importFolders(file, importRoots, directory);
    Path whole = file.toAbsolutePath().normalize();
    for (Path above = whole.getParent(); above != null; above = above.getParent()) {
      folders.add(above);
    }
    Path scratch = Folders.createTemporary();
    try {
      List<FileDescriptorProto> set = new Protoc(protoc, scratch).parse(file, folders);
      for (FileDescriptorProto each : set) {
        Protoc.find(each.getName(), folders)
            .ifPresent(found -> versions.put(found, version(found)));
      }
      return set;
    } finally {
      Folders.delete(scratch);
    }
  }
}
