package linstor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const maxStatusBytes = 32 << 20

// drbdStatus is one resource in the output of `drbdsetup status --json`. A counter that is missing is not zero.
type drbdStatus struct {
	Name        string `json:"name"`
	Role        string `json:"role"`
	Connections []struct {
		Peer      string  `json:"name"`
		State     string  `json:"connection-state"`
		Congested bool    `json:"congested"`
		InFlight  *uint64 `json:"ap-in-flight"`
		Devices   []struct {
			Volume      int     `json:"volume"`
			Replication string  `json:"replication-state"`
			Disk        string  `json:"peer-disk-state"`
			OutOfSync   *uint64 `json:"out-of-sync"`
			Pending     uint64  `json:"pending"`
		} `json:"peer_devices"`
	} `json:"connections"`
}

// link is what one node sends to a peer of one volume.
type link struct {
	resource, peer string
	volume         int
}

type progress struct {
	replicating bool
	// drained is the last time that the peer was seen to hold every write.
	drained time.Time
}

// progressOf reads the links on which a node is the writer. One that stops replicating loses its time.
func progressOf(statuses []drbdStatus, asked time.Time, before map[link]progress) map[link]progress {
	isZero := func(counter *uint64) bool { return counter != nil && *counter == 0 }
	links := map[link]progress{}
	for _, status := range statuses {
		if status.Role != "Primary" {
			continue
		}
		for _, c := range status.Connections {
			for _, device := range c.Devices {
				key := link{status.Name, c.Peer, device.Volume}
				now := progress{replicating: c.State == "Connected" && device.Replication == "Established" && device.Disk == "UpToDate"}
				if now.replicating && !c.Congested && isZero(c.InFlight) && isZero(device.OutOfSync) && device.Pending == 0 {
					now.drained = asked
				} else if now.replicating {
					now.drained = before[key].drained
				}
				links[key] = now
			}
		}
	}
	return links
}

// runStatus repeats neither the command nor what it complains of, as either may hold a credential.
func runStatus(ctx context.Context, words []string) (statuses []drbdStatus, err error) {
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Env = slices.DeleteFunc(command.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "HIGHWATER_") })
	output, err := command.StdoutPipe()
	if err != nil || command.Start() != nil {
		return nil, errors.New("its command cannot be started: check that the program is in the agent's image")
	}
	// A child of the command could hold the pipe open after the command is killed.
	defer context.AfterFunc(ctx, func() { output.Close() })()
	text, _ := io.ReadAll(io.LimitReader(output, maxStatusBytes+1))
	output.Close()
	switch err := command.Wait(); {
	case len(text) > maxStatusBytes:
		return nil, fmt.Errorf("its command prints more than the limit of %d MiB", maxStatusBytes>>20)
	case err != nil:
		return nil, fmt.Errorf("its command failed (%w): run it as the agent's user to see why", err)
	case json.Unmarshal(text, &statuses) != nil:
		return nil, errors.New("its command prints something else: it must end in drbdsetup status --json")
	}
	return statuses, nil
}
