package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.PercentCoding;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes requests that have a method, a path, headers and a body. */
final class HttpTemplate implements RequestTemplate {
  private final String name;
  private final String method;
  private final Template path;
  private final List<Map.Entry<String, Template>> headers = new ArrayList<>();
  private final @Nullable Template body;
  private final ByteBuf fixedBody;

  HttpTemplate(Draft draft, BaseUrl base, Scope scope) {
    name = draft.name();
    method = draft.method();
    path = path(draft, base, scope);
    for (Map.Entry<String, String> header : draft.headers()) {
      boolean isCopied = draft.isCopied() && !base.gives(header.getKey());
      headers.add(
          Map.entry(
              header.getKey(), new Template(header.getValue(), Escape.HEADER, scope, isCopied)));
    }
    Escape escape =
        BodyTypes.escapeFor(BaseUrl.find(draft.headers(), BodyTypes.HEADER), draft.body());
    body = Template.of(draft.body(), escape, scope, draft.isCopied()).orElse(null);
    fixedBody = Request.reusableBody(body == null ? Piece.join(draft.body()) : new byte[0]);
  }

  static HttpTemplate of(Draft draft, Destination destination, BaseUrl base, Scope scope) {
    return new HttpTemplate(
        destination.keepAlive() ? draft : draft.withoutHeader("Connection"), base, scope);
  }

  private static Template path(Draft draft, BaseUrl base, Scope scope) {
    String own = draft.path();
    if (own != null && own.startsWith("{")) {
      if (!Template.isOnePlaceholder(own)) {
        throw new BadInput(
            "the path " + Template.text(own) + " must start with /, or be one placeholder");
      }
      return new Template(own, Escape.PATH, scope, false);
    }
    String whole = own == null ? base.path() : BaseUrl.resolve(base.path(), own);
    // A placeholder's name may have been escaped with the rest of the path.
    String named =
        Pattern.compile("\\{[^{}]*%[^{}]*}")
            .matcher(whole)
            .replaceAll(match -> Matcher.quoteReplacement(unescapedName(match.group())));
    return new Template(named, Escape.URL, scope, draft.isCopied());
  }

  private static String unescapedName(String braces) {
    String decoded = new String(PercentCoding.decode(braces), ISO_8859_1);
    return Template.isOnePlaceholder(decoded) && decoded.matches("\\{\\w+\\..*") ? decoded : braces;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Stream<Scope.Source> sources() {
    Stream<Template> templates =
        Stream.concat(
            Stream.of(path, body).filter(Objects::nonNull),
            headers.stream().map(Map.Entry::getValue));
    return templates.flatMap(Template::sources);
  }

  @Override
  public boolean isIdempotent() {
    return Request.isIdempotent(method);
  }

  String path(Scope.Values values) {
    return path.fill(values);
  }

  @Override
  public boolean hasBody() {
    return body != null || fixedBody.isReadable();
  }

  List<Map.Entry<String, String>> headers(Scope.Values values) {
    List<Map.Entry<String, String>> filled = new ArrayList<>(headers.size() + 1);
    for (Map.Entry<String, Template> header : headers) {
      filled.add(Map.entry(header.getKey(), header.getValue().fill(values)));
    }
    return filled;
  }

  @Override
  public Request fill(Scope.Values values, boolean isReused) {
    ByteBuf bytes =
        body == null
            ? fixedBody
            : Unpooled.unreleasableBuffer(
                Unpooled.wrappedBuffer(body.fill(values).getBytes(ISO_8859_1)));
    return new Request(method, path.fill(values), headers(values), bytes, isReused);
  }
}
