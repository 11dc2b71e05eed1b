package dev.bakeoff.kind.load.driver.socket;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.process.net.NetworkLibraries;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDomainSocketChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.unix.DomainSocketAddress;
import io.netty.channel.unix.UnixChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ResourceLeakDetector;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;

/**
 * The system's way to wait on many sockets: epoll where it works, unless {@code
 * BAKEOFF_TRANSPORT=nio}. Not io_uring: in Netty 4.2.21, stopping its event loop can corrupt the
 * native heap, and each trial stops one.
 */
public enum Transport {
  EPOLL,
  NIO;

  public static final Transport BEST = choose();

  /** Netty reads its settings once, so this comes before the first buffer is made. */
  public static void initialise() {
    requireNonNull(BEST);
  }

  private static Transport choose() {
    NetworkLibraries.configure();
    // Netty's own safety checks; the drivers only go through its codecs.
    System.setProperty("io.netty.buffer.checkAccessible", "false");
    System.setProperty("io.netty.jfr.enabled", "false");
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    return !"nio".equals(System.getenv("BAKEOFF_TRANSPORT")) && Epoll.isAvailable() ? EPOLL : NIO;
  }

  public IoHandlerFactory handlers() {
    return switch (this) {
      case EPOLL -> EpollIoHandler.newFactory();
      case NIO -> NioIoHandler.newFactory();
    };
  }

  Channel newChannel(boolean unix) {
    return switch (this) {
      case EPOLL -> unix ? new EpollDomainSocketChannel() : new EpollSocketChannel();
      case NIO -> unix ? new NioDomainSocketChannel() : new NioSocketChannel();
    };
  }

  public static boolean hasSentAll(Channel channel) {
    return channel.bytesBeforeUnwritable() >= channel.config().getWriteBufferHighWaterMark();
  }

  /** Writes straight to the socket where that is safe, and returns how many bytes it took. */
  public static int tryWrite(Channel channel, ByteBuf bytes) {
    if (!(channel instanceof UnixChannel socket)
        || !bytes.hasMemoryAddress()
        || channel.pipeline().first() instanceof SslHandler
        || !channel.isActive()
        || !hasSentAll(channel)) {
      return 0;
    }
    try {
      return socket.fd().writeAddress(bytes.memoryAddress(), 0, bytes.readableBytes());
    } catch (IOException e) {
      // Netty's own write will fail too, and report it in the usual way.
      return 0;
    }
  }

  SocketAddress unixAddress(Path socket) {
    return this == NIO
        ? UnixDomainSocketAddress.of(socket)
        : new DomainSocketAddress(socket.toFile());
  }
}
