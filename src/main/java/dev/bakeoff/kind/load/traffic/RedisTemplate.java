package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.kind.load.driver.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes commands as they are sent: a count of words, and then each word after its length. */
final class RedisTemplate implements RequestTemplate {
  private static final int LONGEST_LENGTH_LINE = 12;

  private final String name;
  private final String command;
  private final String typedArguments;

  /** The words that have placeholders. */
  private final List<Template> varying = new ArrayList<>();

  /** All that comes before, between and after those, but for their lengths. */
  private final List<byte[]> fixed = new ArrayList<>();

  private final int fixedLength;

  RedisTemplate(
      String name, String command, String typedArguments, List<List<Piece>> words, Scope scope) {
    this.name = name;
    this.command = command;
    this.typedArguments = typedArguments;
    StringBuilder run = new StringBuilder("*" + words.size() + "\r\n");
    for (List<Piece> word : words) {
      run.append('$');
      Template template = Template.of(word, Escape.NONE, scope, false).orElse(null);
      if (template == null) {
        String bytes = new String(Piece.join(word), ISO_8859_1);
        run.append(bytes.length()).append("\r\n").append(bytes);
      } else {
        varying.add(template);
        fixed.add(run.toString().getBytes(ISO_8859_1));
        run.setLength(0);
      }
      run.append("\r\n");
    }
    fixed.add(run.toString().getBytes(ISO_8859_1));
    fixedLength = fixed.stream().mapToInt(bytes -> bytes.length).sum();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Stream<Scope.Source> sources() {
    return varying.stream().flatMap(Template::sources);
  }

  @Override
  public boolean leavesTransactionOpen(boolean wasOpen) {
    return switch (command) {
      case "MULTI" -> true;
      case "EXEC", "DISCARD" -> false;
      default -> wasOpen;
    };
  }

  @Override
  public Request fill(Scope.Values values, boolean isReused) {
    byte[][] words = new byte[varying.size()][];
    int room = fixedLength;
    for (int i = 0; i < words.length; i++) {
      words[i] = varying.get(i).fill(values).getBytes(ISO_8859_1);
      room += LONGEST_LENGTH_LINE + words[i].length;
    }
    ByteBuffer sent = ByteBuffer.allocate(room).put(fixed.get(0));
    for (int i = 0; i < words.length; i++) {
      putDigits(words[i].length, sent);
      sent.put((byte) '\r').put((byte) '\n').put(words[i]).put(fixed.get(i + 1));
    }
    ByteBuf body = Unpooled.wrappedBuffer(sent.array()).writerIndex(sent.position());
    return new Request(command, typedArguments, List.of(), body, isReused);
  }

  private static void putDigits(int number, ByteBuffer sent) {
    if (number >= 10) {
      putDigits(number / 10, sent);
    }
    sent.put((byte) ('0' + number % 10));
  }
}
