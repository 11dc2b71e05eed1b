/** gRPC on the HTTP/2 driver: its messages, statuses and reflection. */
package dev.bakeoff.kind.load.driver.grpc;
