// Command memory measures the peak resident memory of the real agent binary on a large cluster.
// The agent lists the cluster, follows a round of new snapshots, lists it again after its watches
// expire, and sends a second complete report. The last line of output is JSON.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"highwater.dev/agent/internal/fakeapi"
	"highwater.dev/agent/internal/object"
	"highwater.dev/agent/internal/source/csi"
	"highwater.dev/agent/internal/source/kubernetes"
)

const goalMiB = 64

func main() {
	workloads := flag.Int("workloads", 1000, "StatefulSets, each with one volume")
	snapshots := flag.Int("snapshots", 10_000, "snapshots in all")
	flag.Parse()
	log.SetFlags(0)
	if *workloads < 1 || *snapshots < *workloads {
		log.Fatal("-snapshots must be at least -workloads, and that at least 1")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	peak, err := measure(ctx, *workloads, *snapshots)
	if err != nil {
		log.Fatal(err)
	}
	mebibytes := float64(peak*10>>20) / 10
	fmt.Printf("Agent with %d workloads and %d snapshots: peak RSS %.1f MiB (goal: under %d)\n", *workloads, *snapshots, mebibytes, goalMiB)
	json.NewEncoder(os.Stdout).Encode(fields{"workloads": *workloads, "snapshots": *snapshots, "peakRssMiB": mebibytes, "goalMiB": goalMiB})
}

func measure(ctx context.Context, workloads, snapshots int) (peakBytes int64, err error) {
	folder, err := os.MkdirTemp("", "highwater-memory-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(folder)
	binary, kubeconfig := filepath.Join(folder, "highwater-agent"), filepath.Join(folder, "kubeconfig")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "highwater.dev/agent/cmd/highwater-agent")
	// Static, as in its image.
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("go build: %w\n%s", err, output)
	}
	cluster := &fleet{api: fakeapi.New(append(kubernetes.Type.Kinds, csi.Type.Kinds...)...)}
	defer cluster.api.Close()
	if err := cluster.api.WriteKubeconfig(kubeconfig); err != nil {
		return 0, err
	}
	cluster.addSurroundings()
	for i := range workloads {
		cluster.addWorkload(i)
	}
	start := time.Now().Truncate(time.Second)
	var removals []func()
	for i := range snapshots {
		removals = append(removals, cluster.addSnapshot(i%workloads, start.Add(-time.Duration(i/workloads+1)*time.Hour)))
	}
	heard := &receiver{cuts: map[string][]time.Time{}}
	server := httptest.NewServer(heard)
	defer server.Close()

	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	agent := exec.CommandContext(ctx, binary, "run", "--interval", "1s", "--spool-dir", filepath.Join(folder, "spool"))
	var agentLog strings.Builder
	agent.Env, agent.Stderr = []string{"KUBECONFIG=" + kubeconfig, "HIGHWATER_URL=" + server.URL, "HIGHWATER_TOKEN=benchmark"}, &agentLog
	defer func() {
		cancel()
		if agent.Wait(); err != nil {
			err = fmt.Errorf("%w\n%s", err, &agentLog)
		}
	}()
	if err := agent.Start(); err != nil {
		return 0, err
	}
	if err := heard.await(ctx, start, snapshots, 0); err != nil {
		return 0, err
	}
	for i := range workloads {
		removals[len(removals)-1-i]()
		cluster.addSnapshot(i, start)
	}
	if err := heard.await(ctx, start, snapshots, workloads); err != nil {
		return 0, err
	}
	for _, kind := range append(kubernetes.Type.Kinds, csi.Type.Kinds...) {
		cluster.api.DeleteUnseen(object.Fields{"kind": kind.Name, "metadata": fields{}})
	}
	// Only a new list can show this snapshot.
	cluster.addSnapshot(0, start.Add(time.Second))
	if err := heard.await(ctx, start, snapshots+1, workloads+1); err != nil {
		return 0, err
	}
	heard.forget()
	if err := heard.await(ctx, start, snapshots+1, workloads+1); err != nil {
		return 0, err
	}
	return peakResidentBytes(agent.Process.Pid)
}

// peakResidentBytes does not use rusage, which on Linux would count this process's own memory at the fork.
func peakResidentBytes(pid int) (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, fmt.Errorf("the peak is read from Linux's /proc: %w", err)
	}
	_, line, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	_, err = fmt.Sscan(line, &kibibytes)
	return kibibytes << 10, err
}
