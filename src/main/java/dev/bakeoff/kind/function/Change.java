package dev.bakeoff.kind.function;

import dev.bakeoff.kind.function.Look.Kind;
import dev.bakeoff.kind.function.Look.Summary;

/** What a call did to one part of a snippet's variables. */
record Change(int number, String name, Summary before, Summary after) {
  /** Whether the call took from it or reordered it, where a write adds to it or replaces items. */
  boolean takes() {
    return before.kind() == after.kind()
        && switch (after.kind()) {
          case SEQUENCE ->
              after.size() < before.size()
                  || (after.size() == before.size() && after.unordered() == before.unordered());
          case COLLECTION, SOURCE -> after.size() < before.size();
          case FIELDS, HIDDEN -> false;
        };
  }

  boolean adds() {
    return after.kind() != Kind.SOURCE && after.size() > before.size();
  }

  /**
   * Whether it is worth a caveat. The fields deep inside a library's objects change all the time.
   */
  boolean isInPlainSight() {
    return switch (after.kind()) {
      case SEQUENCE, COLLECTION, SOURCE -> true;
      case FIELDS -> !name.contains(".") && !name.contains("[");
      case HIDDEN -> false;
    };
  }

  /** As in "The first call reordered xs". */
  String describe() {
    String verb = "changed";
    if (takes() && after.kind() == Kind.SOURCE) {
      verb = "consumed";
    } else if (takes()) {
      verb = after.size() < before.size() ? "took items from" : "reordered";
    }
    return "The first call " + verb + " " + name;
  }
}
