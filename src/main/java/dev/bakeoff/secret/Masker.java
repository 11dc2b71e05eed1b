package dev.bakeoff.secret;

import java.io.File;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Takes out of a text what must not be published. Each study has its own, which learns more as the
 * study runs. A new one knows secrets only by their names and shapes. It is safe to use from any
 * thread.
 *
 * <p>A <em>secret</em> is known by its name or shape, and is masked wherever it stands. A value
 * that is only <em>hidden</em>, since the {@link AllowList} does not let it through, is masked
 * beside its name, so that a hidden {@code MODE=fast} leaves the word "fast" alone.
 */
public final class Masker {
  public static final String MASK = "***";

  /** The tokens that their issuers mark, and the paths of webhooks. */
  private static final Pattern ISSUED =
      Pattern.compile(
          "(?<![\\w-])(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sr]k_(?:live|test)_)[\\w-]{8,}+"
              + "|(?<![\\w-])(?:sk-|hf_|npm_|AIza|AKIA|eyJ)(?=[\\w-]*[A-Z\\d])[\\w.-]{16,}+"
              + "|(?<=hooks\\.slack\\.com/services/|/api/webhooks/)[\\w/-]++");

  /** A UUID, or a long mix of letters and digits. */
  private static final Pattern GENERATED =
      Pattern.compile(
          "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-"
              + "|(?<!\\p{Alnum})(?=\\p{Alpha}*+\\d++\\p{Alpha})\\p{Alnum}{16}");

  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,10}(?:\\.\\d{1,9})?(?:[kKmMgG]i?B?|m?s|%)?");
  private static final Pattern URL_USER = Pattern.compile("://([\\w.~%+=-]++)(?::[^\\s/@]*+)?@");
  private static final Pattern AFTER_NAME = Pattern.compile("\\\\?['\"]?(?:=|: *)\\\\?['\"]?");

  private final SecretNames names = new SecretNames();
  private final KnownValues secrets = new KnownValues();

  /** Hidden and inherited values that cannot be taken for ordinary words. */
  private final KnownValues distinctive = new KnownValues();

  private final Map<String, Set<String>> hiddenByName = new ConcurrentHashMap<>();
  private final Set<Map.Entry<String, String>> shown = ConcurrentHashMap.newKeySet();
  private final Map<String, String> inheritedNames = new ConcurrentHashMap<>();
  private final Map<String, String> standIns = new ConcurrentHashMap<>();
  private final Map<Map.Entry<String, String>, Integer> copyNumbers = new ConcurrentHashMap<>();

  /** Has a text replaced wherever it is a whole value, as the digest of a hidden value must be. */
  public void addStandIn(String plain, String published) {
    standIns.put(plain, published);
  }

  /** Treats this name as secret from now on. */
  public void addName(String name) {
    names.add(name);
  }

  public boolean knowsValues() {
    return !secrets.isEmpty();
  }

  /** Learns a value that is secret whatever it is called. */
  public void addValue(String value) {
    secrets.add(value);
  }

  /** Also masks every token of its length, since a server may issue more than can be learned. */
  public void addValueAndItsLike(String value) {
    secrets.addWithItsLike(value);
  }

  /** Learns the secrets that a command, a URL or a header holds. */
  public void learn(String text) {
    for (NamedValue found : secretsIn(text)) {
      learnSecret(found.name(), found.written());
      learnSecret(found.name(), found.value());
      if (found.name().isEmpty()) {
        // A server that echoes a request shows the user and the password as one header.
        String before = text.substring(Math.max(0, found.start() - 100), found.start());
        String login = before.replaceFirst("(?s).*[/\\s'\"=]", "") + found.value();
        secrets.add(Base64.getEncoder().encodeToString(KnownValues.percentDecoded(login)));
      }
    }
  }

  /** Learns the whole value if its name is secret, and otherwise the secrets inside it. */
  public void learn(String name, String value) {
    if (isSecret(name, value)) {
      learnSecret(name, value);
    } else {
      learn(value);
    }
  }

  boolean isSecret(String name, String value) {
    return !value.isEmpty() && names.isSecret(name, value) && !NamedValue.isReference(value);
  }

  private void learnSecret(String name, String value) {
    secrets.add(value);
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.endsWith("authorization")) {
      secrets.add(value.substring(value.strip().lastIndexOf(' ') + 1));
    } else if (lower.endsWith("auth")) {
      secrets.add(value.substring(value.indexOf(':') + 1));
    } else if (lower.endsWith("cookie")) {
      for (String cookie : value.split(";", -1)) {
        String content = cookie.substring(cookie.indexOf('=') + 1).replace("\"", "").strip();
        if (isDistinctive(content)) {
          secrets.add(content);
        }
      }
    }
  }

  /** Lets a value be published, unless it is secret by its name or looks generated. */
  void show(String name, String value) {
    if (!isSecret(name, value) && !GENERATED.matcher(value).find()) {
      shown.add(Map.entry(name, value));
    }
  }

  /** Hides the value of a variable, a header or a query field, unless it may be published. */
  public void hide(String name, String value) {
    learn(name, value);
    boolean allowed = NUMBER.matcher(value).matches() || shown.contains(Map.entry(name, value));
    if (value.isBlank() || NamedValue.isReference(value) || (allowed && !isSecret(name, value))) {
      return;
    }
    hiddenByName.computeIfAbsent(name, unused -> ConcurrentHashMap.newKeySet()).add(value);
    if (isDistinctive(value) && !isPath(value)) {
      distinctive.add(value);
    }
  }

  /** The path of a file, or of one that the study is about to make in a folder that is there. */
  private static boolean isPath(String value) {
    File file = new File(value);
    return file.exists()
        || (value.lastIndexOf('/') > 0 && file.isAbsolute() && file.getParentFile().exists());
  }

  /** A short word, such as the "dark" of theme=dark, gives nothing away once it stands alone. */
  private static boolean isDistinctive(String value) {
    return !value.matches("\\p{L}{0,7}|.{0,3}");
  }

  /**
   * Learns a variable of Bakeoff's own environment. The path of a file is left alone, since
   * messages must be able to name it, and so is a single word, such as a job's name.
   */
  public void inherit(String name, String value, boolean published) {
    if (new File(value).exists()) {
      return;
    }
    learn(name, value);
    if (value.length() >= 8
        && (isSecret(name, value) || !value.matches("\\p{L}{0,15}|\\d{0,10}"))) {
      inheritedNames.merge(
          value.strip(), name, (one, other) -> one.compareTo(other) < 0 ? one : other);
      if (!published) {
        distinctive.add(value);
      }
    }
  }

  /** The hidden values that are not secret, by name. */
  public Map<String, String> hiddenValues() {
    Map<String, String> values = new TreeMap<>();
    hiddenByName.forEach(
        (name, all) ->
            all.stream()
                .filter(value -> !holdsSecret(name, value))
                .collect(Collectors.toCollection(TreeSet::new))
                .forEach(value -> values.merge(name, value, (one, other) -> one + "\n" + other)));
    return values;
  }

  public boolean holdsSecret(String name, String value) {
    return isSecret(name, value) || !markSecrets(value).isEmpty();
  }

  /** Whether a command line holds a secret, and not only values that are hidden. */
  public boolean holdsSecret(List<String> words) {
    return IntStream.range(0, words.size())
        .anyMatch(i -> holdsSecret(parameterOf(i, words), words.get(i)));
  }

  /** Masks a command line, in which one word may say that another is secret. */
  public List<String> mask(List<String> words) {
    return IntStream.range(0, words.size())
        .mapToObj(i -> mask(parameterOf(i, words), words.get(i)))
        .toList();
  }

  /** The name of the parameter whose values this word gives, or an empty text. */
  private static String parameterOf(int word, List<String> words) {
    boolean parameterValues =
        word >= 2 && List.of("-L", "--parameter-list").contains(words.get(word - 2));
    return parameterValues ? words.get(word - 1) : "";
  }

  public Map<String, String> mask(Map<String, String> byName) {
    Map<String, String> masked = new LinkedHashMap<>();
    byName.forEach((name, value) -> masked.put(name, mask(name, value)));
    return masked;
  }

  /** A value under a secret name is masked whole, however short it is. */
  public String mask(String name, String value) {
    return isSecret(name, value) ? MASK : mask(value);
  }

  /** For what the user wrote: masks secrets, and hidden values beside their names. */
  public String mask(String text) {
    String standIn = standIns.get(text);
    return standIn != null ? standIn : replace(text, markHidden(text), unused -> MASK);
  }

  /** Like {@link #mask(String, String)}, where the name is a variable's or a header's. */
  public String maskVariable(String name, String value) {
    return hiddenByName.getOrDefault(name, Set.of()).contains(value) ? MASK : mask(name, value);
  }

  /**
   * Numbers those of a parameter's values that masking makes equal. Given all the values of a
   * study, a case then has the same label in every shard and under every filter.
   */
  public void numberValues(String parameter, Collection<String> values) {
    Map<String, Integer> counts = new HashMap<>();
    for (String value : values) {
      copyNumbers.put(
          Map.entry(parameter, value), counts.merge(mask(parameter, value), 1, Integer::sum));
    }
  }

  /** Masks parameters, and adds the numbers that {@link #numberValues} gave, from 2. */
  public Map<String, String> maskParameters(Map<String, String> parameters) {
    Map<String, String> masked = new LinkedHashMap<>();
    parameters.forEach(
        (name, value) -> {
          int copy = copyNumbers.getOrDefault(Map.entry(name, value), 1);
          masked.put(name, mask(name, value) + (copy == 1 ? "" : " #" + copy));
        });
    return masked;
  }

  /** For what children printed: also masks distinctive values, and names the inherited ones. */
  public String maskOutput(String text) {
    BitSet marked = markHidden(text);
    distinctive.mark(text, marked);
    return replace(
        text,
        marked,
        value -> inheritedNames.containsKey(value) ? "$" + inheritedNames.get(value) : MASK);
  }

  /** For output that the user asked to see. */
  public String maskSecrets(String text) {
    return replace(text, markSecrets(text), unused -> MASK);
  }

  private static String replace(String text, BitSet marked, UnaryOperator<String> replacement) {
    if (marked.isEmpty()) {
      return text;
    }
    StringBuilder masked = new StringBuilder();
    int done = 0;
    for (int start = marked.nextSetBit(0); start >= 0; start = marked.nextSetBit(done)) {
      masked.append(text, done, start);
      done = marked.nextClearBit(start);
      masked.append(replacement.apply(text.substring(start, done)));
    }
    return masked.append(text, done, text.length()).toString();
  }

  private BitSet markHidden(String text) {
    BitSet marked = markSecrets(text);
    hiddenByName.forEach(
        (name, values) -> {
          for (int at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
            Matcher gap = AFTER_NAME.matcher(text).region(at + name.length(), text.length());
            if (gap.lookingAt()) {
              values.forEach(value -> markAt(text, gap, value, marked));
            }
          }
        });
    return marked;
  }

  /** The value may itself begin with the quote or the space that the gap has taken. */
  private static void markAt(String text, Matcher gap, String value, BitSet marked) {
    for (int start = gap.start() + 1; start <= gap.end(); start++) {
      int end = start + value.length();
      if (text.startsWith(value, start) && !KnownValues.isInWord(text, end)) {
        marked.set(start, end);
      }
    }
  }

  private BitSet markSecrets(String text) {
    BitSet marked = new BitSet();
    secretsIn(text).forEach(found -> marked.set(found.start(), found.end()));
    secrets.mark(text, marked);
    return marked;
  }

  private List<NamedValue> secretsIn(String text) {
    List<NamedValue> found = new ArrayList<>(NamedValue.allIn(text));
    found.removeIf(each -> !each.name().isEmpty() && !names.isSecret(nameOf(each), each.value()));
    ISSUED
        .matcher(text)
        .results()
        .forEach(token -> found.add(at("token", token.start(), token.group())));
    if (text.contains("@")) {
      UrlPasswords.find(text)
          .forEach(
              span -> found.add(at("", span.start(), text.substring(span.start(), span.end()))));
      URL_USER
          .matcher(text)
          .results()
          .filter(user -> GENERATED.matcher(user.group(1)).find())
          .forEach(user -> found.add(at("token", user.start(1), user.group(1))));
    }
    return found;
  }

  /** In a URL, "key" and "pwd" are secret even without a word before them. */
  private static String nameOf(NamedValue found) {
    boolean inUrl =
        found.form() == NamedValue.Form.QUERY_FIELD
            || (found.name().equalsIgnoreCase("pwd") && !found.written().startsWith("/"));
    return inUrl ? "url_" + found.name() : found.name();
  }

  private static NamedValue at(String name, int start, String written) {
    return new NamedValue(NamedValue.Form.LOGIN, name, start, written);
  }
}
