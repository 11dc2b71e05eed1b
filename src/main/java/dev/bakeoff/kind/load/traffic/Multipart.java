package dev.bakeoff.kind.load.traffic;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A body of multipart/form-data, as in RFC 7578. All text has one character for each byte. */
final class Multipart {
  /** It is as long as curl's, but not random, since every contender must get the same bytes. */
  static final String BOUNDARY = "------------------------9c41e7b20f6ad853";

  private Multipart() {}

  /** One field of the form, or one file. */
  record Part(String name, @Nullable String fileName, @Nullable String type, Piece content) {}

  static List<Piece> body(List<Part> parts, String boundary) {
    List<Piece> pieces = new ArrayList<>();
    for (Part part : parts) {
      pieces.add(
          Piece.typed(
              "--"
                  + boundary
                  + "\r\nContent-Disposition: form-data; name="
                  + quoted(part.name)
                  + (part.fileName == null ? "" : "; filename=" + quoted(part.fileName))
                  + (part.type == null ? "" : "\r\nContent-Type: " + part.type)
                  + "\r\n\r\n"));
      pieces.add(part.content);
      pieces.add(Piece.typed("\r\n"));
    }
    pieces.add(Piece.typed("--" + boundary + "--\r\n"));
    return pieces;
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "%22").replace("\r", "%0D").replace("\n", "%0A") + '"';
  }
}
