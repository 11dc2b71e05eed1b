package dev.bakeoff.kind.format.tree;

import dev.bakeoff.mapping.CannotHold;
import dev.bakeoff.mapping.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a document's records are: it is a list of them, or has one member that is.
 *
 * @param key that member, or null for the document itself
 */
public record Records(@Nullable String key) {
  public static Optional<Records> find(@Nullable Object document) {
    if (document instanceof List<?> items) {
      return items.isEmpty() ? Optional.empty() : Optional.of(new Records(null));
    }
    List<String> lists =
        document instanceof Map
            ? Trees.map(document).entrySet().stream()
                .filter(
                    member ->
                        member.getValue() instanceof List<?> items
                            && !items.isEmpty()
                            && items.get(0) instanceof Map)
                .map(Map.Entry::getKey)
                .toList()
            : List.of();
    return lists.size() == 1 ? Optional.of(new Records(lists.get(0))) : Optional.empty();
  }

  public String path() {
    return Trees.ROOT + (key == null ? "" : Trees.step(key));
  }

  public List<@Nullable Object> of(@Nullable Object document) {
    return Trees.list(part(document));
  }

  /** The records in lists of this size. The last may be shorter. */
  public List<List<@Nullable Object>> inBatches(@Nullable Object document, int size) {
    List<@Nullable Object> records = of(document);
    List<List<@Nullable Object>> batches = new ArrayList<>();
    for (long start = 0; start < records.size(); start += size) {
      batches.add(records.subList((int) start, (int) Math.min(records.size(), start + size)));
    }
    return batches;
  }

  /** The document with its records rewritten as {@code {"header": [...], "rows": [[...], ...]}}. */
  public Object toTable(@Nullable Object document) {
    List<@Nullable Object> records = of(document);
    List<String> header =
        new ArrayList<>(
            records.get(0) instanceof Map ? Trees.map(records.get(0)).keySet() : Set.of());
    List<Object> rows = new ArrayList<>(records.size());
    for (Object item : records) {
      if (!(item instanceof Map<?, ?> record) || record.size() != header.size()) {
        throw ragged(rows.size());
      }
      List<@Nullable Object> row = new ArrayList<>(header.size());
      for (String column : header) {
        Object cell = record.get(column);
        if (cell == null && !record.containsKey(column)) {
          throw ragged(rows.size());
        }
        row.add(cell);
      }
      rows.add(row);
    }
    Map<String, Object> table = new LinkedHashMap<>();
    table.put("header", header);
    table.put("rows", rows);
    return replace(document, table);
  }

  private CannotHold ragged(int index) {
    return new CannotHold(
        path() + "[" + index + "]", "a table needs objects that all have the same keys");
  }

  public Object fromTable(@Nullable Object document) {
    Map<String, @Nullable Object> table = Trees.map(part(document));
    List<@Nullable Object> header = Trees.list(table.get("header"));
    List<Object> records = new ArrayList<>();
    for (Object row : Trees.list(table.get("rows"))) {
      Map<String, @Nullable Object> record = new LinkedHashMap<>();
      for (int i = 0; i < header.size(); i++) {
        record.put(Trees.text(header.get(i)), Trees.list(row).get(i));
      }
      records.add(record);
    }
    return replace(document, records);
  }

  private @Nullable Object part(@Nullable Object document) {
    return key == null ? document : Trees.map(document).get(key);
  }

  private Object replace(@Nullable Object document, Object part) {
    if (key == null) {
      return part;
    }
    Map<String, @Nullable Object> copy = new LinkedHashMap<>(Trees.map(document));
    copy.put(key, part);
    return copy;
  }
}
