package dev.bakeoff.kind.format.codec;

import java.io.ByteArrayOutputStream;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolFactory;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TMemoryInputTransport;

/** One of Thrift's protocols in memory, on the transports that its serializer uses. */
final class ThriftBytes {
  private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
  private final TMemoryInputTransport input;
  final TProtocol out;
  final TProtocol in;

  ThriftBytes(boolean compact) throws TException {
    TConfiguration unlimited =
        new TConfiguration(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);
    TProtocolFactory protocols =
        compact ? new TCompactProtocol.Factory() : new TBinaryProtocol.Factory();
    input = new TMemoryInputTransport(unlimited, new byte[0]);
    out = protocols.getProtocol(new TIOStreamTransport(unlimited, buffer));
    in = protocols.getProtocol(input);
  }

  void startWriting() {
    buffer.reset();
  }

  byte[] written() {
    return buffer.toByteArray();
  }

  void startReading(byte[] bytes) throws TException {
    input.reset(bytes);
  }

  void endReading() {
    input.clear();
    in.reset();
  }
}
