/**
 * What all network clients need. {@link dev.bakeoff.process.net.Hosts} reaches a host by name,
 * {@link dev.bakeoff.process.net.ListeningSockets} finds who listens on a port, and {@link
 * dev.bakeoff.process.net.ConnectionErrors} puts a failed connection into words.
 *
 * <p>It may not know any application protocol, nor whether a connection is for load or for a
 * readiness check.
 */
package dev.bakeoff.process.net;
