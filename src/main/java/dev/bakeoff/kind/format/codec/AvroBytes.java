package dev.bakeoff.kind.format.codec;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Avro's binary encoding of one datum, without the container file or the schema. */
abstract class AvroBytes implements ObjectCodec {
  final Schema schema;
  final GenericData model;
  private final DatumWriter<Object> writer;
  private final DatumReader<Object> reader;
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private @Nullable BinaryEncoder encoder;
  private @Nullable BinaryDecoder decoder;

  // Avro declares its writers and readers without their type.
  @SuppressWarnings("unchecked")
  AvroBytes(Schema schema, GenericData model) {
    this.schema = schema;
    this.model = model;
    writer = model.createDatumWriter(schema);
    reader = model.createDatumReader(schema);
  }

  @Override
  public byte[] encode(@Nullable Object datum) throws IOException {
    buffer.reset();
    encoder = EncoderFactory.get().binaryEncoder(buffer, encoder);
    writer.write(datum, encoder);
    encoder.flush();
    return buffer.toByteArray();
  }

  @Override
  public @Nullable Object parse(byte[] bytes) throws IOException {
    decoder = DecoderFactory.get().binaryDecoder(bytes, decoder);
    return reader.read(null, decoder);
  }
}
