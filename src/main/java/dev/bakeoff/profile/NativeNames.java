package dev.bakeoff.profile;

import java.util.regex.Pattern;

/**
 * Turns a demangled symbol into the name that a programmer would search for. All of a function's
 * overloads, instances and optimised copies get the same name.
 */
final class NativeNames {
  /** What compilers and linkers add to the name of a function's copy, part or version. */
  private static final Pattern SUFFIX =
      Pattern.compile(
          "(\\.(isra|constprop|part|cold|llvm|lto_priv|localalias|specialized|__uniq|_omp_fn"
              + "|omp_outlined|\\d+)\\b.*|@.*|::h[0-9a-f]{16})$|\\[abi:\\w+]|^__GI_+");

  private static final Pattern LAMBDA = Pattern.compile("\\{lambda.*?#\\d+}|\\$_\\d+|'lambda\\d*'");
  private static final Pattern CLOSURE = Pattern.compile("\\{\\{closure}}|\\{closure#\\d+}");

  /** An operator's name, whose brackets open and close nothing. */
  private static final Pattern OPERATOR =
      Pattern.compile("operator(\\(\\)|<=>|<<=?|>>=?|<=?|>=?|->\\*?| [^(<]+)");

  private NativeNames() {}

  static String of(String symbol) {
    String name = SUFFIX.matcher(symbol).replaceAll("").replace("(anonymous namespace)::", "");
    name = CLOSURE.matcher(LAMBDA.matcher(name).replaceAll("{lambda}")).replaceAll("{closure}");
    // Go's methods, and the like of "non-virtual thunk to", have no C++ in their brackets.
    if (name.contains(".(") || (!name.contains("<") && !name.contains("("))) {
      return name;
    }
    // Rust writes a method as <Type as Trait>::name, and those brackets are a part of it.
    int own = name.startsWith("<") ? closing(name, 0) : 0;
    String type = own == 0 ? "" : "<" + withoutArguments(name.substring(1, own), false) + ">";
    String rest = withoutArguments(name.substring(own == 0 ? 0 : own + 1), true);
    // Its two manglings spell a type's own method with and without them.
    return (type.replaceFirst("^<([\\w:]+)>$", "$1") + rest)
        .replace("{lambda}::operator()", "{lambda}");
  }

  /** Leaves out the arguments of templates and of functions, and perhaps the return type. */
  private static String withoutArguments(String name, boolean dropsReturnType) {
    StringBuilder kept = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char letter = name.charAt(i);
      var operator = OPERATOR.matcher(name).region(i, name.length());
      if (letter == 'o' && operator.lookingAt()) {
        kept.append(operator.group());
        i = operator.end() - (name.startsWith(" <", operator.end()) ? 0 : 1);
      } else if (name.startsWith("<impl ", i)) {
        kept.append(of(name.substring(i, Math.min(name.length(), closing(name, i) + 1))));
        i = closing(name, i);
      } else if (letter == '<' || (letter == '(' && dropsReturnType)) {
        i = closing(name, i) + (name.startsWith(" const::", closing(name, i) + 1) ? 6 : 0);
        if (kept.toString().endsWith("::")) {
          kept.setLength(kept.length() - 2);
        }
      } else if (letter == ' ' && dropsReturnType) {
        kept.setLength(0);
      } else {
        kept.append(letter);
      }
    }
    return kept.toString();
  }

  /** Where the bracket at {@code open} closes, or else the last place. */
  private static int closing(String name, int open) {
    char opener = name.charAt(open);
    char closer = opener == '<' ? '>' : ')';
    int depth = 0;
    for (int i = open; i < name.length(); i++) {
      var operator = OPERATOR.matcher(name).region(i, name.length());
      if (name.charAt(i) == 'o' && operator.lookingAt()) {
        i = operator.end() - 1;
      } else if (name.startsWith("->", i)) {
        i++;
      } else if (name.charAt(i) == opener) {
        depth++;
      } else if (name.charAt(i) == closer && --depth == 0) {
        return i;
      }
    }
    return name.length() - 1;
  }
}
