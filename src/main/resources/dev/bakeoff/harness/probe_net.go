// This file joins the standard library in a probe's build only (see GoDigest). A server that the
// suite talks to may be running either revision's code.

package net

import "syscall"

func init() {
	connect := connectFunc
	connectFunc = func(socket int, address syscall.Sockaddr) error {
		print("\nbakeoff-probe connection\n")
		return connect(socket, address)
	}
}
