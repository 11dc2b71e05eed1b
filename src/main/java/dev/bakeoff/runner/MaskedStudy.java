package dev.bakeoff.runner;

import dev.bakeoff.io.Json;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.text.secrets.MaskedFiles;
import dev.bakeoff.text.secrets.Secrets;
import java.io.StringReader;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * A study file's text with its secrets masked. It goes value by value, since YAML's quoting and
 * folding can hide a secret from a search of the text, and since the result must still be YAML.
 */
final class MaskedStudy {
  private final String text;

  /** By where each value starts, in code points. */
  private final Map<Integer, Value> values = new TreeMap<>();

  private final Set<List<Object>> visited = new HashSet<>();

  /** {@code masked} is null unless the value holds a secret. */
  private record Value(int end, @Nullable String masked) {}

  private MaskedStudy(String text) {
    this.text = text;
  }

  /** The text must be one that has been read as a study. */
  static String of(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    MaskedStudy study = new MaskedStudy(text);
    study.visit(new Yaml(options).compose(new StringReader(text)), "", "");
    return study.assemble();
  }

  private void visit(Node node, String key, String parentKey) {
    // An alias is visited under each of its keys, since any of them may mark it as secret.
    if (!visited.add(List.of(node, key))) {
      return;
    }
    if (node instanceof MappingNode mapping) {
      for (NodeTuple member : mapping.getValue()) {
        visit(member.getKeyNode(), "", "");
        visit(
            member.getValueNode(),
            member.getKeyNode() instanceof ScalarNode name ? name.getValue() : "",
            key);
      }
    } else if (node instanceof SequenceNode sequence) {
      sequence.getValue().forEach(item -> visit(item, key, parentKey));
    } else if (node instanceof ScalarNode scalar) {
      String masked = masked(scalar.getValue(), key, parentKey);
      int start = scalar.getStartMark().getIndex();
      int end = scalar.getEndMark().getIndex();
      if (masked.equals(scalar.getValue())) {
        values.putIfAbsent(start, new Value(end, null));
      } else {
        String anchor = scalar.getAnchor() == null ? "" : "&" + scalar.getAnchor() + " ";
        boolean block =
            scalar.getScalarStyle() == DumperOptions.ScalarStyle.LITERAL
                || scalar.getScalarStyle() == DumperOptions.ScalarStyle.FOLDED;
        values.put(start, new Value(end, anchor + Json.line(masked) + (block ? "\n" : "")));
      }
    }
  }

  private static String masked(String value, String key, String parentKey) {
    if (parentKey.equals("templates")) {
      return MaskedFiles.configuration(value);
    }
    boolean namesASecret =
        key.equals(StudyOptions.SECRET.name())
            && (parentKey.isEmpty()
                || Kinds.ALL.stream().anyMatch(kind -> kind.name().equals(parentKey)));
    return namesASecret
        ? value
        : Secrets.masker().mask(parentKey.equals("contenders") ? "" : key, value);
  }

  /** What lies between the values is punctuation and comments. */
  private String assemble() {
    int[] points = text.codePoints().toArray();
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (Map.Entry<Integer, Value> each : values.entrySet()) {
      int start = Math.max(done, each.getKey());
      Value value = each.getValue();
      result.append(Secrets.mask(new String(points, done, start - done)));
      result.append(
          value.masked != null ? value.masked : new String(points, start, value.end - start));
      done = value.end;
    }
    return result.append(Secrets.mask(new String(points, done, points.length - done))).toString();
  }
}
