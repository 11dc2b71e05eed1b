package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A method as the JVM names it.
 *
 * @param type its class, such as {@code a/b/Outer$Inner}
 */
record JavaMethod(String type, String name) {
  private static final String SNIPPET = "BakeoffSnippet";

  private static final List<String> RUNTIMES =
      List.of("java/", "javax/", "jdk/", "sun/", "com/sun/", "kotlin/", "scala/", "groovy/");

  /** A hidden class has its address in its name, and a proxy class a counter or a hash. */
  private static final Pattern GENERATED =
      Pattern.compile(
          "[./+]0x\\p{XDigit}+|\\$\\$|\\$Proxy\\d|\\$ByteBuddy\\$|/Generated\\w+Accessor\\d+$");

  /** Compilers number lambdas and anonymous classes, so one more of them renames the others. */
  private static final Pattern COUNTER =
      Pattern.compile("(?<=lambda)-\\d+|\\$\\d+(?=\\$|$)|\\$adapted$");

  private static final Pattern ANONYMOUS = Pattern.compile("\\$\\d+(?=\\$|$)");

  /** Whether it only passes a call on, in a class made at run time, as stack traces leave out. */
  boolean isGlue() {
    // Kotlin and Scala have such signs in the names of classes that hold the user's code.
    return GENERATED.matcher(type.replace("$$inlined", "").replace("$$anon", "")).find();
  }

  boolean isInSnippet() {
    return outerClass().equals(SNIPPET);
  }

  /** Overloads are one function, so that one whose parameters changed still pairs. */
  Frame frame() {
    String method = COUNTER.matcher(name).replaceAll("");
    String owner = ANONYMOUS.matcher(simpleType()).replaceAll("\\$<anonymous>");
    if (isInSnippet()) {
      String inner = owner.substring(SNIPPET.length()).replaceFirst("^\\$", "");
      String own = method.startsWith("lambda$$") ? "<lambda>" : method;
      return new Frame(inner.isEmpty() ? own : inner + "." + own, "", 0, Frame.Role.OWN);
    }
    // A recording has no source file's name, so this is the one that javac asks of a public class.
    String file = type.substring(0, type.lastIndexOf('/') + 1) + outerClass() + ".java";
    boolean library = RUNTIMES.stream().anyMatch(type::startsWith);
    return new Frame(owner + "." + method, file, 0, library ? Frame.Role.LIBRARY : Frame.Role.OWN);
  }

  private String simpleType() {
    return type.substring(type.lastIndexOf('/') + 1);
  }

  private String outerClass() {
    int end = simpleType().indexOf('$', 1);
    return end < 0 ? simpleType() : simpleType().substring(0, end);
  }
}
