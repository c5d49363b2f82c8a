// Package fakeapi stands in for a Kubernetes API server in tests and benchmarks.
// It serves discovery, paged lists and watches, and can be made to fail as a real one does.
package fakeapi

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"highwater.dev/agent/internal/object"
)

// Fault is a way for a kind to fail.
type Fault int

// The faults.
const (
	Healthy Fault = iota
	Forbidden
	// Frozen accepts a watch, and then never sends or ends it.
	Frozen
	// Dropped cuts every connection before it answers.
	Dropped
	// Unwatchable can be listed, and refuses a watch.
	Unwatchable
	// Unavailable fails as an aggregated API does while its pod is down: in discovery too.
	Unavailable
	// Hung never answers a list.
	Hung
)

// Server is one cluster.
type Server struct {
	*httptest.Server
	mutex     sync.Mutex
	resources map[string]*resource
	version   int
	requests  int
}

type resource struct {
	apiVersion, kind, name string
	objects                map[string]json.RawMessage
	events                 []event
	// compacted is the oldest version that a watch can start from.
	compacted int
	fault     Fault
}

type event struct {
	Type    string          `json:"type"`
	Object  json.RawMessage `json:"object"`
	version int
}

// New starts a server on loopback that serves some kinds.
func New(kinds ...*object.Kind) *Server {
	s := &Server{resources: map[string]*resource{}}
	for _, kind := range kinds {
		s.Install(kind, kind.Versions[0])
	}
	s.Server = httptest.NewServer(http.HandlerFunc(s.serve))
	return s
}

// WriteKubeconfig writes a file that points at the server.
func (s *Server) WriteKubeconfig(path string) error {
	const layout = `{"apiVersion": "v1", "kind": "Config", "current-context": "c",
"clusters": [{"name": "c", "cluster": {"server": %q}}], "contexts": [{"name": "c", "context": {"cluster": "c"}}]}`
	return os.WriteFile(path, fmt.Appendf(nil, layout, s.URL), 0o600)
}

// Install starts to serve a kind in one version.
func (s *Server) Install(kind *object.Kind, version string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	apiVersion := strings.TrimPrefix(kind.Group+"/"+version, "/")
	s.resources[kind.String()] = &resource{apiVersion: apiVersion, kind: kind.Name, name: kind.Resource, objects: map[string]json.RawMessage{}}
}

// Uninstall removes a kind and its objects.
func (s *Server) Uninstall(kind *object.Kind) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.resources, kind.String())
}

// Fail sets how a kind behaves from now on.
func (s *Server) Fail(resource string, fault Fault) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for name, r := range s.resources {
		if name == resource || r.name == resource {
			r.fault = fault
		}
	}
}

// Requests counts those served so far.
func (s *Server) Requests() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.requests
}

// Apply adds or replaces an object of a kind that is served.
func (s *Server) Apply(fields object.Fields) { s.change("MODIFIED", fields) }

// Delete removes an object.
func (s *Server) Delete(fields object.Fields) { s.change("DELETED", fields) }

// DeleteUnseen removes an object, and forgets the event before any watch has it.
func (s *Server) DeleteUnseen(fields object.Fields) { s.change("", fields) }

func (s *Server) change(eventType string, fields object.Fields) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.version++
	fields.Map("metadata")["resourceVersion"] = strconv.Itoa(s.version)
	encoded, err := json.Marshal(fields)
	if err != nil {
		panic(err)
	}
	for _, r := range s.resources {
		if r.kind != fields.String("kind") || groupOf(r.apiVersion) != groupOf(fields.String("apiVersion")) {
			continue
		}
		if delete(r.objects, fields.Key().String()); eventType == "MODIFIED" {
			r.objects[fields.Key().String()] = encoded
		}
		if eventType == "" {
			r.compacted = s.version
		} else {
			r.events = append(r.events, event{eventType, encoded, s.version})
		}
	}
}

func groupOf(apiVersion string) string { return apiVersion[:max(0, strings.Index(apiVersion, "/"))] }

func (s *Server) serve(w http.ResponseWriter, request *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, path, _ := strings.Cut(request.URL.Path[1:], "/")
	cut := strings.LastIndex(path, "/")
	name := strings.TrimSuffix(path[cut+1:]+"."+groupOf(path[:max(0, cut)]), ".")
	watching := request.URL.Query().Get("watch") == "true"
	s.mutex.Lock()
	s.requests++
	r := s.resources[name]
	var answer any
	switch {
	case r == nil || path != r.apiVersion+"/"+r.name:
		answer = s.discovery(path)
	case r.fault == Forbidden:
		answer = failure(http.StatusForbidden, "Forbidden")
	case r.fault == Dropped:
		s.mutex.Unlock()
		panic(http.ErrAbortHandler)
	case r.fault == Unavailable:
		answer = failure(http.StatusServiceUnavailable, "ServiceUnavailable")
	case r.fault == Unwatchable && watching:
		answer = failure(http.StatusMethodNotAllowed, "MethodNotAllowed")
	case r.fault == Hung:
		s.mutex.Unlock()
		<-request.Context().Done()
		return
	case !watching:
		answer = s.page(r, request)
	}
	s.mutex.Unlock()
	if answer == nil {
		s.watch(w, request, name, r)
		return
	}
	if failed, ok := answer.(status); ok {
		w.WriteHeader(failed["code"].(int))
	}
	json.NewEncoder(w).Encode(answer)
}

type status map[string]any

func failure(code int, reason string) status {
	return status{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": code, "reason": reason}
}

func (s *Server) discovery(path string) any {
	versions := map[string][]any{}
	var groups, resources []any
	for _, r := range s.resources {
		if group, version, grouped := strings.Cut(r.apiVersion, "/"); grouped && !slices.ContainsFunc(versions[group], func(v any) bool {
			return v.(map[string]string)["version"] == version
		}) {
			versions[group] = append(versions[group], map[string]string{"version": version})
		}
		if r.apiVersion == path && r.fault == Unavailable {
			return failure(http.StatusServiceUnavailable, "ServiceUnavailable")
		} else if r.apiVersion == path {
			resources = append(resources, map[string]any{"name": r.name, "verbs": []string{"get", "list", "watch"}})
		}
	}
	for name, served := range versions {
		groups = append(groups, map[string]any{"name": name, "versions": served})
	}
	if path != "" && resources == nil {
		return failure(http.StatusNotFound, "NotFound")
	}
	return map[string]any{"groups": groups, "resources": resources}
}

// page continues from "version/key", so that a watch after the last page misses nothing.
func (s *Server) page(r *resource, request *http.Request) any {
	version, after, continued := strings.Cut(request.URL.Query().Get("continue"), "/")
	if !continued {
		version = strconv.Itoa(s.version)
	}
	metadata, items := map[string]string{"resourceVersion": version}, []json.RawMessage{}
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(r.objects)), func(key string) bool { return key <= after })
	if limit, _ := strconv.Atoi(request.URL.Query().Get("limit")); limit > 0 && limit < len(keys) {
		keys, metadata["continue"] = keys[:limit], version+"/"+keys[limit-1]
	}
	for _, key := range keys {
		items = append(items, r.objects[key])
	}
	return map[string]any{"apiVersion": r.apiVersion, "kind": r.kind + "List", "metadata": metadata, "items": items}
}

func (s *Server) watch(w http.ResponseWriter, request *http.Request, name string, r *resource) {
	from, _ := strconv.Atoi(request.URL.Query().Get("resourceVersion"))
	seconds, _ := strconv.Atoi(request.URL.Query().Get("timeoutSeconds"))
	end, encoder := time.Now().Add(time.Duration(seconds)*time.Second), json.NewEncoder(w)
	for ; request.Context().Err() == nil; time.Sleep(20 * time.Millisecond) {
		w.(http.Flusher).Flush()
		s.mutex.Lock()
		now, installed := *r, s.resources[name] == r
		s.mutex.Unlock()
		switch {
		case now.fault == Frozen:
			continue
		case now.fault == Dropped:
			panic(http.ErrAbortHandler)
		case !installed || time.Now().After(end):
			return
		case from < now.compacted:
			encoder.Encode(map[string]any{"type": "ERROR", "object": failure(http.StatusGone, "Expired")})
			return
		}
		first, _ := slices.BinarySearchFunc(now.events, from+1, func(e event, version int) int { return e.version - version })
		for _, e := range now.events[first:] {
			encoder.Encode(e)
			from = e.version
		}
	}
}
