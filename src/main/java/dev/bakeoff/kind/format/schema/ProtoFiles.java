package dev.bakeoff.kind.format.schema;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The messages in a descriptor set, which is what protoc makes of a file and its imports. */
public final class ProtoFiles {
  private final Map<String, FileDescriptor> files = new LinkedHashMap<>();
  private final Map<String, Descriptor> messages = new LinkedHashMap<>();

  public ProtoFiles(Path descriptorSet) throws IOException {
    for (FileDescriptorProto file :
        FileDescriptorSet.parseFrom(Files.readAllBytes(descriptorSet)).getFileList()) {
      FileDescriptor[] imports =
          file.getDependencyList().stream().map(files::get).toArray(FileDescriptor[]::new);
      try {
        FileDescriptor built = FileDescriptor.buildFrom(file, imports);
        files.put(file.getName(), built);
        built.getMessageTypes().forEach(this::add);
      } catch (Descriptors.DescriptorValidationException e) {
        throw new BadInput(file.getName() + ": " + e.getMessage());
      }
    }
  }

  private void add(Descriptor message) {
    if (!message.getOptions().getMapEntry()) {
      messages.put(message.getFullName(), message);
      message.getNestedTypes().forEach(this::add);
    }
  }

  /** Each comes after its imports, so the file that protoc was given is last. */
  public List<FileDescriptor> files() {
    return List.copyOf(files.values());
  }

  /** All messages, nested ones too, by their full names. */
  public Map<String, Descriptor> messages() {
    return messages;
  }
}
