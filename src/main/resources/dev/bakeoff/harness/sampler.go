// Samples a benchmark while its timer runs. GoSampler.java adds this file to the package "testing",
// and GoSamples.java describes what it writes.
//
// It reads the runtime's profiler itself, since runtime/pprof fixes the rate at 100 Hz and drops
// the samples' times, without which a benchmark's set-up cannot be told from its timed part.

package testing

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"sort"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

//go:linkname bakeoffReadProfile runtime/pprof.readProfile
func bakeoffReadProfile() (data []uint64, tags []unsafe.Pointer, eof bool)

//go:linkname bakeoffNanotime runtime.nanotime
func bakeoffNanotime() int64

// The kernel gives at most one sample at each of its ticks, so this asks for all that it has.
const bakeoffHertz = 2000

type bakeoffSampler struct {
	file     string
	stopping chan struct{}
	records  chan []uint64

	// The timer started at each even place of these times, and stopped at each odd one.
	switches []int64
	cpu      int64

	threadsAtReset map[string]bakeoffThread
	bytesAtReset   map[[32]uintptr]float64
}

type bakeoffThread struct{ computed, queued float64 }

var bakeoff = bakeoffSampler{file: os.Getenv("BAKEOFF_GO_SAMPLES")}

func (s *bakeoffSampler) timerStarts() {
	s.cpu -= bakeoffCPU()
	s.switches = append(s.switches, bakeoffNanotime())
}

func (s *bakeoffSampler) timerStops() {
	// The timer of a benchmark that has others below it stops after theirs.
	if len(s.switches)%2 == 1 {
		s.switches = append(s.switches, bakeoffNanotime())
		s.cpu += bakeoffCPU()
	}
}

// timerResets forgets all that came before, as each run of a benchmark's function does too.
func (s *bakeoffSampler) timerResets(running bool) {
	if s.file == "" {
		return
	}
	if s.records == nil {
		// A benchmark may start this program again.
		os.Unsetenv("BAKEOFF_GO_SAMPLES")
		s.stopping, s.records = make(chan struct{}), make(chan []uint64)
		runtime.SetCPUProfileRate(bakeoffHertz)
		go s.read()
	}
	s.bytesAtReset = bakeoffAllocated()
	s.threadsAtReset = bakeoffThreads()
	s.switches, s.cpu = s.switches[:0], 0
	if running {
		s.timerStarts()
	}
}

// read empties the runtime's buffer now and then. A reader that waited on it would be woken often.
func (s *bakeoffSampler) read() {
	var all []uint64
	for {
		select {
		case <-s.stopping:
		case <-time.After(100 * time.Millisecond):
		}
		data, _, eof := bakeoffReadProfile()
		all = append(all, data...)
		if eof {
			s.records <- all
			return
		}
	}
}

// finish writes the samples of the run that gave the benchmark's result.
func (s *bakeoffSampler) finish() {
	if s.file == "" {
		return
	}
	queueing := s.queueing()
	runtime.SetCPUProfileRate(0)
	close(s.stopping)
	records := <-s.records
	allocated := bakeoffAllocated()

	var wall int64
	for i := 1; i < len(s.switches); i += 2 {
		wall += s.switches[i] - s.switches[i-1]
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%d\t%d\t%.0f\n", wall, s.cpu, queueing*float64(s.cpu))
	// A record has its length, its time, its count and then its stack. The first gives the rate.
	for rest := records[records[0]:]; len(rest) > 0; rest = rest[rest[0]:] {
		at := int64(rest[1])
		before := sort.Search(len(s.switches), func(i int) bool { return s.switches[i] > at })
		if before%2 == 1 && rest[2] > 0 {
			var stack []uintptr
			for _, address := range rest[3:rest[0]] {
				stack = append(stack, uintptr(address))
			}
			bakeoffWrite(&text, "cpu", float64(rest[2]), stack)
		}
	}
	for stack, bytes := range allocated {
		if more := bytes - s.bytesAtReset[stack]; more > 0 {
			bakeoffWrite(&text, "bytes", more, (&runtime.MemProfileRecord{Stack0: stack}).Stack())
		}
	}
	if err := os.WriteFile(s.file, []byte(text.String()), 0o600); err != nil {
		panic(err)
	}
	s.file = ""
}

func bakeoffWrite(text *strings.Builder, kind string, weight float64, stack []uintptr) {
	fmt.Fprintf(text, "%s\t%.0f", kind, weight)
	frames := runtime.CallersFrames(stack)
	for more := len(stack) > 0; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		var line int64
		if field := reflect.ValueOf(frame).FieldByName("startLine"); field.IsValid() {
			line = field.Int()
		}
		fmt.Fprintf(text, "\t%s\t%s\t%d", frame.Function, frame.File, line)
	}
	text.WriteString("\n")
}

// bakeoffAllocated estimates the bytes that each stack has allocated, from the runtime's sample.
func bakeoffAllocated() map[[32]uintptr]float64 {
	// The runtime's counts are those at the latest collection.
	runtime.GC()
	var records []runtime.MemProfileRecord
	count, fits := runtime.MemProfile(nil, true)
	for !fits {
		records = make([]runtime.MemProfileRecord, count+16)
		count, fits = runtime.MemProfile(records, true)
	}
	bytes := map[[32]uintptr]float64{}
	for _, record := range records[:count] {
		if record.AllocObjects > 0 {
			size := float64(record.AllocBytes) / float64(record.AllocObjects)
			chance := 1 - math.Exp(-size/float64(runtime.MemProfileRate))
			bytes[record.Stack0] += float64(record.AllocBytes) / chance
		}
	}
	return bytes
}

func bakeoffCPU() int64 {
	const processClock = 2
	var used syscall.Timespec
	syscall.RawSyscall(syscall.SYS_CLOCK_GETTIME, processClock, uintptr(unsafe.Pointer(&used)), 0)
	return used.Nano()
}

// queueing gives how long the threads have queued for a CPU, for each second that they computed.
// Each counts as far as it computes, since the runtime's helpers queue without holding anyone up.
func (s *bakeoffSampler) queueing() float64 {
	queued, all, busiest := 0.0, 1.0, 1.0
	for name, now := range bakeoffThreads() {
		computed := now.computed - s.threadsAtReset[name].computed
		queued += computed * (now.queued - s.threadsAtReset[name].queued)
		all += computed
		busiest = math.Max(busiest, computed)
	}
	return queued / busiest / all
}

func bakeoffThreads() map[string]bakeoffThread {
	files, _ := filepath.Glob("/proc/self/task/*/schedstat")
	threads := map[string]bakeoffThread{}
	for _, file := range files {
		var thread bakeoffThread
		text, _ := os.ReadFile(file)
		fmt.Sscan(string(text), &thread.computed, &thread.queued)
		threads[file] = thread
	}
	return threads
}
