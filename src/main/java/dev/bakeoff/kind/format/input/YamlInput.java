package dev.bakeoff.kind.format.input;

import dev.bakeoff.io.YamlErrors;
import dev.bakeoff.mapping.Trees;
import java.io.Reader;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Reads YAML with the core schema of version 1.2, so that NO and dates stay text. Tags never
 * construct objects.
 */
final class YamlInput {
  private static final long MOST_ALIASED_WEIGHT = 100_000_000;
  private static final int VALUE_WEIGHT = 8;
  private static final Pattern INTEGER = Pattern.compile("[-+]?(0|[1-9]\\d*)");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\.\\d+|(0|[1-9]\\d*)(\\.\\d*)?)([eE][-+]?\\d+)?");
  private static final Pattern PREFIXED = Pattern.compile("0x\\p{XDigit}+|0o[0-7]+");

  private final Source source;
  private final Map<String, Parsed> anchors = new HashMap<>();
  private long aliasedWeight;

  /** {@code weight} is roughly its bytes when written out, and {@code height} its nesting. */
  private record Parsed(@Nullable Object value, long weight, int height) {}

  YamlInput(Source source) {
    this.source = source;
  }

  /** Reads the file. Several YAML documents become one list. */
  @Nullable Object read(Reader text) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    StreamReader reader = new StreamReader(text);
    List<@Nullable Object> documents = new ArrayList<>();
    try {
      ParserImpl in = new ParserImpl(reader, options);
      for (Event event = in.getEvent(); !event.is(Event.ID.StreamEnd); event = in.getEvent()) {
        boolean blank =
            event instanceof ScalarEvent scalar && scalar.isPlain() && scalar.getValue().isEmpty();
        if (event instanceof NodeEvent node && !blank) {
          documents.add(node(in, node, 0).value);
        }
      }
    } catch (MarkedYAMLException e) {
      throw source.error(
          e.getProblemMark().getLine() + 1L,
          e.getProblemMark().getColumn() + 1L,
          YamlErrors.hiddenCause(e).orElse(e.getProblem()));
    } catch (ReaderException e) {
      throw source.error(
          reader.getLine() + 1L,
          reader.getColumn() + 1L,
          "YAML does not allow the character U+"
              + HexFormat.of().toHexDigits((char) e.getCodePoint())
              + ", which comes soon after here");
    }
    if (documents.isEmpty()) {
      throw source.error(1, 1, "the file has no data");
    }
    return documents.size() == 1 ? documents.get(0) : documents;
  }

  private Parsed node(ParserImpl in, NodeEvent event, int depth) {
    Parsed parsed;
    if (event instanceof AliasEvent) {
      parsed = alias(event);
    } else if (event instanceof ScalarEvent scalar) {
      parsed = new Parsed(scalar(scalar), (long) VALUE_WEIGHT + scalar.getValue().length(), 0);
    } else {
      if (depth >= Reading.DEEPEST) {
        throw source.tooDeep(line(event), column(event));
      }
      parsed = event.is(Event.ID.MappingStart) ? mapping(in, depth) : sequence(in, depth);
    }
    if (depth + parsed.height > Reading.DEEPEST) {
      throw source.tooDeep(line(event), column(event));
    }
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), parsed);
    }
    return parsed;
  }

  private Parsed alias(NodeEvent event) {
    Parsed target = anchors.get(event.getAnchor());
    if (target == null) {
      throw source.error(
          line(event),
          column(event),
          "the alias *" + event.getAnchor() + " has no complete anchor before it");
    }
    aliasedWeight += target.weight;
    if (aliasedWeight > MOST_ALIASED_WEIGHT) {
      throw source.error(
          line(event), column(event), "aliases expand to over 100 MB, which is the limit");
    }
    return target;
  }

  private Parsed sequence(ParserImpl in, int depth) {
    List<@Nullable Object> items = new ArrayList<>();
    long weight = VALUE_WEIGHT;
    int height = 0;
    while (in.getEvent() instanceof NodeEvent event) {
      Parsed item = node(in, event, depth + 1);
      items.add(item.value);
      weight += item.weight;
      height = Math.max(height, item.height);
    }
    return new Parsed(items, weight, height + 1);
  }

  private Parsed mapping(ParserImpl in, int depth) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    Set<String> written = new HashSet<>();
    long weight = VALUE_WEIGHT;
    int height = 0;
    while (in.getEvent() instanceof NodeEvent event) {
      Parsed keyNode = node(in, event, depth + 1);
      if (keyNode.height > 0) {
        throw source.error(
            line(event), column(event), "a key must be text, not a list or a mapping");
      }
      String key =
          event instanceof ScalarEvent scalar ? scalar.getValue() : String.valueOf(keyNode.value);
      Parsed value = node(in, (NodeEvent) in.getEvent(), depth + 1);
      if (key.equals("<<") && event instanceof ScalarEvent scalar && scalar.isPlain()) {
        merge(value.value, members, event);
      } else {
        if (!written.add(key)) {
          source.noteRepeatedKey(key, line(event));
        }
        members.put(key, value.value);
      }
      weight += keyNode.weight + value.weight;
      height = Math.max(height, value.height);
    }
    return new Parsed(members, weight, height + 1);
  }

  private void merge(@Nullable Object merged, Map<String, @Nullable Object> members, Event event) {
    for (Object mapping :
        merged instanceof List<?> several ? several : Collections.singletonList(merged)) {
      if (!(mapping instanceof Map)) {
        throw source.error(line(event), column(event), "<< can only merge mappings");
      }
      Trees.map(mapping)
          .forEach(
              (key, value) -> {
                if (!members.containsKey(key)) {
                  members.put(key, value);
                }
              });
    }
  }

  private @Nullable Object scalar(ScalarEvent event) {
    String text = event.getValue();
    boolean typed =
        event.getTag() == null
            ? event.isPlain()
            : event.getTag().matches(".*:(int|float|bool|null)");
    if (!typed || text.length() > Reading.LONGEST_NUMBER) {
      return text;
    }
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> null;
      case "true", "True", "TRUE" -> true;
      case "false", "False", "FALSE" -> false;
      case ".nan", ".NaN", ".NAN" -> Double.NaN;
      case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> Double.POSITIVE_INFINITY;
      case "-.inf", "-.Inf", "-.INF" -> Double.NEGATIVE_INFINITY;
      default -> numberOrText(text, event);
    };
  }

  private Object numberOrText(String text, Event event) {
    if (INTEGER.matcher(text).matches()) {
      return Trees.integer(new BigInteger(text));
    }
    if (PREFIXED.matcher(text).matches()) {
      return Trees.integer(new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 8));
    }
    return DECIMAL.matcher(text).matches()
        ? (Object) source.decimal(text, line(event), column(event))
        : text;
  }

  private static int line(Event event) {
    return event.getStartMark().getLine() + 1;
  }

  private static int column(Event event) {
    return event.getStartMark().getColumn() + 1;
  }
}
