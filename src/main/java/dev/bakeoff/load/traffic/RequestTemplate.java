package dev.bakeoff.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import dev.bakeoff.io.FileChecks;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.PercentCoding;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Makes the requests of one step. Whatever has no placeholder is made once. */
final class RequestTemplate {
  private static final int MOST_FILE_BYTES = 1 << 30;
  private static final int MOST_TEMPLATE_MEBIBYTES = 16;
  private static final String CONTENT_TYPE = "Content-Type";
  private static final String JSON = "application/json";
  private static final String FORM = "application/x-www-form-urlencoded";

  private final String method;
  private final Template path;
  private final List<Map.Entry<String, Template>> headers = new ArrayList<>();
  private final @Nullable Template body;
  private final ByteBuf fixedBody;
  private final List<Scope.Source> binds = new ArrayList<>();

  /** {@code strict} is whether the study has variables or captures, which any body may then use. */
  RequestTemplate(
      StepSpec spec, BaseUrl base, List<String> bindNames, Scope scope, boolean strict) {
    method = spec.method();
    path = path(spec.path(), base, scope);
    byte[] bytes = bytes(spec);
    boolean mayBeTemplate =
        bytes.length <= MOST_TEMPLATE_MEBIBYTES << 20
            && (spec.body().file() == null || strict || spec.guessesType());
    String text = mayBeTemplate ? new String(bytes, ISO_8859_1) : "";
    List<Map.Entry<String, String>> all =
        new ArrayList<>(BaseUrl.overridden(base.headers(), spec.headers()));
    Optional<String> given = BaseUrl.find(all, CONTENT_TYPE);
    String type = given.orElseGet(() -> likelyType(text));
    if (given.isEmpty() && spec.guessesType() && !type.isEmpty()) {
      all.add(Map.entry(CONTENT_TYPE, type));
    }
    all.forEach(
        header ->
            headers.add(
                Map.entry(
                    header.getKey(),
                    new Template(Request.asBytes(header.getValue()), Escape.HEADER, scope))));
    // curl calls any body a form, JSON too. Any binary file has some braces in it by chance.
    boolean isText = mayBeTemplate && text.indexOf(0) < 0;
    Template template =
        isText
            ? new Template(
                text,
                escapeFor(type.equals(FORM) && likelyType(text).equals(JSON) ? JSON : type),
                scope)
            : null;
    body = template != null && template.hasHoles() ? template : null;
    fixedBody = Request.reusableBody(body == null ? bytes : new byte[0]);
    for (String name : bindNames) {
      if (!scope.knows(name)) {
        throw new BadInput("nothing gives the query's :" + name + " a value; add a --var");
      }
      binds.add(scope.find(name).orElseThrow());
    }
  }

  private static Template path(@Nullable String own, BaseUrl base, Scope scope) {
    if (own != null && own.startsWith("{")) {
      if (!Template.isOnePlaceholder(Request.asBytes(own))) {
        throw new BadInput("the path " + own + " must start with /, or be one placeholder");
      }
      return new Template(Request.asBytes(own), Escape.PATH, scope);
    }
    String whole = own == null ? base.path() : base.resolve(BaseUrl.pathOf(own));
    // A placeholder's name may have been escaped with the rest of the path.
    String named =
        Pattern.compile("\\{[^{}]*%[^{}]*}")
            .matcher(whole)
            .replaceAll(match -> Matcher.quoteReplacement(unescapedName(match.group())));
    return new Template(named, Escape.URL, scope);
  }

  private static String unescapedName(String braces) {
    String decoded = new String(PercentCoding.decode(braces), ISO_8859_1);
    return Template.isOnePlaceholder(decoded) && decoded.matches("\\{\\w+\\..*") ? decoded : braces;
  }

  /** A file of JSON is text, however it was saved. Any other is sent byte for byte. */
  private static byte[] bytes(StepSpec spec) {
    Path file = spec.body().file();
    if (file == null) {
      return spec.body().text().getBytes(UTF_8);
    }
    String flag = spec.guessesType() ? "the body's file" : "the --body-file";
    FileChecks.requireReadable(flag, file);
    if (!Files.isRegularFile(file) || file.toFile().length() > MOST_FILE_BYTES) {
      throw new BadInput(
          flag
              + " "
              + file
              + (Files.isRegularFile(file)
                  ? " is over the limit of 1 GiB"
                  : " must be a regular file, since it is read again"));
    }
    if (spec.guessesType() && file.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      return InputFiles.read(
              "--request", file, MOST_TEMPLATE_MEBIBYTES, String.class, RequestTemplate::wholeText)
          .getBytes(UTF_8);
    }
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw BadInput.cannot("read " + flag + " " + file, e);
    }
  }

  private static String wholeText(TextFile text) throws IOException {
    try (Reader reader = text.open()) {
      return IOUtils.toString(reader);
    }
  }

  private static String likelyType(String body) {
    String start = body.substring(0, Math.min(body.length(), 200)).stripLeading();
    if (start.startsWith("[") || start.matches("(?s)\\{\\s*[\"}].*")) {
      return JSON;
    }
    if (start.matches("(?s)<[?\\w].*")) {
      return "application/xml";
    }
    return start.matches("(?s)[-\\w.%\\[\\]]+=.*") && !body.strip().contains("\n") ? FORM : "";
  }

  private static Escape escapeFor(String contentType) {
    String type = contentType.toLowerCase(Locale.ROOT);
    if (type.contains("json")) {
      return Escape.JSON_TEXT;
    }
    return type.startsWith(FORM) ? Escape.URL : type.contains("xml") ? Escape.XML : Escape.NONE;
  }

  Stream<Scope.Source> sources() {
    Stream<Template> templates =
        Stream.concat(
            Stream.of(path, body).filter(Objects::nonNull),
            headers.stream().map(Map.Entry::getValue));
    return Stream.concat(templates.flatMap(Template::sources), binds.stream());
  }

  String method() {
    return method;
  }

  boolean hasBody() {
    return body != null || fixedBody.isReadable();
  }

  List<Map.Entry<String, String>> headers(Scope.Values values) {
    List<Map.Entry<String, String>> filled = new ArrayList<>(headers.size() + 1);
    for (Map.Entry<String, Template> header : headers) {
      filled.add(Map.entry(header.getKey(), header.getValue().fill(values)));
    }
    return filled;
  }

  Request fill(Scope.Values values, boolean isReused) {
    List<@Nullable Object> bound = binds.isEmpty() ? List.of() : new ArrayList<>(binds.size());
    for (Scope.Source bind : binds) {
      bound.add(bind.in(values).toBind());
    }
    ByteBuf bytes =
        body == null
            ? fixedBody
            : Unpooled.unreleasableBuffer(
                Unpooled.wrappedBuffer(body.fill(values).getBytes(ISO_8859_1)));
    return new Request(method, path.fill(values), headers(values), bytes, bound, isReused);
  }
}
