package main

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	"highwater.dev/agent/internal/report"
)

// receiver stands in for the server, and proves that the agent under measurement did all of its work.
type receiver struct {
	mutex sync.Mutex
	// cuts are the times of each workload's usable snapshots.
	cuts         map[string][]time.Time
	wantComplete bool
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	var got report.Report
	body, err := gzip.NewReader(request.Body)
	if err == nil {
		err = json.NewDecoder(body).Decode(&got)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, workload := range got.Workloads {
		r.cuts[workload.Name] = nil
		for _, dataset := range workload.Datasets {
			for _, c := range dataset.Copies {
				if !c.UsableFrom.IsZero() {
					r.cuts[workload.Name] = append(r.cuts[workload.Name], c.DataTime)
				}
			}
		}
	}
	if got.Complete && (got.Part == nil || got.Part.Index == 1) {
		r.wantComplete = false
	}
	json.NewEncoder(w).Encode(report.Receipt{SendComplete: r.wantComplete})
}

// forget drops everything, and asks for a complete report.
func (r *receiver) forget() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	clear(r.cuts)
	r.wantComplete = true
}

// await waits to know of so many snapshots, of which so many were cut since start.
func (r *receiver) await(ctx context.Context, start time.Time, all, recent int) error {
	for ; ; time.Sleep(100 * time.Millisecond) {
		gotAll, gotRecent := r.count(start)
		if gotAll == all && gotRecent == recent {
			return nil
		} else if ctx.Err() != nil {
			return fmt.Errorf("the agent reported %d snapshots (%d new), not %d (%d new)", gotAll, gotRecent, all, recent)
		}
	}
}

func (r *receiver) count(start time.Time) (all, recent int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, cuts := range r.cuts {
		for _, cut := range cuts {
			if all++; !cut.Before(start) {
				recent++
			}
		}
	}
	return all, recent
}
