package dev.bakeoff.kind.load.traffic;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The options of a curl command in their order, each under its long name. */
final class CurlOptions {
  /** Each is a long name, with any letter before it, and with = after it if it takes a value. */
  private static final String SHAPE_THE_REQUEST =
      """
      url= X:request= H:header= A:user-agent= e:referer= b:cookie= u:user= oauth2-bearer= r:range=
      d:data= data-ascii= data-raw= data-binary= data-urlencode= json= F:form= form-string=
      T:upload-file= url-query= G:get I:head g:globoff path-as-is compressed k:insecure http2
      http2-prior-knowledge
      """;

  /**
   * These are about what curl prints or saves, or what it does after the request, or they ask for
   * what Bakeoff does anyway.
   */
  private static final String IGNORED =
      """
      s:silent S:show-error v:verbose i:include show-headers #:progress-bar no-progress-meter
      N:no-buffer o:output= O:remote-name J:remote-header-name w:write-out= D:dump-header=
      c:cookie-jar= f:fail fail-with-body L:location max-redirs= m:max-time= connect-timeout=
      retry= retry-delay= retry-max-time= q:disable http1.1 basic
      """;

  private static final Set<String> BAKEOFFS_OWN =
      Set.of("--cacert", "--cert", "--key", "--resolve", "--unix-socket");
  private static final Map<String, Known> BY_FLAG = table();

  private final List<Given> given = new ArrayList<>();

  private record Known(String name, boolean takesValue) {}

  /** Its value has one character for each byte, and is empty for a switch. */
  record Given(String name, String value) {}

  CurlOptions(String command) {
    Deque<String> words = new ArrayDeque<>(CurlWords.of(command));
    if (!requireNonNullElse(words.poll(), "").matches("(.*/)?curl(\\.exe)?")) {
      throw new BadInput("it must start with curl");
    }
    while (!words.isEmpty()) {
      take(words.remove(), words);
    }
  }

  private static Map<String, Known> table() {
    Map<String, Known> table = new HashMap<>();
    for (String entry : (SHAPE_THE_REQUEST + IGNORED).strip().split("\\s+", -1)) {
      String name = entry.replaceAll("^.:|=$", "");
      Known known = new Known(name, entry.endsWith("="));
      table.put("--" + name, known);
      if (entry.charAt(1) == ':') {
        table.put("-" + entry.charAt(0), known);
      }
    }
    return Map.copyOf(table);
  }

  private void take(String word, Deque<String> rest) {
    if (!word.startsWith("-") || word.length() == 1) {
      given.add(new Given("url", word));
      return;
    }
    String flag = word.startsWith("--") ? word : word.substring(0, 2);
    Known known = BY_FLAG.get(flag);
    if (known == null) {
      throw unknown(flag);
    }
    if (word.length() > flag.length()) {
      rest.push((known.takesValue ? "" : "-") + word.substring(flag.length()));
    }
    if (known.takesValue && rest.isEmpty()) {
      throw new BadInput(flag + " has no value");
    }
    given.add(new Given(known.name, known.takesValue ? rest.remove() : ""));
  }

  private static BadInput unknown(String flag) {
    String name = Text.printable(Template.text(flag.split("=", 2)[0]));
    if (BAKEOFFS_OWN.contains(name)) {
      return new BadInput("give " + name + " to bakeoff load, outside the curl command");
    }
    return new BadInput(
        BY_FLAG.containsKey(name)
            ? "write a space after " + name + ", and no ="
            : "Bakeoff does not know curl's " + name + ", so it cannot send what curl would");
  }

  List<Given> all(String... names) {
    return given.stream().filter(option -> List.of(names).contains(option.name)).toList();
  }

  List<String> values(String name) {
    return all(name).stream().map(Given::value).toList();
  }

  /** Of an option that curl takes once, the last one holds. */
  Optional<String> last(String name) {
    return values(name).stream().reduce((earlier, later) -> later);
  }

  boolean has(String name) {
    return !all(name).isEmpty();
  }
}
