package dev.bakeoff.kind.load.traffic;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.text.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One command for Redis as the user typed it, with its placeholders. */
final class RedisLine implements RequestSpec {
  /** After these, a connection no longer gives one reply of RESP2 to each request. */
  private static final Pattern NOT_ONE_REPLY =
      Pattern.compile(
          "([PS]?(UN)?SUBSCRIBE|MONITOR|P?SYNC|REPLCONF|QUIT|RESET|HELLO (?!2 )\\S+|CLIENT REPLY"
              + "|SCRIPT DEBUG) ");

  /** These would change a connection for all who share it, or hold them all up. */
  private static final Pattern NOT_SHARED =
      Pattern.compile(
          "(MULTI|EXEC|DISCARD|(UN)?WATCH|SELECT|AUTH|HELLO|READONLY|READWRITE|ASKING"
              + "|CLIENT (TRACKING|CACHING|NO-EVICT|NO-TOUCH|SETNAME|SETINFO|CAPA)"
              + "|B[LR]POP|BRPOPLPUSH|BLMOVE|B[LZ]MPOP|BZPOP(MIN|MAX)|WAIT(AOF)?"
              + "|XREAD(GROUP)?(?=( (?!STREAMS )\\S+){0,7} BLOCK )) ");

  /** The words that come before a password. */
  private static final Pattern BEFORE_PASSWORD =
      Pattern.compile("(HELLO .*AUTH \\S+|MIGRATE .*(AUTH|AUTH2 \\S+)|CONFIG SET .*(PASS|AUTH)) ");

  private final String typed;
  private final List<RedisWord> words;
  private final Path directory;

  /** Reads {@code COMMAND ARGUMENT...}. */
  RedisLine(String line, Path directory) {
    this.directory = directory;
    typed = line.strip();
    words = RedisWord.split(typed);
    if (words.isEmpty() || !words.get(0).text().matches("[A-Za-z_][-.\\w]*")) {
      throw new BadInput(
          RequestLine.quoted(words.isEmpty() ? "" : words.get(0).typed())
              + " is not a command's name; write [WEIGHT] COMMAND ARGUMENT..., as in '9 GET"
              + " k:{k}'");
    }
    refuse(
        NOT_ONE_REPLY,
        "cannot be measured, since a connection must go on giving one reply of RESP2 to each"
            + " request");
  }

  private void refuse(Pattern commands, String why) {
    Matcher command = commands.matcher(firstWords(words.size()));
    if (command.lookingAt()) {
      throw new BadInput(command.group(1) + " " + why);
    }
  }

  /** In capitals, each with a space after it and none inside. */
  private String firstWords(int count) {
    return words.stream()
        .limit(count)
        .map(word -> word.text().toUpperCase(Locale.ROOT).replaceAll("\\s|^$", "_") + " ")
        .collect(joining());
  }

  @Override
  public List<Path> files() {
    return words.stream().filter(RedisWord::namesFile).map(this::file).toList();
  }

  private Path file(RedisWord word) {
    return directory.resolve(word.text().substring(1));
  }

  @Override
  public RequestTemplate template(Destination destination, BaseUrl base, Scope scope) {
    hidePasswords(scope);
    if (destination.route().streams() > 1) {
      refuse(
          NOT_SHARED, "changes or blocks a connection, so users cannot share one under --pipeline");
    }
    return new RedisTemplate(
        typed,
        firstWords(1).strip(),
        typed.substring(words.get(0).typed().length()).strip(),
        words.stream().map(word -> content(word, scope)).toList(),
        scope);
  }

  private void hidePasswords(Scope scope) {
    boolean logsIn = firstWords(1).equals("AUTH ");
    boolean setsUser = firstWords(2).equals("ACL SETUSER ");
    boolean mayHaveOne = firstWords(1).matches("(HELLO|MIGRATE|CONFIG) ");
    for (int i = 1; i < words.size(); i++) {
      RedisWord word = words.get(i);
      if (setsUser && word.text().matches("(?s)[<>].*")) {
        scope.masker().addValue(word.text().substring(1));
      } else if ((logsIn && i == words.size() - 1)
          || (mayHaveOne && BEFORE_PASSWORD.matcher(firstWords(i)).matches())) {
        scope.masker().addValue(word.text());
        scope.masker().addValue(word.typed().replaceAll("^[\"']|[\"']$", ""));
      }
    }
  }

  private List<Piece> content(RedisWord word, Scope scope) {
    if (word.namesFile()) {
      if (!Files.exists(file(word))) {
        throw new BadInput(
            "there is no file "
                + file(word)
                + "; to send "
                + word.typed()
                + " itself, put it in quotes");
      }
      return List.of(Piece.ofFile(InputFiles.bytes("the value's file", file(word)), true));
    }
    // The usual remedy, spaces inside the braces, would make it another hash tag.
    for (Piece piece : word.pieces()) {
      for (String name : Template.namesIn(piece.text()).toList()) {
        if (scope.isStrict() && !scope.knows(name)) {
          throw new BadInput(
              "unknown placeholder {"
                  + name
                  + "}. Give it a --var, or capture it in an earlier step. For plain braces, as"
                  + " around a hash tag, write \"\\x7b"
                  + name
                  + "}\" in double quotes.");
        }
      }
    }
    return word.pieces();
  }
}
