package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A curl command, as browsers, Postman and manuals write it. It is parsed and never run. Whatever
 * cannot be sent as curl would send it is refused with a {@link BadInput}.
 */
public final class Curl implements RequestSpec {
  private static final String[] DATA = {
    "data", "data-ascii", "data-raw", "data-binary", "data-urlencode", "json"
  };

  private final CurlOptions options;
  private final CurlFiles files;
  private final CurlUrl url;
  private final CurlHeaders headers;
  private final CurlData data;
  private final CurlData query;
  private final CurlForm form;
  private final @Nullable Supplier<byte[]> upload;

  private Curl(String command, Path directory) {
    options = new CurlOptions(command);
    files = new CurlFiles(directory);
    url = new CurlUrl(options);
    headers = new CurlHeaders(options, url, files);
    data = new CurlData(options.all(DATA), files);
    query = new CurlData(options.all("url-query"), files);
    form = new CurlForm(options.all("form", "form-string"), files);
    upload = options.last("upload-file").map(files::add).orElse(null);
    long methods =
        Stream.of(postsData(), form.isPresent(), options.has("head")).filter(is -> is).count()
            + options.values("upload-file").size();
    if (methods > 1) {
      throw new BadInput("one request can have only one of -d, -F, -T and -I");
    }
    if (query.isPresent() && data.isPresent() && !postsData()) {
      throw new BadInput("curl drops --url-query beside -G with data; use one of them");
    }
  }

  /** It reads no file. */
  public static Curl parse(String command, Path directory) {
    return explained(() -> new Curl(command, directory));
  }

  private static <T> T explained(Supplier<T> work) {
    try {
      return work.get();
    } catch (BadInput e) {
      throw new BadInput("--curl: " + e.getMessage());
    }
  }

  /** Its URL without the path, and without any user. */
  public String origin() {
    return url.origin();
  }

  public boolean isInsecure() {
    return options.has("insecure");
  }

  /** Without TLS, curl's --http2 only offers it, and servers seldom take that up. */
  public boolean speaksHttp2() {
    return options.has("http2-prior-knowledge")
        || (options.has("http2") && origin().startsWith("https:"));
  }

  @Override
  public List<Path> files() {
    return files.all();
  }

  @Override
  public RequestTemplate template(Destination destination, BaseUrl base, Scope scope) {
    return HttpTemplate.of(draft(base, scope), destination, base, scope);
  }

  Draft draft(BaseUrl base, Scope scope) {
    return explained(
        () -> {
          options.all(DATA).forEach(each -> scope.masker().learn(Template.text(each.value())));
          form.keepSecrets(scope.masker());
          String path = url.path(CurlFiles.withoutFolders(options.last("upload-file").orElse("")));
          CurlData inQuery = data.isPresent() && !postsData() ? data : query;
          String more = new Piece(Piece.join(inQuery.read(scope)), true).text();
          String target = url.target(path, more, scope);
          List<Map.Entry<String, String>> own = headers.read(type(), scope);
          RecordedValues.hide(target, own, scope.masker());
          return new Draft(
              method() + " " + Template.text(path),
              method(),
              target,
              base.withHost(withBoundary(BaseUrl.overridden(own, base.given()))),
              body(scope),
              true);
        });
  }

  private boolean postsData() {
    return data.isPresent() && !options.has("get");
  }

  /** curl keeps the letter case of a method. */
  private String method() {
    String usual =
        postsData() || form.isPresent()
            ? "POST"
            : upload != null ? "PUT" : options.has("head") ? "HEAD" : "GET";
    String method = options.last("request").orElse(usual);
    if (!RequestSyntax.TOKEN.matcher(method).matches()) {
      throw new BadInput("-X needs a method, such as PUT");
    }
    return method;
  }

  /** The Content-Type that curl sends unless it is given one, or an empty text. */
  private String type() {
    if (options.has("json")) {
      return BodyTypes.JSON;
    }
    return form.isPresent() ? BodyTypes.MULTIPART : postsData() ? BodyTypes.FORM : "";
  }

  private List<Map.Entry<String, String>> withBoundary(List<Map.Entry<String, String>> all) {
    if (!form.isPresent()) {
      return all;
    }
    String type =
        BaseUrl.find(all, BodyTypes.HEADER)
            .filter(BodyTypes::isMultipart)
            .orElseThrow(
                () ->
                    new BadInput("-F sends multipart/form-data; leave out the other Content-Type"));
    return BaseUrl.overridden(
        all, List.of(Map.entry(BodyTypes.HEADER, type + "; boundary=" + Multipart.BOUNDARY)));
  }

  private List<Piece> body(Scope scope) {
    if (upload != null) {
      return List.of(new Piece(upload.get(), false));
    }
    return form.isPresent() ? form.read() : postsData() ? data.read(scope) : List.of();
  }
}
