package dev.bakeoff.kind.load.driver.grpc;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.UnknownFieldSet;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.mapping.proto.ProtoFiles;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Asks a server for its schema, by the messages of gRPC's reflection.proto. */
public final class Reflection {
  // The fields of a ServerReflectionRequest.
  private static final int FILE_BY_NAME = 3;
  private static final int FILE_WITH_SYMBOL = 4;
  private static final int LIST_SERVICES = 7;

  // The fields of a ServerReflectionResponse. Each holds a list as its own field 1.
  private static final int FILES = 4;
  private static final int SERVICES = 6;

  private final BlockingCalls calls;
  private final List<Map.Entry<String, String>> headers;
  private final Map<String, FileDescriptorProto> files = new LinkedHashMap<>();
  private String version = "v1";

  private Reflection(BlockingCalls calls, List<Map.Entry<String, String>> headers) {
    this.calls = calls;
    this.headers = headers;
  }

  /**
   * The files of these services. If one is unknown, or none is named, it is those of all services,
   * so that a message can say what there is. Throws {@link BadInput} if the server will not tell.
   */
  public static ProtoFiles ask(
      Destination destination, List<Map.Entry<String, String>> headers, Collection<String> services)
      throws IOException {
    try (BlockingCalls calls = new BlockingCalls(destination)) {
      return new Reflection(calls, headers).filesOf(services);
    } catch (BlockingCalls.Refused e) {
      String why = String.valueOf(e.getMessage());
      String server = "the server at " + destination.target().authority();
      if (e.is("UNIMPLEMENTED")) {
        throw new BadInput(
            server + " has no reflection (" + why + "); give its schema with --proto FILE");
      }
      if (e.is("UNAUTHENTICATED") || e.is("PERMISSION_DENIED")) {
        throw new BadInput(
            server
                + " refuses reflection ("
                + why
                + "); log in with -H, or give its schema with --proto FILE");
      }
      throw new IOException("reflection failed with " + why, e);
    }
  }

  private ProtoFiles filesOf(Collection<String> services) throws IOException {
    boolean knowsAll = !services.isEmpty();
    for (String service : services) {
      knowsAll &= fetch(FILE_WITH_SYMBOL, service);
    }
    if (!knowsAll) {
      for (ByteString service : query(LIST_SERVICES, "*", SERVICES)) {
        for (ByteString name : field(service, 1)) {
          fetch(FILE_WITH_SYMBOL, name.toStringUtf8());
        }
      }
    }
    // A server need not send a file's imports with it, and they may have imports of their own.
    Set<String> asked = new HashSet<>();
    for (int known = 0; known < files.size(); ) {
      known = files.size();
      for (String name : ProtoFiles.missingImports(files.values())) {
        if (asked.add(name)) {
          fetch(FILE_BY_NAME, name);
        }
      }
    }
    // Go's servers often lack a file that only defines options, which no message needs.
    for (String name : ProtoFiles.missingImports(files.values())) {
      files.put(name, FileDescriptorProto.newBuilder().setName(name).build());
    }
    return new ProtoFiles(files.values());
  }

  /** Returns whether the server had any file for this question. */
  private boolean fetch(int question, String name) throws IOException {
    List<ByteString> found = query(question, name, FILES);
    for (ByteString bytes : found) {
      FileDescriptorProto file = FileDescriptorProto.parseFrom(bytes);
      files.putIfAbsent(file.getName(), file);
    }
    return !found.isEmpty();
  }

  /** Empty if the server answers with an error_response, such as for a name that it lacks. */
  private List<ByteString> query(int question, String text, int answer) throws IOException {
    byte[] message =
        UnknownFieldSet.newBuilder()
            .addField(
                question,
                UnknownFieldSet.Field.newBuilder()
                    .addLengthDelimited(ByteString.copyFromUtf8(text))
                    .build())
            .build()
            .toByteArray();
    String path = "/grpc.reflection." + version + ".ServerReflection/ServerReflectionInfo";
    try {
      ByteString response =
          calls.call(
              new Request(
                  "POST", path, headers, Request.reusableBody(Messages.framed(message)), false));
      List<ByteString> answers = field(response, answer);
      return answers.isEmpty() ? answers : field(answers.get(0), 1);
    } catch (BlockingCalls.Refused e) {
      if (!version.equals("v1")) {
        throw e;
      }
      version = "v1alpha";
      try {
        return query(question, text, answer);
      } catch (BlockingCalls.Refused older) {
        // That the older version is missing says less than why the newer one refused.
        throw older.is("UNIMPLEMENTED") ? e : older;
      }
    }
  }

  private static List<ByteString> field(ByteString message, int number) throws IOException {
    return UnknownFieldSet.parseFrom(message).getField(number).getLengthDelimitedList();
  }
}
