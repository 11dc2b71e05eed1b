package dev.bakeoff.runner;

import dev.bakeoff.io.Json;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.secret.AllowList;
import dev.bakeoff.secret.MaskedFiles;
import dev.bakeoff.secret.Masker;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * Masks a study file's text. It goes value by value, since YAML's quoting and folding can hide a
 * secret from a search of the text, and since the result must still be YAML.
 */
final class MaskedStudy {
  private static final Pattern COMMENT = Pattern.compile("#.*");
  private static final Pattern VARIABLE_IN_COMMENT =
      Pattern.compile(
          "(\\b(?:[A-Z][A-Z\\d_]++|[A-Z]\\w*+-[\\w-]++|env|header)(?:=|: ++))(?<!TODO: |NOTE:"
              + " )\\S.*");

  private final Masker masker;
  private final String text;
  private final List<Value> values = new ArrayList<>();
  private final Set<List<Object>> visited = new HashSet<>();

  /** A journal's copy of a study may have been damaged. */
  private boolean isYaml = true;

  /** A scalar under its keys. An alias makes several of these, and any of them may hide it. */
  private record Value(ScalarNode node, String key, String parentKey) {
    boolean isTemplate() {
      return parentKey.equals("templates");
    }

    /** The name that may make it secret. A contender's is none, and "secret:" only takes names. */
    String name() {
      boolean namesASecret =
          key.equals(StudyOptions.SECRET.name())
              && (parentKey.isEmpty()
                  || Kinds.ALL.stream().anyMatch(kind -> kind.name().equals(parentKey)));
      return namesASecret || parentKey.matches("contenders|capture|var") ? "" : key;
    }

    String masked(Masker masker) {
      if (isTemplate()) {
        return MaskedFiles.configuration(node.getValue(), masker);
      }
      return AllowList.holdsVariables(parentKey)
          ? masker.maskVariable(key, node.getValue())
          : masker.mask(name(), node.getValue());
    }
  }

  MaskedStudy(String text, Masker masker) {
    this.masker = masker;
    this.text = text;
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    try {
      visit(new Yaml(options).compose(new StringReader(text)), "", "");
    } catch (YAMLException e) {
      isYaml = false;
    }
  }

  private void visit(Node node, String key, String parentKey) {
    if (!visited.add(List.of(node, key, parentKey))) {
      return;
    }
    if (node instanceof MappingNode mapping) {
      for (NodeTuple member : mapping.getValue()) {
        String name = member.getKeyNode() instanceof ScalarNode word ? word.getValue() : "";
        visit(member.getKeyNode(), "", "");
        boolean merges = name.equals("<<");
        visit(member.getValueNode(), merges ? key : name, merges ? parentKey : key);
      }
    } else if (node instanceof SequenceNode sequence) {
      sequence.getValue().forEach(item -> visit(item, key, parentKey));
    } else if (node instanceof ScalarNode scalar) {
      values.add(new Value(scalar, key, parentKey));
    }
  }

  /** The file may have values that no contender has, since they are overridden or templates. */
  void learn(String kind) {
    AllowList allowList = new AllowList(masker);
    for (Value value : values) {
      if (AllowList.holdsVariables(value.parentKey)) {
        masker.hide(value.key, value.node.getValue());
      } else {
        allowList.learn(
            value.parentKey.equals("contenders") ? StudySecrets.subjectKey(kind) : value.key,
            value.node.getValue());
      }
    }
  }

  /** Whether it has a secret, and not only values that are hidden. */
  boolean holdsSecret() {
    return values.stream()
            .anyMatch(
                value ->
                    value.isTemplate()
                        ? MaskedFiles.holdsSecret(value.node.getValue(), masker)
                        : masker.holdsSecret(value.name(), value.node.getValue()))
        || !assemble(Map.of(), masker::maskSecrets).equals(text);
  }

  String masked() {
    if (!isYaml) {
      return "# The journal's copy of the study is not YAML, so it could not be masked.\n";
    }
    Map<ScalarNode, String> replacements = new HashMap<>();
    for (Value value : values) {
      String masked = value.masked(masker);
      if (!masked.equals(value.node.getValue())) {
        // Of two ways to mask an aliased value, the shorter hides more.
        replacements.merge(value.node, masked, (a, b) -> a.length() <= b.length() ? a : b);
      }
    }
    return assemble(replacements, this::maskComments);
  }

  /** A line that was commented out may well be "# NAME: old value". */
  private String maskComments(String between) {
    return COMMENT
        .matcher(between)
        .replaceAll(
            comment ->
                Matcher.quoteReplacement(
                    masker.mask(VARIABLE_IN_COMMENT.matcher(comment.group()).replaceAll("$1***"))));
  }

  /** What lies between the values is punctuation and comments. */
  private String assemble(Map<ScalarNode, String> replacements, UnaryOperator<String> between) {
    Map<Integer, ScalarNode> byStart = new TreeMap<>();
    values.forEach(value -> byStart.put(value.node.getStartMark().getIndex(), value.node));
    int[] points = text.codePoints().toArray();
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (ScalarNode node : byStart.values()) {
      int start = Math.max(done, node.getStartMark().getIndex());
      result.append(between.apply(new String(points, done, start - done)));
      done = node.getEndMark().getIndex();
      String masked = replacements.get(node);
      result.append(masked == null ? new String(points, start, done - start) : yaml(node, masked));
    }
    return result.append(between.apply(new String(points, done, points.length - done))).toString();
  }

  private static String yaml(ScalarNode node, String value) {
    boolean block =
        node.getScalarStyle() == DumperOptions.ScalarStyle.LITERAL
            || node.getScalarStyle() == DumperOptions.ScalarStyle.FOLDED;
    return (node.getAnchor() == null ? "" : "&" + node.getAnchor() + " ")
        + Json.line(value)
        + (block ? "\n" : "");
  }
}
