package dev.bakeoff.testing;

/** Writes workers in shell, whose answers are scripted. */
public final class ShellWorker {
  private ShellWorker() {}

  /**
   * A worker whose codec makes one byte, and takes 2 ms to encode and 4 ms to decode. It runs
   * {@code first} on each request, where {@code continue} skips the usual answer. That code finds
   * the request in {@code $request} and {@code $rest}, answers with {@code say}, and reads a text
   * of the open codec with {@code field KEY}.
   */
  public static String script(String first) {
    return """
    say() { printf '\\n@bakeoff %%s\\n' "$*"; }
    field() { printf %%s "$job" | sed 's/.*"'$1'":"\\([^"]*\\)".*/\\1/'; }
    say start '{"pid":'$$'}'
    while read -r request rest; do
      [ $request != open ] || job=$rest
      %s
      case "$request $rest" in
        open*) say open ;;
        verify*) say verify '{"size":1}' ;;
        'time encode'*) say time '{"nanos":'$((${rest#* } * 2000000))'}' ;;
        'time decode'*) say time '{"nanos":'$((${rest#* } * 4000000))'}' ;;
        *) say unknown ;;
      esac
    done
    """
        .formatted(first);
  }

  /** Code for {@link #script} that runs only for this request, and then goes on as usual. */
  public static String on(String request, String code) {
    return "if [ $request = " + request + " ]; then " + code + "; fi\n";
  }

  /** Code for {@link #script} that gives this answer to a request. The shell expands it. */
  public static String answering(String request, String answer) {
    return on(request, "say \"" + answer.replace("\"", "\\\"") + "\"; continue");
  }
}
