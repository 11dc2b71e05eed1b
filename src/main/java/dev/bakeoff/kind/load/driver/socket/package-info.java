/**
 * What the protocols on Netty's sockets share. A {@code Dialer} connects to an {@code Endpoint},
 * and {@code Encodings} keeps each request as the bytes that are sent.
 */
package dev.bakeoff.kind.load.driver.socket;
