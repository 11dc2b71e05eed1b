package dev.bakeoff.kind.format.tree;

/** How a document's records are arranged before they are encoded. */
public enum Layout {
  /** As they are, each with its own keys. */
  RECORDS,
  /** As one header and a list of rows; see {@link Records#toTable}. */
  TABLE
}
