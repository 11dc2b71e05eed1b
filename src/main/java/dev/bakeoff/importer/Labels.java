package dev.bakeoff.importer;

import static java.util.stream.Collectors.groupingBy;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.text.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Names benchmarks for a report, with no more of their identities than tells them apart. */
final class Labels {
  private Labels() {}

  static List<String> of(List<Identity> identities) {
    List<Identity> benchmarks = identities.stream().filter(each -> !each.isWholePackage()).toList();
    boolean packages = differ(benchmarks, each -> each.scope().get(Identity.PACKAGE));
    boolean modes = differ(benchmarks, each -> each.scope().get(Identity.MODE));
    Function<Identity, String> plain =
        each -> {
          String pkg = each.scope().get(Identity.PACKAGE);
          String mode = each.scope().get(Identity.MODE);
          return (packages && pkg != null && !each.isWholePackage() ? pkg + "." : "")
              + each.name()
              + (modes && mode != null ? " " + mode : "");
        };
    Map<String, List<Identity>> namesakes = identities.stream().collect(groupingBy(plain));
    return Names.distinct(
        identities.stream()
            .map(
                each ->
                    plain.apply(each)
                        + differences(each, namesakes.getOrDefault(plain.apply(each), List.of())))
            .toList());
  }

  private static String differences(Identity identity, List<Identity> namesakes) {
    Map<String, String> shown = new LinkedHashMap<>(identity.scope());
    shown.keySet().removeIf(key -> !differ(namesakes, each -> each.scope().get(key)));
    if (differ(namesakes, Identity::threads)) {
      shown.put("threads", identity.threads());
    }
    return shown.isEmpty() ? "" : " (" + CaseHeader.label(shown) + ")";
  }

  private static boolean differ(List<Identity> identities, Function<Identity, ?> part) {
    return identities.stream().map(part).filter(Objects::nonNull).distinct().count() > 1;
  }
}
