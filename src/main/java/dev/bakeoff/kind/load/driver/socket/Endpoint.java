package dev.bakeoff.kind.load.driver.socket;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.process.net.Hosts;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** Where sockets connect to, with TLS if the URL asks for it. */
public final class Endpoint {
  private final Target target;
  private final SocketAddress address;
  private final @Nullable SslContext tls;
  private final List<SNIServerName> serverNames;
  private final boolean resumesTls;

  public Endpoint(Destination destination) throws IOException {
    target = destination.target();
    Path socket = destination.route().unixSocket();
    address =
        socket != null
            ? Transport.BEST.unixAddress(socket)
            : Hosts.choose(target.address(), target.port(), destination.timeout());
    serverNames = Hosts.serverNames(target.host());
    resumesTls = destination.route().tls().resumes();
    tls = target.protocol().has(Feature.TLS) ? tls(destination.route()) : null;
  }

  /** This is the JDK's TLS. BoringSSL gains too little to earn its native libraries. */
  private static SslContext tls(Destination.Route route) throws SSLException {
    Destination.Tls tls = route.tls();
    SslContextBuilder builder =
        SslContextBuilder.forClient()
            .endpointIdentificationAlgorithm(tls.insecure() ? null : "HTTPS");
    if (tls.insecure()) {
      builder.trustManager(InsecureTrustManagerFactory.INSTANCE);
    } else if (tls.authorities() != null) {
      builder.trustManager(tls.authorities().toFile());
    }
    if (tls.certificate() != null) {
      builder.keyManager(tls.certificate().toFile(), requireNonNull(tls.key()).toFile());
    }
    if (route.http2()) {
      builder.applicationProtocolConfig(
          new ApplicationProtocolConfig(
              ApplicationProtocolConfig.Protocol.ALPN,
              ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
              ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
              ApplicationProtocolNames.HTTP_2,
              ApplicationProtocolNames.HTTP_1_1));
    }
    return builder.build();
  }

  SocketAddress address() {
    return address;
  }

  Channel newChannel() {
    Channel channel = Transport.BEST.newChannel(!(address instanceof InetSocketAddress));
    // Time-outs are the generator's. After a failed write the server's reply may still be there to
    // read.
    channel
        .config()
        .setConnectTimeoutMillis(0)
        .setAutoClose(false)
        .setAllocator(PooledByteBufAllocator.DEFAULT);
    if (tls != null) {
      // Java remembers sessions by host and port, and remembers none for a peer without a port.
      SslHandler handler =
          tls.newHandler(channel.alloc(), target.host(), resumesTls ? target.port() : -1);
      SSLParameters parameters = handler.engine().getSSLParameters();
      parameters.setServerNames(serverNames);
      handler.engine().setSSLParameters(parameters);
      handler.setHandshakeTimeoutMillis(0);
      channel.pipeline().addLast(handler);
    }
    return channel;
  }
}
