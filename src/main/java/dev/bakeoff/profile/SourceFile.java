package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the text of a function, in any language, by its indentation: it runs from its first line
 * for as long as the lines are indented further, or hold the brackets around those.
 */
final class SourceFile {
  // These are comments and strings, which say nothing about where a function ends.
  private static final String STRINGS = "\"\"\".*?\"\"\"|\"(?:[^\"\\\\\n]++|\\\\.)*+\"";
  private static final String QUOTED = "|'(?:[^'\\\\\n]++|\\\\.)*+'";
  private static final String CHARACTERS = "|'(?:[^'\\\\\n]|\\\\.)'";
  private static final String SLASHES = "|//[^\n]*|/\\*.*?\\*/|`[^`]*`";
  private static final String HASHES = "|#[^\n]*";

  /** A label is set further out than the code that it lies in. */
  private static final String LABELS = "|(?m:^[ \t]*\\w+:$)";

  /** A string's later lines lie inside whatever holds its first. */
  private static final String LINE_OF_STRING = "\n" + " ".repeat(200) + "\"\"";

  /** A longer line is a bundler's, and has many functions in it. */
  private static final int LONGEST_LINE = 2000;

  private static final Pattern GOES_ON = Pattern.compile("\\s*([{})\\]>]|where\\b).*");
  private static final Pattern INNERMOST_BRACKETS =
      Pattern.compile("<[^<>]*>|\\([^()]*\\)|\\{[^{}]*}");
  private static final Pattern WORD = Pattern.compile("(?U)\\w+");
  private static final Pattern OPERATOR = Pattern.compile("\\boperator ?(\\(\\)|[^\\w\\s(]+)");

  /** After a definition's parameters comes its body, where a call has a semicolon or a bracket. */
  private static final String BEFORE_BODY = "\\s*[^;(){}=?]*(\\{|noexcept)";

  /** These languages have a word before each definition, and none around a condition. */
  private final boolean hasKeyword;

  private final boolean isPython;
  private final List<String> lines;
  private final List<String> code;

  SourceFile(String file, String text) {
    String ending = file.substring(file.lastIndexOf('.') + 1);
    hasKeyword = ending.matches("rs|go|kt|scala");
    isPython = ending.equals("py") || text.matches("(?s)#![^\n]*python.*");
    String notCode;
    if (isPython) {
      notCode = "'''.*?'''|" + STRINGS + QUOTED + HASHES;
    } else if (ending.matches("[cm]?[jt]sx?")) {
      notCode = STRINGS + QUOTED + SLASHES;
    } else {
      notCode = STRINGS + CHARACTERS + SLASHES + HASHES + LABELS;
    }
    lines = List.of(text.split("\r?\n", -1));
    Matcher found = Pattern.compile(notCode, Pattern.DOTALL).matcher(String.join("\n", lines));
    code = List.of(found.replaceAll(SourceFile::blank).split("\n", -1));
  }

  private static String blank(MatchResult found) {
    String breaks = found.group().replaceAll("[^\n]", "");
    boolean isString = "\"'`".indexOf(found.group().charAt(0)) >= 0;
    return isString ? "\"\"" + LINE_OF_STRING.repeat(breaks.length()) : breaks;
  }

  /** The lines of the frame's function. If only its name is known, those of each overload. */
  List<List<String>> textsOf(Frame frame) {
    List<Integer> starts =
        frame.line() > 0 ? List.of(frame.line() - 1) : definitionsOf(frame.name());
    return starts.stream()
        .filter(start -> start < lines.size() && lines.get(start).length() <= LONGEST_LINE)
        .map(this::functionAt)
        .toList();
  }

  boolean hasFunction(List<String> text) {
    return IntStream.range(0, lines.size())
        .anyMatch(start -> lines.get(start).equals(text.get(0)) && functionAt(start).equals(text));
  }

  private List<String> functionAt(int start) {
    int last = start;
    // Python counts a function from its first decorator.
    boolean decorated = isDecorator(start);
    for (int i = start + 1; i < code.size(); i++) {
      if (code.get(i).isBlank()) {
        continue;
      }
      boolean isNext = depthOf(i) == depthOf(start) && !GOES_ON.matcher(code.get(i)).matches();
      if (depthOf(i) < depthOf(start) || (isNext && !decorated)) {
        break;
      }
      decorated = isNext ? isDecorator(i) : decorated;
      last = i;
    }
    return lines.subList(start, last + 1);
  }

  private boolean isDecorator(int line) {
    return isPython && code.get(line).strip().startsWith("@");
  }

  private int depthOf(int line) {
    return code.get(line).length() - code.get(line).stripLeading().length();
  }

  /** Where a function such as {@code Outer$Inner.run} or {@code ns::List<int>::add} is defined. */
  private List<Integer> definitionsOf(String qualified) {
    List<String> words = wordsOf(qualified);
    if (words.isEmpty()) {
      return List.of();
    }
    String name = words.get(words.size() - 1);
    String owner = words.size() > 1 ? words.get(words.size() - 2) : "";
    Pattern header =
        Pattern.compile(
            (hasKeyword ? "\\b(?:fn|func|fun|def)\\b.*?" : "(?<!new |[.,(=!]|[,=:] )")
                + "(?<![\\w~])"
                + Pattern.quote(name)
                + "\\s*(?:<[^(]*>)?\\(");
    // A constructor in C++ may have a list of initialisers before its body.
    Pattern body = Pattern.compile(name.equals(owner) ? "\\s*:|" + BEFORE_BODY : BEFORE_BODY);
    List<Integer> starts = new ArrayList<>();
    for (int i = 0; i < code.size(); i++) {
      if (code.get(i).contains(name)) {
        Matcher found = header.matcher(code.get(i));
        if (found.find()
            && (hasKeyword || body.matcher(afterParameters(i, found.end())).lookingAt())
            && belongsTo(i, owner)) {
          starts.add(i);
        }
      }
    }
    return starts;
  }

  /** The names in it, without types and closures: a closure counts as the function around it. */
  private static List<String> wordsOf(String qualified) {
    Matcher operator = OPERATOR.matcher(qualified.replaceFirst("::\\{lambda.*", ""));
    boolean isOperator = operator.find();
    String rest =
        (isOperator ? qualified.substring(0, operator.start()) : qualified)
            .replaceFirst("::\\{lambda.*", "")
            .replaceFirst("<impl (?:.* for )?(.*)>::", "$1::")
            .replaceFirst("^<(.*?)( as .*)?>::", "$1::")
            .replaceFirst("(\\w+)\\.(lambda\\$new|<init>)$", "$1.$1")
            .replaceAll("lambda\\$|\\[abi:\\w+]| const$", "");
    for (Matcher brackets = INNERMOST_BRACKETS.matcher(rest);
        brackets.find();
        brackets.reset(rest)) {
      rest = brackets.replaceAll("");
    }
    List<String> words =
        new ArrayList<>(WORD.matcher(rest).results().map(MatchResult::group).toList());
    if (isOperator) {
      words.add(operator.group());
    }
    return words;
  }

  /** What follows the parameters that begin in this line and column. */
  private String afterParameters(int line, int column) {
    String rest = String.join("\n", code.subList(line, Math.min(code.size(), line + 50)));
    int at = column;
    for (int open = 1; open > 0 && at < rest.length(); at++) {
      open += rest.charAt(at) == '(' ? 1 : 0;
      open -= rest.charAt(at) == ')' ? 1 : 0;
    }
    return rest.substring(at);
  }

  /** A method's class is named in its own first line, or in that of the block around it. */
  private boolean belongsTo(int start, String owner) {
    Pattern named = Pattern.compile("(?U)\\b(?=\\w)" + Pattern.quote(owner) + "(?!\\w)");
    // An anonymous class has only a number.
    if (owner.matches("\\d+") || code.get(start).matches("[^(]*" + named + "(<.*>)?::\\S+\\(.*")) {
      return true;
    }
    for (int i = start - 1; i >= 0; i--) {
      if (!code.get(i).isBlank()
          && depthOf(i) < depthOf(start)
          && !GOES_ON.matcher(code.get(i)).matches()) {
        return named.matcher(code.get(i)).find()
            || code.get(i).matches(".*\\b(namespace|extern)\\b.*");
      }
    }
    // At the top level it is another class's method, or else a function of the owner as a module.
    return !code.get(start).matches("[^(]*::[^\\s(]+\\(.*");
  }
}
