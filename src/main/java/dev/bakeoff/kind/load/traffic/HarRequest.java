package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.traffic.HarEntry.Pair;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The headers and the body that a server received for one entry of a HAR file. */
final class HarRequest {
  /** These belong to the recorded connection, or are worked out again. */
  private static final Pattern NOT_REPLAYED =
      Pattern.compile(
          "(?i):.*|host|connection|keep-alive|proxy-.*|upgrade|te|expect|content-length|transfer-encoding");

  /**
   * These name a version that the recorded server had. A contender that knows it would answer 304
   * while another did all the work. Only the value * means the same to all.
   */
  private static final Pattern CONDITIONAL =
      Pattern.compile("(?i)if-(none-match|match|modified-since|unmodified-since|range)");

  private static final Pattern BOUNDARY = Pattern.compile("(?i)boundary=\"?([^\";]+)");
  private static final Pattern ENCODED = Pattern.compile("(?:[-\\w.*~+!'()]++|%\\p{XDigit}{2})*+");

  final List<Map.Entry<String, String>> headers = new ArrayList<>();
  final byte[] body;
  private final List<Pair> fields;

  /** Browsers leave the content of an uploaded file out, and some leave out any large body. */
  final boolean lacksBody;

  HarRequest(HarEntry.Sent sent) {
    List<Pair> recorded = Pair.all(sent.headers());
    HarEntry.Posted posted =
        requireNonNullElse(sent.postData(), new HarEntry.Posted(null, null, null));
    String text = requireNonNullElse(posted.text(), "");
    fields = text.isEmpty() ? Pair.all(posted.params()) : List.of();
    String type =
        values(recorded, BodyTypes.HEADER)
            .findFirst()
            .orElse(requireNonNullElse(posted.mimeType(), ""));
    boolean isMultipart = BodyTypes.isMultipart(type);
    if (fields.isEmpty()) {
      body = text.getBytes(UTF_8);
      long length =
          values(recorded, "Content-Length")
              .filter(value -> value.matches("\\d{1,18}"))
              .mapToLong(Long::parseLong)
              .findFirst()
              .orElse(0);
      lacksBody = length > body.length && (text.isEmpty() || isMultipart);
    } else if (isMultipart) {
      Matcher given = BOUNDARY.matcher(type);
      boolean hasBoundary = given.find();
      body = multipart(fields, hasBoundary ? given.group(1) : Multipart.BOUNDARY);
      type += hasBoundary ? "" : "; boundary=" + Multipart.BOUNDARY;
      lacksBody = fields.stream().anyMatch(HarRequest::lacksContent);
    } else {
      body = form(fields).getBytes(ISO_8859_1);
      lacksBody = false;
    }
    recorded.stream().filter(HarRequest::isReplayed).forEach(each -> add(each.key(), each.text()));
    Stream.of(Map.entry("Cookie", cookies(sent)), Map.entry(BodyTypes.HEADER, type))
        .filter(header -> !header.getValue().isEmpty())
        .forEach(header -> add(header.getKey(), header.getValue()));
  }

  void keepSecrets(Masker masker) {
    if (fields.isEmpty()) {
      masker.learn(new String(body, UTF_8));
    }
    fields.forEach(field -> masker.learn(field.key(), field.text()));
  }

  private static Stream<String> values(List<Pair> headers, String name) {
    return headers.stream().filter(each -> each.key().equalsIgnoreCase(name)).map(Pair::text);
  }

  /** Cookie and Content-Type are added afterwards. */
  private static boolean isReplayed(Pair header) {
    return !NOT_REPLAYED.matcher(header.key()).matches()
        && (!CONDITIONAL.matcher(header.key()).matches() || header.text().equals("*"))
        && !header.key().matches("(?i)cookie|content-type");
  }

  private void add(String name, String value) {
    if (!RequestSyntax.TOKEN.matcher(name).matches()) {
      throw new BadInput("this entry has a header without a proper name");
    }
    headers.add(Map.entry(name, Escape.HEADER.apply(Value.untyped(value))));
  }

  /** HTTP/2 gives each cookie a header of its own, and HTTP/1.1 allows only one for all. */
  private static String cookies(HarEntry.Sent sent) {
    String line = values(Pair.all(sent.headers()), "Cookie").collect(joining("; "));
    return line.isEmpty()
        ? Pair.all(sent.cookies()).stream()
            .map(cookie -> cookie.key() + "=" + cookie.text())
            .collect(joining("; "))
        : line;
  }

  private static boolean lacksContent(Pair field) {
    return field.text().equals("(binary)")
        || (field.value() == null && !requireNonNullElse(field.fileName(), "").isEmpty());
  }

  private static byte[] multipart(List<Pair> fields, String boundary) {
    List<Multipart.Part> parts =
        fields.stream()
            .map(
                field ->
                    new Multipart.Part(
                        Request.asBytes(field.key()),
                        asBytes(field.fileName()),
                        asBytes(field.contentType()),
                        new Piece(field.text().getBytes(UTF_8), false)))
            .toList();
    return Piece.join(Multipart.body(parts, boundary));
  }

  private static @Nullable String asBytes(@Nullable String text) {
    return text == null ? null : Request.asBytes(text);
  }

  /**
   * Chrome records a form's fields as they were sent, and other tools decode them. They were
   * decoded if any has a character that an encoded form cannot have.
   */
  private static String form(List<Pair> fields) {
    boolean isEncoded =
        fields.stream().allMatch(field -> ENCODED.matcher(field.key() + field.text()).matches());
    UnaryOperator<String> encoded =
        text -> isEncoded ? text : Escape.formField(Request.asBytes(text));
    return fields.stream()
        .map(field -> encoded.apply(field.key()) + "=" + encoded.apply(field.text()))
        .collect(joining("&"));
  }
}
