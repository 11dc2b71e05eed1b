package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.mapping.proto.ProtoFiles;
import dev.bakeoff.mapping.proto.RpcMethod;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One gRPC call as the user described it, with its placeholders.
 *
 * @param method with its service; empty in {@link #UNNAMED}
 * @param body the message, in JSON
 */
public record GrpcLine(String method, List<Map.Entry<String, String>> headers, HttpLine.Body body)
    implements RequestSpec.WithParts {
  /** Stands for a missing {@code --request}, until a schema can say what there is to call. */
  public static final GrpcLine UNNAMED = new GrpcLine("", List.of(), HttpLine.Body.NONE);

  public static final String MISSING = "gRPC needs --request 'pkg.Service/Method [JSON]'";

  private static final Pattern LINE =
      Pattern.compile("(?s)/?([\\w.]+[/.]\\w+)(?:\\s+|(?=[{@])|$)(.*)");

  /** Reads {@code pkg.Service/Method [JSON|@FILE]}. */
  static GrpcLine parse(String line, Path directory) {
    Matcher parts =
        RequestLine.parts(
            LINE, line, "pkg.Service/Method [JSON|@FILE], as in '9 shop.Items/Get {\"id\": 1}'");
    return new GrpcLine(
        RpcMethod.nameOf(parts.group(1)),
        List.of(),
        HttpLine.Body.parse(parts.group(2), directory));
  }

  /** The services that are called. */
  public static List<String> services(TrafficSpec spec) {
    return spec.entries()
        .map(entry -> RpcMethod.serviceOf(((GrpcLine) entry.request()).method))
        .filter(service -> !service.isEmpty())
        .distinct()
        .toList();
  }

  public static boolean isMissing(TrafficSpec spec) {
    return ((GrpcLine) spec.steps().get(0).request()).method.isEmpty();
  }

  @Override
  public List<Path> files() {
    return Stream.ofNullable(body.file()).toList();
  }

  @Override
  public GrpcLine with(List<Map.Entry<String, String>> otherHeaders, HttpLine.Body otherBody) {
    return new GrpcLine(method, otherHeaders, otherBody);
  }

  @Override
  public RequestTemplate template(Destination destination, BaseUrl base, Scope scope) {
    ProtoFiles schema = destination.schema();
    Path file = body.file();
    return new GrpcTemplate(
        method,
        schema == null ? null : methodIn(schema),
        BaseUrl.overridden(base.given(), BaseUrl.asBytes(headers)),
        file == null
            ? body.text()
            : InputFiles.text("--request", file, Piece.MOST_TEMPLATE_MEBIBYTES),
        file == null ? "the message for " + method : file.toString(),
        base,
        scope);
  }

  private RpcMethod methodIn(ProtoFiles schema) {
    if (method.isEmpty()) {
      throw new BadInput(MISSING + ", with a method of the schema." + schema.choices());
    }
    RpcMethod found = schema.method(method);
    if (found.takesStream()) {
      throw new BadInput(
          found.name()
              + " is "
              + (found.givesStream() ? "bidirectional" : "client-streaming")
              + "; only unary and server-streaming methods can be called");
    }
    return found;
  }
}
