package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.List;

/** A part of a body. {@code isTemplate} is whether placeholders are looked for in it. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and may be too large to copy.
record Piece(byte[] bytes, boolean isTemplate) {
  static final int MOST_TEMPLATE_MEBIBYTES = 16;

  /** From text with one character for each byte. */
  static Piece typed(String bytes) {
    return new Piece(bytes.getBytes(ISO_8859_1), true);
  }

  /** Any binary file has some braces in it by chance, so only text can be a template. */
  static Piece ofFile(byte[] bytes, boolean mayBeTemplate) {
    return new Piece(
        bytes,
        mayBeTemplate
            && bytes.length <= MOST_TEMPLATE_MEBIBYTES << 20
            && new String(bytes, ISO_8859_1).indexOf(0) < 0);
  }

  static byte[] join(List<Piece> pieces) {
    if (pieces.size() == 1) {
      return pieces.get(0).bytes;
    }
    ByteBuffer whole =
        ByteBuffer.allocate(pieces.stream().mapToInt(piece -> piece.bytes.length).sum());
    pieces.forEach(piece -> whole.put(piece.bytes));
    return whole.array();
  }

  /** One character for each byte. */
  String text() {
    return new String(bytes, ISO_8859_1);
  }
}
