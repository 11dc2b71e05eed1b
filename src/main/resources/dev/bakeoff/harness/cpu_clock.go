package testing

import (
	"os"
	"syscall"
	"time"
	"unsafe"
)

var bakeoffByCPU = os.Getenv("BAKEOFF_CPU_CLOCK") != ""

// bakeoffNow gives the time of day or, if Bakeoff asks for it, the CPU time of all the threads.
func bakeoffNow() time.Time {
	if !bakeoffByCPU {
		return time.Now()
	}
	const processClock = 2
	var used syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, processClock, uintptr(unsafe.Pointer(&used)), 0)
	return time.Unix(0, used.Nano())
}
