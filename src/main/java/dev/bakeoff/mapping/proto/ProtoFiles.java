package dev.bakeoff.mapping.proto;

import static java.util.stream.Collectors.toMap;

import com.google.protobuf.AnyProto;
import com.google.protobuf.ApiProto;
import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.JavaFeaturesProto;
import com.google.protobuf.SourceContextProto;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.TypeProto;
import com.google.protobuf.WrappersProto;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages and the methods of a schema, from protoc or from a server's reflection. */
public final class ProtoFiles {
  private static final int MOST_OFFERED = 10;

  /** The files that protobuf-java's jar has, with classes for them. Debian's protoc lacks them. */
  public static final Map<String, FileDescriptor> WELL_KNOWN =
      Stream.of(
              AnyProto.getDescriptor(),
              ApiProto.getDescriptor(),
              DescriptorProtos.getDescriptor(),
              DurationProto.getDescriptor(),
              EmptyProto.getDescriptor(),
              FieldMaskProto.getDescriptor(),
              JavaFeaturesProto.getDescriptor(),
              SourceContextProto.getDescriptor(),
              StructProto.getDescriptor(),
              TimestampProto.getDescriptor(),
              TypeProto.getDescriptor(),
              WrappersProto.getDescriptor())
          .collect(toMap(FileDescriptor::getName, file -> file));

  private final List<FileDescriptor> files = new ArrayList<>();
  private final Map<String, Descriptor> messages = new LinkedHashMap<>();
  private final Map<String, RpcMethod> methods = new LinkedHashMap<>();

  /** The files may come in any order, and the well-known ones may be left out. */
  public ProtoFiles(Collection<FileDescriptorProto> set) {
    add(set);
  }

  /** Each set is linked by itself, so two of them may have different files of one name. */
  public static ProtoFiles ofSets(List<List<FileDescriptorProto>> sets) {
    ProtoFiles all = new ProtoFiles(List.of());
    sets.forEach(all::add);
    return all;
  }

  public static List<FileDescriptorProto> readSet(Path descriptorSet) throws IOException {
    return FileDescriptorSet.parseFrom(Files.readAllBytes(descriptorSet)).getFileList();
  }

  /** The names of the files that these import, and that are neither among them nor well known. */
  public static List<String> missingImports(Collection<FileDescriptorProto> set) {
    List<String> names = set.stream().map(FileDescriptorProto::getName).toList();
    return set.stream()
        .flatMap(file -> file.getDependencyList().stream())
        .filter(name -> !names.contains(name) && !WELL_KNOWN.containsKey(name))
        .distinct()
        .toList();
  }

  private void add(Collection<FileDescriptorProto> set) {
    Map<String, FileDescriptorProto> waiting = new HashMap<>();
    set.forEach(file -> waiting.putIfAbsent(file.getName(), file));
    Map<String, FileDescriptor> linked = new HashMap<>(WELL_KNOWN);
    set.forEach(file -> link(file.getName(), waiting, linked));
  }

  private FileDescriptor link(
      String name, Map<String, FileDescriptorProto> waiting, Map<String, FileDescriptor> linked) {
    FileDescriptorProto file = waiting.remove(name);
    if (file != null) {
      FileDescriptor[] imports =
          file.getDependencyList().stream()
              .map(each -> link(each, waiting, linked))
              .toArray(FileDescriptor[]::new);
      try {
        linked.put(name, index(FileDescriptor.buildFrom(file, imports)));
      } catch (Descriptors.DescriptorValidationException e) {
        throw new BadInput(name + ": " + e.getMessage());
      }
    }
    FileDescriptor found = linked.get(name);
    if (found == null) {
      throw new BadInput("the schema imports " + name + ", but does not include it");
    }
    return found;
  }

  private FileDescriptor index(FileDescriptor file) {
    files.add(file);
    file.getMessageTypes().forEach(this::index);
    for (Descriptors.ServiceDescriptor service : file.getServices()) {
      for (MethodDescriptor method : service.getMethods()) {
        RpcMethod call = RpcMethod.of(method, this);
        methods.putIfAbsent(call.name(), call);
      }
    }
    return file;
  }

  private void index(Descriptor message) {
    if (!message.getOptions().getMapEntry()) {
      messages.put(message.getFullName(), message);
      message.getNestedTypes().forEach(this::index);
    }
  }

  /** Each comes after its imports, so the file that protoc was given is last. */
  public List<FileDescriptor> files() {
    return List.copyOf(files);
  }

  /** All messages, nested ones too, by their full names. */
  public Map<String, Descriptor> messages() {
    return messages;
  }

  /** The message that an Any's URL names, if the schema has it. */
  @Nullable Descriptor packedAs(String url) {
    return messages.get(url.substring(url.lastIndexOf('/') + 1));
  }

  /** Finds {@code pkg.Service/Method} or {@code pkg.Service.Method}, or throws bad input. */
  public RpcMethod method(String written) {
    String name = RpcMethod.nameOf(written);
    RpcMethod found = methods.get(name);
    if (found != null) {
      return found;
    }
    // The commonest slip is to leave the package out.
    List<String> longer =
        methods.keySet().stream().filter(each -> each.endsWith("." + name)).toList();
    String hint =
        longer.isEmpty()
            ? Spelling.didYouMean(name, methods.keySet())
            : " Did you mean \"" + longer.get(0) + "\"?";
    throw new BadInput(
        "the schema has no method " + name + "." + (hint.isEmpty() ? choices() : hint));
  }

  /** A sentence that names the methods that take one message, after a space. */
  public String choices() {
    List<String> names =
        methods.values().stream().filter(each -> !each.takesStream()).map(RpcMethod::name).toList();
    return names.isEmpty()
        ? " It has none that Bakeoff can call."
        : " It has "
            + String.join(", ", names.stream().limit(MOST_OFFERED).toList())
            + (names.size() > MOST_OFFERED ? " and more." : ".");
  }
}
