package bench

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"time"
)

const fioProgressInterval = 5 * time.Second

// fioTests run one after another.
var fioTests = []struct {
	name, pattern, blockSize string
	ioDepth                  int
	fsync                    bool
}{
	{"random-read", "randread", "4k", 16, false},
	{"random-write", "randwrite", "4k", 16, false},
	{"sequential-read", "read", "1m", 4, false},
	{"sequential-write", "write", "1m", 4, false},
	{"fsync", "write", "8k", 1, true},
}

// Fio is one step of a sweep.
type Fio struct {
	Folder    *Folder
	Workloads int
	// FileBytes is the size of each workload's file, and Duration the length of each test.
	FileBytes int64
	Duration  time.Duration
	Progress  io.Writer
}

// Measure returns fio's JSON, in which each test's figures are totals over the workloads.
func (f Fio) Measure(ctx context.Context) (string, error) {
	started, ticker := time.Now(), time.NewTicker(fioProgressInterval)
	defer ticker.Stop()
	var output string
	finished := make(chan error)
	go func() {
		var err error
		output, err = tool{program: "fio", args: f.arguments()}.run(ctx)
		finished <- err
	}()
	for {
		select {
		case err := <-finished:
			return output, err
		case <-ticker.C:
			fmt.Fprintf(f.Progress, "%d s of about %d\n", wholeSeconds(time.Since(started)), len(fioTests)*wholeSeconds(f.Duration))
		}
	}
}

func (f Fio) arguments() []string {
	engine := "posixaio"
	if runtime.GOOS == "linux" {
		engine = "libaio"
	}
	args := []string{
		"--output-format=json", "--eta=never", "--thread", "--group_reporting", "--time_based", "--refill_buffers",
		"--directory=" + f.Folder.forFio(), "--filename_format=" + dataPrefix + "$jobnum",
		fmt.Sprintf("--size=%d", f.FileBytes), fmt.Sprintf("--numjobs=%d", f.Workloads),
		fmt.Sprintf("--runtime=%d", wholeSeconds(f.Duration)),
	}
	for _, test := range fioTests {
		args = append(args, "--name="+test.name, "--stonewall", "--rw="+test.pattern, "--bs="+test.blockSize,
			fmt.Sprintf("--iodepth=%d", test.ioDepth))
		if test.fsync {
			// As a database writes its log.
			args = append(args, "--ioengine=psync", "--fdatasync=1")
		} else {
			args = append(args, "--ioengine="+engine, "--direct=1")
		}
	}
	return args
}
